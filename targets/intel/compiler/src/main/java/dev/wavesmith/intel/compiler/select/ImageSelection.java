package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeInstruction.Message;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Undefined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Messages to the sampler and to typed memory. A handle is the offset of a state in the runtime's heap. */
final class ImageSelection {
    private static final int COMPONENTS = 4;
    // A sampler message's header: the components that are not wanted, the sampler with a bit that says it is bindless.
    private static final int HEADER_MASK_OFFSET = 8;
    private static final int HEADER_MASK_SHIFT = 12;
    private static final int HEADER_SAMPLER_OFFSET = 12;
    private static final int HEADER_FEEDBACK_OFFSET = 16;

    private record Header(XeOperand sampler, int components) {}

    private final RegionBuilder b;
    private final ValueRegions values;
    private final Map<Header, XeOperand> headers = new HashMap<>();
    private @Nullable XeOperand bound;

    ImageSelection(RegionBuilder b, ValueRegions values) {
        this.b = b;
        this.values = values;
    }

    /** The address register may have changed. */
    void forgetImage() {
        bound = null;
    }

    private XeOperand handle(Instruction call, int index) {
        XeOperand handle = values.low(call.operand(index));
        if (!handle.isScalar()) {
            throw call.error("on Xe2, all work-items of a sub-group must use the same image and sampler");
        }
        return handle.as(DataType.UD);
    }

    /** The coordinates end with the first that is undefined. */
    private List<XeOperand> coordinates(Instruction call, int first) {
        List<XeOperand> coordinates = new ArrayList<>();
        for (int index = first;
                index < first + 3 && (index == first || !(call.operand(index) instanceof Undefined));
                index++) {
            coordinates.add(values.of(call.operand(index)));
        }
        return coordinates;
    }

    private static int usedComponents(Instruction call) {
        int used = 0;
        for (Instruction user : call.users()) {
            used |= user.is(Opcode.EXTRACTELEMENT) && user.operand(1) instanceof ConstantInt index
                    ? 1 << (index.unsignedValue() % COMPONENTS)
                    : (1 << COMPONENTS) - 1;
        }
        return Math.max(used, 1);
    }

    private int registersEach() {
        return MemoryMessages.registers(b.channels * Integer.BYTES);
    }

    /** The wanted components follow each other. */
    private XeOperand result(Instruction call, int components, int channels) {
        int pitch = channels * Integer.BYTES;
        XeOperand result = b.payload(Integer.bitCount(components) * pitch, DataType.D, false);
        XeOperand[] parts = new XeOperand[COMPONENTS];
        for (int index = 0; index < COMPONENTS; index++) {
            boolean isWanted = (components >> index & 1) != 0;
            parts[index] = isWanted
                    ? result.plus(Integer.bitCount(components & ((1 << index) - 1)) * pitch)
                    : RegionBuilder.number(0);
            parts[index] = call.is(Intrinsic.XE_IMAGE_SIZE) && isWanted ? parts[index].withStride(0) : parts[index];
        }
        values.define(call, parts);
        return result;
    }

    private void send(Instruction call, KernelInstruction send) {
        XeOperand image = handle(call, 0);
        if (!image.equals(bound)) {
            b.emit(
                    XeOpcode.MOV,
                    MemoryMessages.surface(MemoryMessages.IMAGE_SURFACE).withStride(0),
                    image);
            bound = image;
        }
        b.add(send).set(XeInstruction.Option.BINDLESS_OFFSET);
    }

    private KernelInstruction toSampler(
            int operation,
            int channels,
            int components,
            XeOperand result,
            XeOperand first,
            int firstRegisters,
            XeOperand data,
            int dataRegisters) {
        int descriptor = MessageDescriptor.BINDING.with(MessageDescriptor.BINDLESS_BINDING)
                | MessageDescriptor.SAMPLER_OPERATION.with(operation)
                | MessageDescriptor.SAMPLER_WIDTH.with(2 * channels / XeGpu.CHANNELS)
                | MessageDescriptor.HAS_HEADER.with(operation == MessageDescriptor.SAMPLER_SAMPLE ? 1 : 0)
                | MessageDescriptor.RESULT_REGISTERS.with(
                        Integer.bitCount(components) * MemoryMessages.registers(channels * Integer.BYTES))
                | MessageDescriptor.ADDRESS_REGISTERS.with(firstRegisters);
        b.code.resources.needs.add(KernelInfo.Need.SAMPLER);
        Message message = new Message(descriptor, 0, MemoryMessages.IMAGE_SURFACE, dataRegisters);
        return KernelInstruction.send(Subfunction.SMPL, channels, result, first, data, message);
    }

    /** Without a header, only the last components can be left out. */
    private static int leading(int components) {
        return 2 * Integer.highestOneBit(components) - 1;
    }

    void size(Instruction call) {
        int channels = XeGpu.CHANNELS / 2;
        int components = leading(usedComponents(call));
        XeOperand level = b.payload(XeGpu.REGISTER_BYTES, DataType.D, false);
        b.add(KernelInstruction.unmasked(XeOpcode.MOV, channels, level, XeOperand.immediate(DataType.W, 0)));
        XeOperand result = result(call, components, channels);
        KernelInstruction send =
                toSampler(MessageDescriptor.SAMPLER_SIZE, channels, components, result, level, 1, XeOperand.NULL, 0);
        send(call, RegionBuilder.unmasked(send, true));
    }

    void fetch(Instruction call) {
        List<XeOperand> coordinates = coordinates(call, 1);
        int components = leading(usedComponents(call));
        XeOperand first = b.spread(coordinates.getFirst());
        List<XeOperand> others = coordinates.subList(1, coordinates.size());
        XeOperand rest = others.isEmpty() ? XeOperand.NULL : AccessSelection.gather(b, others, false, first);
        XeOperand result = result(call, components, b.channels);
        int each = registersEach();
        send(
                call,
                toSampler(
                        MessageDescriptor.SAMPLER_LOAD,
                        b.channels,
                        components,
                        result,
                        first,
                        each,
                        rest,
                        others.size() * each));
        settle(result);
    }

    /** Where a kernel also has an image that it reads and writes, Intel's compiler lets nothing overlap the sampler. */
    private void settle(XeOperand result) {
        if (b.code.kernel.arguments().stream()
                .anyMatch(
                        argument -> "read_write".equals(argument.attributes().value(KernelParameters.HANDLE_ACCESS)))) {
            AccessSelection.await(b, result.as(DataType.UD).withStride(0));
            AccessSelection.await(b, XeOperand.of(ArchitectureRegister.TIMESTAMP, 0, DataType.UD, 0));
        }
    }

    void sample(Instruction call) {
        List<XeOperand> coordinates = coordinates(call, 2);
        int components = usedComponents(call);
        Header key = new Header(handle(call, 1), components);
        boolean isGiven = call.operand(1) instanceof Argument argument
                ? argument.function().isKernel()
                : call.operand(1) instanceof Instruction source && source.is(Intrinsic.XE_PAYLOAD);
        XeOperand header = isGiven ? headers.computeIfAbsent(key, _ -> b.atStart(() -> header(key))) : header(key);
        XeOperand data = AccessSelection.gather(b, coordinates, false, header);
        XeOperand result = result(call, components, b.channels);
        int length = coordinates.size() * registersEach();
        send(
                call,
                toSampler(MessageDescriptor.SAMPLER_SAMPLE, b.channels, components, result, header, 1, data, length));
        settle(result);
    }

    private XeOperand header(Header key) {
        XeOperand header = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
        b.add(KernelInstruction.unmasked(
                XeOpcode.MOV, XeGpu.CHANNELS / 2, header.withStride(1), MemoryMessages.HEADER.withStride(1)));
        long unwanted = (~key.components & ((1L << COMPONENTS) - 1)) << HEADER_MASK_SHIFT;
        b.emit(XeOpcode.MOV, header.plus(HEADER_MASK_OFFSET), XeOperand.immediate(DataType.UD, unwanted));
        b.emit(XeOpcode.OR, header.plus(HEADER_SAMPLER_OFFSET), key.sampler, XeOperand.immediate(DataType.UD, 1));
        b.emit(XeOpcode.MOV, header.plus(HEADER_FEEDBACK_OFFSET), XeOperand.immediate(DataType.UD, 0));
        return header;
    }

    /** A load or a store. A load sees the thread's own stores only after a fence, which it therefore brings along. */
    void access(Instruction call) {
        boolean stores = call.is(Intrinsic.XE_IMAGE_STORE);
        List<XeOperand> coordinates = coordinates(call, 1);
        int components = stores ? (1 << COMPONENTS) - 1 : usedComponents(call);
        int length = Integer.bitCount(components) * registersEach();
        XeOperand address = AccessSelection.gather(b, coordinates, false, XeOperand.NULL);
        XeOperand data = stores
                ? AccessSelection.gather(b, List.of(values.parts(call.operand(4))), false, address)
                : XeOperand.NULL;
        if (!stores) {
            XeOperand answer = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
            b.add(MemoryMessages.signal(
                    Subfunction.TGM, MemoryOperation.FENCE.number(), answer, MemoryMessages.HEADER));
            AccessSelection.await(b, answer);
        }
        int descriptor = MessageDescriptor.OPERATION.with(
                        (stores ? MemoryOperation.STORE_TEXEL : MemoryOperation.LOAD_TEXEL).number())
                | MessageDescriptor.ADDRESS_SIZE.with(MessageDescriptor.ADDRESS_32)
                | MessageDescriptor.DATA_SIZE.with(MessageDescriptor.DATA_32)
                | MessageDescriptor.COMPONENTS.with(components)
                | MessageDescriptor.RESULT_REGISTERS.with(stores ? 0 : length)
                | MessageDescriptor.ADDRESS_REGISTERS.with(coordinates.size() * registersEach())
                | MessageDescriptor.SURFACE.with(MessageDescriptor.BINDLESS);
        XeOperand result = stores ? XeOperand.NULL : result(call, components, b.channels);
        Message message = new Message(descriptor, 0, MemoryMessages.IMAGE_SURFACE, stores ? length : 0);
        send(
                call,
                KernelInstruction.send(Subfunction.TGM, b.channels, result, address, data, message)
                        .with(stores ? KernelInstruction.Effect.WRITES : KernelInstruction.Effect.READS));
    }
}
