package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction.Message;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Undefined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Messages to the sampler and to typed memory. Their images and samplers are constants by now; see {@link KernelHandles}. */
final class ImageSelection {
    private static final int COMPONENTS = 4;
    // A sampler message's header: the components that are not wanted, and the table of samplers, whose
    // lowest bit would make it bindless.
    private static final int HEADER_MASK_OFFSET = 8;
    private static final int HEADER_MASK_SHIFT = 12;
    private static final int HEADER_SAMPLER_OFFSET = 12;
    private static final int HEADER_FEEDBACK_OFFSET = 16;

    private final RegionBuilder b;
    private final ValueRegions values;
    private final Map<Integer, XeOperand> headers = new HashMap<>();

    ImageSelection(RegionBuilder b, ValueRegions values) {
        this.b = b;
        this.values = values;
    }

    private int entry(Instruction call, int index) {
        int entry = (int) ((ConstantInt) call.operand(index)).signedValue();
        return entry >= 0 ? entry : KernelHandles.inlineEntry(b.code.kernel(), b.code.resources(), ~entry);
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
    private XeOperand result(Instruction call, int components) {
        int pitch = b.channels * Integer.BYTES;
        XeOperand result = b.payload(Integer.bitCount(components) * pitch, DataType.D, false);
        XeOperand[] parts = new XeOperand[COMPONENTS];
        for (int index = 0; index < COMPONENTS; index++) {
            boolean isWanted = (components >> index & 1) != 0;
            parts[index] = isWanted
                    ? result.plus(Integer.bitCount(components & ((1 << index) - 1)) * pitch)
                    : RegionBuilder.number(0);
        }
        values.define(call, parts);
        return result;
    }

    /** A load from an image that nothing writes. Without a header, only the last components can be left out. */
    void fetch(Instruction call) {
        List<XeOperand> coordinates = coordinates(call, 1);
        int components = 2 * Integer.highestOneBit(usedComponents(call)) - 1;
        int descriptor = MessageDescriptor.SAMPLER_OPERATION.with(MessageDescriptor.SAMPLER_LOAD)
                | MessageDescriptor.ADDRESS_REGISTERS.with(registersEach());
        toSampler(
                call,
                descriptor,
                components,
                b.spread(coordinates.getFirst()),
                coordinates.subList(1, coordinates.size()));
    }

    void sample(Instruction call) {
        int components = usedComponents(call);
        int descriptor = MessageDescriptor.SAMPLER_OPERATION.with(MessageDescriptor.SAMPLER_SAMPLE)
                | MessageDescriptor.SAMPLER_NUMBER.with(entry(call, 1))
                | MessageDescriptor.HAS_HEADER.with(1)
                | MessageDescriptor.ADDRESS_REGISTERS.with(1);
        XeOperand header = headers.computeIfAbsent(components, _ -> b.atStart(() -> header(components)));
        toSampler(call, descriptor, components, header, coordinates(call, 2));
    }

    private void toSampler(Instruction call, int operation, int components, XeOperand first, List<XeOperand> others) {
        int descriptor = operation
                | MessageDescriptor.BINDING.with(entry(call, 0))
                | MessageDescriptor.SAMPLER_WIDTH.with(b.halves())
                | MessageDescriptor.RESULT_REGISTERS.with(Integer.bitCount(components) * registersEach());
        XeOperand data = others.isEmpty() ? XeOperand.NULL : b.gather(others, false, first);
        XeOperand result = result(call, components);
        Message message = new Message(descriptor, 0, -1, others.size() * registersEach());
        b.add(KernelInstruction.send(Subfunction.SMPL, b.channels, result, first, data, message));
        b.code.resources().need(KernelInfo.Need.SAMPLER);
        // Where a kernel also has an image that it reads and writes, Intel's compiler lets nothing overlap the sampler.
        if (KernelHandles.readsItsWrites(b.code.kernel())) {
            b.await(result.as(DataType.UD).withStride(0));
            b.await(XeOperand.of(ArchitectureRegister.TIMESTAMP, 0, DataType.UD, 0));
        }
    }

    private XeOperand header(int components) {
        XeOperand header = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
        b.add(KernelInstruction.unmasked(
                XeOpcode.MOV, XeGpu.CHANNELS / 2, header.withStride(1), MemoryMessages.HEADER.withStride(1)));
        long unwanted = (~components & ((1L << COMPONENTS) - 1)) << HEADER_MASK_SHIFT;
        b.emit(XeOpcode.MOV, header.plus(HEADER_MASK_OFFSET), XeOperand.immediate(DataType.UD, unwanted));
        b.emit(
                XeOpcode.AND,
                header.plus(HEADER_SAMPLER_OFFSET),
                MemoryMessages.HEADER.plus(HEADER_SAMPLER_OFFSET),
                XeOperand.immediate(DataType.UD, ~1));
        b.emit(XeOpcode.MOV, header.plus(HEADER_FEEDBACK_OFFSET), XeOperand.immediate(DataType.UD, 0));
        return header;
    }

    /** A load or a store in typed memory. */
    void access(Instruction call) {
        boolean stores = call.is(Intrinsic.XE_IMAGE_STORE);
        List<XeOperand> coordinates = coordinates(call, 1);
        int components = stores ? (1 << COMPONENTS) - 1 : usedComponents(call);
        int length = Integer.bitCount(components) * registersEach();
        XeOperand address = b.gather(coordinates, false, XeOperand.NULL);
        XeOperand data = stores ? b.gather(List.of(values.parts(call.operand(4))), false, address) : XeOperand.NULL;
        int descriptor = MessageDescriptor.OPERATION.with(
                        (stores ? MemoryOperation.STORE_TEXEL : MemoryOperation.LOAD_TEXEL).number())
                | MessageDescriptor.ADDRESS_SIZE.with(MessageDescriptor.ADDRESS_32)
                | MessageDescriptor.DATA_SIZE.with(MessageDescriptor.DATA_32)
                | MessageDescriptor.COMPONENTS.with(components)
                | MessageDescriptor.RESULT_REGISTERS.with(stores ? 0 : length)
                | MessageDescriptor.ADDRESS_REGISTERS.with(coordinates.size() * registersEach())
                | MessageDescriptor.SURFACE.with(MessageDescriptor.BINDING_TABLE);
        XeOperand result = stores ? XeOperand.NULL : result(call, components);
        Message message =
                new Message(descriptor, MessageDescriptor.extendedWithBinding(entry(call, 0)), -1, stores ? length : 0);
        b.add(KernelInstruction.send(Subfunction.TGM, b.channels, result, address, data, message))
                .with(stores ? KernelInstruction.Effect.WRITES : KernelInstruction.Effect.READS);
    }
}
