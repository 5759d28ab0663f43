package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Shape;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Space;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AddressSpaces;
import java.util.ArrayList;
import java.util.List;

/**
 * What a thread is given, and the code that fetches it. It starts with a header in {@code r0}. Local ids follow, a
 * register for each axis, and then the first bytes of the arguments; the others are in a heap that the header points
 * into. Where the hardware cannot make the ids, they are in the heap as well, and the thread starts earlier to load them.
 */
final class ThreadPayload {
    /** The header's dwords with the work-group's id, and its byte with the thread's number in the group. */
    private static final List<Integer> GROUP_ID_DWORDS = List.of(1, 6, 7);

    private static final int THREAD_BYTE = 8;
    /** The bits of the control register that keep the denormals of every format, in products of matrices too. */
    private static final int KEEP_DENORMALS = 0x4000_04c0;

    private static final XeOperand LAST_REGISTER = XeOperand.general(XeGpu.REGISTERS - 1, 0, DataType.D, 1);

    private final KernelCode code;
    private final KernelResources resources;
    private final DataSegments data;
    private final VirtualRegister inline;
    private final VirtualRegister loaded;
    private final List<VirtualRegister> localIds = new ArrayList<>();

    ThreadPayload(KernelCode code, DataSegments data) {
        this.code = code;
        this.data = data;
        resources = code.resources();
        inline = given();
        loaded = code.newRegister(0, true);
    }

    private VirtualRegister given() {
        VirtualRegister register = code.newRegister(XeGpu.REGISTER_BYTES, true);
        register.setPinned(true);
        return register;
    }

    XeOperand groupId(int axis) {
        return MemoryMessages.HEADER.plus(GROUP_ID_DWORDS.get(axis) * Integer.BYTES);
    }

    XeOperand localId(int axis) {
        resources.needLocalId(axis);
        while (localIds.size() <= axis) {
            localIds.add(given());
            localIds.getLast().setHome(localIds.size());
        }
        return localIds.get(axis).region(0, DataType.UW, 1);
    }

    /** So many bytes into an entry. {@code index} is a parameter's number, or -1. */
    XeOperand read(Kind kind, int index, int offset, DataType type) {
        int place = offset + KernelParameters.place(code.kernel(), resources, kind, index);
        return place < Zebin.INLINE_BYTES
                ? inline.region(place, type, 0)
                : loaded.region(place - Zebin.INLINE_BYTES, type, 0);
    }

    XeOperand[] argument(Argument argument, RegionBuilder b) {
        Type type = argument.type();
        if (type.isPointer() && KernelHandles.typeOf(argument) != null) {
            // Whatever gives a handle meaning has got its entry instead.
            return new XeOperand[] {XeOperand.immediate(DataType.Q, 0)};
        }
        if (type.isPointer()) {
            boolean isLocal = AddressSpaces.SPIR.region(argument) == AddressSpaces.Region.LOCAL;
            XeOperand pointer = read(Kind.ARG_BYPOINTER, argument.index(), 0, isLocal ? DataType.D : DataType.Q);
            XeOperand tag = RegionBuilder.number(KernelResources.LOCAL_TAG);
            return new XeOperand[] {
                isLocal ? b.atStart(() -> b.compute(XeOpcode.OR, DataType.D, pointer, tag)) : pointer
            };
        }
        List<XeOperand> parts = new ArrayList<>();
        addValue(argument.index(), type, 0, parts);
        return parts.stream()
                .map(part -> part.type().bytes() < Integer.BYTES
                        ? b.atStart(() -> b.compute(XeOpcode.MOV, DataType.D, part))
                        : part)
                .toArray(XeOperand[]::new);
    }

    private void addValue(int index, Type type, int offset, List<XeOperand> parts) {
        DataLayout layout = code.kernel().module().dataLayout();
        if (type.isAggregate() || type.isVector()) {
            for (int element = 0; element < (type.isVector() ? type.lanes() : type.elementCount()); element++) {
                Type inner = type.isVector() ? type.scalar() : type.elementType(element);
                addValue(index, inner, offset + (int) layout.offset(type, element), parts);
            }
            return;
        }
        long size = layout.allocationSize(type);
        if (type.isInteger() && type.bits() > Long.SIZE) {
            // Such an integer is only ever taken apart into its dwords.
            for (int word = 0; word < Math.ceilDiv(type.bits(), Integer.SIZE); word++) {
                parts.add(read(Kind.ARG_BYVALUE, index, offset + word * Integer.BYTES, DataType.D));
            }
            return;
        }
        if (Long.bitCount(size) != 1 || size > Long.BYTES || offset % size != 0) {
            throw code.kernel()
                    .error("kernel '" + code.kernel().name() + "' cannot take " + type + " as an argument on Xe2");
        }
        parts.add(read(Kind.ARG_BYVALUE, index, offset, DataType.integer((int) size, false)));
    }

    XeOperand address(GlobalVariable variable, RegionBuilder b) {
        if (AddressSpaces.SPIR.region(variable) == AddressSpaces.Region.LOCAL) {
            return RegionBuilder.number(KernelResources.LOCAL_TAG + resources.place(variable));
        }
        if (DataSegments.isString(variable)) {
            XeOperand address = b.register(DataType.Q, true);
            for (int half = 0; half < 2; half++) {
                b.add(KernelInstruction.unmasked(
                                XeOpcode.MOV,
                                1,
                                address.part(DataType.UD, half).withStride(1),
                                XeOperand.immediate(DataType.UD, 0)))
                        .setAddress(new KernelInstruction.AddressHalf(variable.name(), half > 0));
            }
            return address;
        }
        XeOperand base =
                read(DataSegments.isConstant(variable) ? Kind.CONST_BASE : Kind.GLOBAL_BASE, -1, 0, DataType.Q);
        long offset = data.offsetOf(variable);
        return offset == 0 ? base : b.compute(XeOpcode.ADD, DataType.Q, base, XeOperand.immediate(DataType.Q, offset));
    }

    /** Puts the code that fetches all that was asked for in front of the kernel. */
    void fetch() {
        int used = (int)
                ByteWriter.alignUp(Math.max(resources.payloadBytes() - Zebin.INLINE_BYTES, 0), Zebin.INLINE_BYTES);
        KernelParameters.placeAll(code.kernel(), resources);

        inline.setHome(1 + localIds.size());
        loaded.setBytes(used);
        KernelBlock start = new KernelBlock(null);
        XeOperand heap = code.newRegister(Integer.BYTES, true).region(0, DataType.D, 1);
        start.instructions().add(heapAddress(heap));
        for (int offset = 0; offset < used; ) {
            int dwords =
                    Math.min(Integer.highestOneBit(used - offset), MemoryMessages.LONGEST_BLOCK_BYTES) / Integer.BYTES;
            start.instructions().add(load(loaded.region(offset, DataType.UD, 1), heap, dwords, offset));
            offset += dwords * Integer.BYTES;
        }
        XeOperand control = XeOperand.of(ArchitectureRegister.CONTROL, 0, DataType.UD, 0);
        XeOperand denormals = XeOperand.immediate(DataType.UD, KEEP_DENORMALS);
        start.instructions()
                .add(KernelInstruction.unmasked(XeOpcode.OR, 1, control.withStride(1), control, denormals)
                        .with(KernelInstruction.Effect.ORDERS));
        code.blocks().addFirst(start);
        if (!localIds.isEmpty()) {
            code.setIdLoader(idLoader());
            code.blocks().addFirst(code.idLoader());
        }
    }

    private static KernelInstruction heapAddress(XeOperand result) {
        XeOperand alignment = XeOperand.immediate(DataType.W, -XeGpu.REGISTER_BYTES);
        return KernelInstruction.unmasked(XeOpcode.AND, 1, result, MemoryMessages.HEADER.as(DataType.D), alignment);
    }

    private static KernelInstruction load(XeOperand result, XeOperand address, int dwords, int offset) {
        Shape shape = new Shape(Space.PAYLOAD, 1, Integer.BYTES, dwords, offset);
        return MemoryMessages.of(MemoryOperation.LOAD, shape, result, address, XeOperand.NULL)
                .with(KernelInstruction.Effect.NONE);
    }

    /** Nothing has been allocated when this runs, so it names its registers itself. */
    private KernelBlock idLoader() {
        int count = localIds.size();
        int start = Math.max(KernelInfo.sharedBytes(resources.payload()) - Zebin.INLINE_BYTES, 0);
        XeOperand own = LAST_REGISTER.at(XeOperand.File.GENERAL, LAST_REGISTER.number() - 1, 0);
        XeOperand thread = MemoryMessages.HEADER.as(DataType.UB).plus(THREAD_BYTE);
        XeOperand size = XeOperand.immediate(DataType.UW, (long) count * XeGpu.REGISTER_BYTES);
        KernelBlock block = new KernelBlock(null);
        List<KernelInstruction> list = block.instructions();
        list.add(heapAddress(LAST_REGISTER));
        list.add(KernelInstruction.unmasked(XeOpcode.MUL, 1, own, thread, size));
        list.add(KernelInstruction.unmasked(
                XeOpcode.ADD, 1, LAST_REGISTER, LAST_REGISTER.withStride(0), own.withStride(0)));
        if (!Space.PAYLOAD.holdsOffset(start + (long) count * XeGpu.REGISTER_BYTES)) {
            list.add(KernelInstruction.unmasked(
                    XeOpcode.ADD, 1, LAST_REGISTER, LAST_REGISTER.withStride(0), RegionBuilder.number(start)));
            start = 0;
        }
        list.add(KernelInstruction.unmasked(
                XeOpcode.MOV, Zebin.INLINE_BYTES / Integer.BYTES, general(inline.home()), general(1)));
        for (int axis = 0; axis < count; axis += 2) {
            int dwords = Math.min(count - axis, 2) * XeGpu.REGISTER_BYTES / Integer.BYTES;
            list.add(load(general(1 + axis), LAST_REGISTER, dwords, start + axis * XeGpu.REGISTER_BYTES));
        }
        list.forEach(instruction -> instruction.with(KernelInstruction.Effect.ORDERS));
        return block;
    }

    private static XeOperand general(int number) {
        return XeOperand.general(number, 0, DataType.UD, 1);
    }

    /** The last message takes a copy of the header, from one of the last registers. Nothing else is live by then. */
    static void endThread(RegionBuilder b) {
        XeOperand copy = LAST_REGISTER.as(DataType.UD);
        b.add(KernelInstruction.unmasked(XeOpcode.MOV, XeGpu.CHANNELS / 2, copy, MemoryMessages.HEADER.withStride(1)))
                .with(KernelInstruction.Effect.ORDERS);
        // Intel's compiler sets this bit as well, which the gateway's predecessor wanted.
        int descriptor = MessageDescriptor.GATEWAY_END | 1 << 4;
        b.add(MemoryMessages.signal(Subfunction.GTWY, descriptor, XeOperand.NULL, copy))
                .set(XeInstruction.Option.END_OF_THREAD);
    }
}
