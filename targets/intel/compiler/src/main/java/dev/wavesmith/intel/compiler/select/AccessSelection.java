package dev.wavesmith.intel.compiler.select;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.lower.XeLegality;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Shape;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Space;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.optimizer.analysis.KnownBits;
import java.util.ArrayList;
import java.util.List;

/** Loads, stores, atomics, fences and barriers. An access that is the same for all channels is made once. */
final class AccessSelection {
    private static final int GROUP_SCOPE = 0;
    private static final int GPU_SCOPE = 3;
    private static final int INVALIDATE = 2;

    /** A barrier's payload says in its third dword that only running threads count, and how many there are. */
    private static final int BARRIER_OFFSET = 8;

    private static final int RUNNING_THREADS_ONLY = 0x100;
    private static final int THREAD_COUNT_BYTE = 11;

    private record Place(Space space, XeOperand base, int offset) {}

    private final RegionBuilder b;
    private final ValueRegions values;
    private final Conditions conditions;
    private final KnownBits known;
    private final DataLayout layout;

    AccessSelection(RegionBuilder b, ValueRegions values, Conditions conditions, KnownBits known) {
        this.b = b;
        this.values = values;
        this.conditions = conditions;
        this.known = known;
        layout = b.code.kernel.module().dataLayout();
    }

    private Place place(Instruction access, int elementBytes) {
        Value pointer = access.pointer();
        Space space = switch (AddressSpaces.SPIR.region(pointer)) {
            case LOCAL -> Space.LOCAL;
            case PRIVATE -> Space.SCRATCH;
            default -> Space.GLOBAL;
        };
        if (pointer instanceof Instruction step
                && step.is(Opcode.GETELEMENTPTR)
                && step.operand(1) instanceof ConstantInt constant) {
            long offset = constant.signedValue();
            // The bounds of 32-bit addresses are checked before the offset is added.
            boolean isInBounds = space == Space.GLOBAL
                    || (offset >= 0 && (step.has(Flags.INBOUNDS) || isPastStart(step.operand(0))));
            if (isInBounds && takes(space, offset, elementBytes)) {
                return fromStart(space, step.operand(0), (int) offset, elementBytes);
            }
        }
        return fromStart(space, pointer, 0, elementBytes);
    }

    private static boolean takes(Space space, long offset, int elementBytes) {
        return space.holdsOffset(offset) && offset % Math.max(elementBytes, Integer.BYTES) == 0;
    }

    private boolean isPastStart(Value pointer) {
        return (pointer instanceof Instruction step && step.is(Opcode.GETELEMENTPTR))
                ? known.isNonNegative(step.operand(1)) && isStart(step.operand(0))
                : isStart(pointer);
    }

    private static boolean isStart(Value pointer) {
        return pointer instanceof GlobalVariable
                || (pointer instanceof Instruction call && call.is(Intrinsic.XE_PRIVATE));
    }

    /** The address of a variable in local memory is a number, and can be part of the offset. */
    private Place fromStart(Space space, Value pointer, int offset, int elementBytes) {
        if (space == Space.LOCAL
                && pointer instanceof Instruction step
                && step.is(Opcode.GETELEMENTPTR)
                && isPastStart(step)) {
            long total = values.of(step.operand(0)).bits() - KernelResources.LOCAL_TAG + offset;
            if (takes(space, total, elementBytes)) {
                return new Place(space, values.of(step.operand(1)), (int) total);
            }
        }
        return new Place(space, values.of(pointer), offset);
    }

    private XeOperand address(Place place, boolean isOnce, boolean isBlock) {
        if (!isOnce) {
            return b.spread(place.base);
        }
        // Only a block has a short payload.
        int bytes = place.base.type().bytes() * (isBlock ? 1 : XeGpu.CHANNELS / 2);
        XeOperand address = b.payload(bytes, place.base.type(), true);
        b.emit(XeOpcode.MOV, address, place.base);
        return address;
    }

    /** Quadwords that are not aligned go as pairs of dwords. */
    private int elementBytes(Instruction access) {
        int size = (int) layout.storeSize(access.accessType().scalar());
        return size == Long.BYTES && access.alignment() < Long.BYTES ? Integer.BYTES : size;
    }

    private int length(Instruction access) {
        return (int) layout.storeSize(access.accessType()) / elementBytes(access);
    }

    void load(Instruction load) {
        int size = elementBytes(load);
        int length = length(load);
        Place place = place(load, size);
        boolean isOnce = place.base.isScalar();
        DataType type = size == Long.BYTES ? DataType.Q : DataType.D;
        int pitch = type.bytes() * (isOnce ? 1 : b.channels);
        XeOperand result = b.payload(pitch * length, type, isOnce);
        Shape shape = new Shape(place.space, isOnce ? 1 : b.channels, size, length, place.offset);
        XeOperand address = address(place, isOnce, shape.isBlock(MemoryOperation.LOAD));
        KernelInstruction send = b.add(MemoryMessages.of(MemoryOperation.LOAD, shape, result, address, XeOperand.NULL));
        send.with(load.isVolatile() ? KernelInstruction.Effect.WRITES : KernelInstruction.Effect.READS);
        boolean isPaired = length > load.type().lanes();
        XeOperand[] parts = new XeOperand[load.type().lanes()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = isPaired
                    ? values.pack(result.plus(2 * index * pitch), result.plus((2 * index + 1) * pitch))
                    : result.plus(index * pitch);
        }
        values.define(load, parts);
    }

    void store(Instruction store) {
        int size = elementBytes(store);
        Place place = place(store, size);
        List<XeOperand> elements = new ArrayList<>();
        for (XeOperand part : values.parts(store.operand(0))) {
            boolean isPaired = part.type().bytes() == Long.BYTES && size < Long.BYTES;
            elements.addAll(isPaired ? List.of(part.part(DataType.D, 0), part.part(DataType.D, 1)) : List.of(part));
        }
        boolean isOnce = place.base.isScalar() && elements.stream().allMatch(XeOperand::isScalar);
        Shape shape = new Shape(place.space, isOnce ? 1 : b.channels, size, elements.size(), place.offset);
        XeOperand address = address(place, isOnce, shape.isBlock(MemoryOperation.STORE));
        b.add(MemoryMessages.of(
                MemoryOperation.STORE, shape, XeOperand.NULL, address, gather(b, elements, isOnce, address)));
    }

    /** Values in registers that follow each other, apart from {@code other}, the message's first part. */
    static XeOperand gather(RegionBuilder b, List<XeOperand> elements, boolean isOnce, XeOperand other) {
        XeOperand first = elements.getFirst();
        int pitch = first.type().bytes() * (isOnce ? 1 : b.channels);
        boolean isInPlace = !isOnce
                && first.rowStride() == 1
                && first.offset() % XeGpu.REGISTER_BYTES == 0
                && !(KernelCode.isVirtual(other) && other.number() == first.number());
        for (int index = 1; isInPlace && index < elements.size(); index++) {
            isInPlace = elements.get(index).equals(first.plus(index * pitch));
        }
        if (isInPlace) {
            return first;
        }
        XeOperand payload = b.payload(pitch * elements.size(), first.type(), isOnce);
        for (int index = 0; index < elements.size(); index++) {
            b.emit(XeOpcode.MOV, payload.plus(index * pitch), elements.get(index));
        }
        return payload;
    }

    /** As in Intel's compiler, an atomic load is an or with zero, which no cache answers. */
    void atomic(Instruction atomic) {
        DataType type = values.storage(atomic.accessType());
        MemoryOperation operation = switch (atomic.opcode()) {
            case LOAD -> MemoryOperation.OR;
            case STORE -> MemoryOperation.EXCHANGE;
            case CMPXCHG -> MemoryOperation.COMPARE_EXCHANGE;
            default -> requireNonNull(XeLegality.operationOf(atomic));
        };
        List<XeOperand> operands = switch (atomic.opcode()) {
            case LOAD -> List.of(XeOperand.immediate(type, 0));
            case STORE -> List.of(values.of(atomic.operand(0)));
            case CMPXCHG -> List.of(values.of(atomic.operand(1)), values.of(atomic.operand(2)));
            default -> List.of(values.of(atomic.operand(1)));
        };
        Place place = place(atomic, type.bytes());
        boolean isOnce = atomic.is(Opcode.LOAD) && place.base.isScalar();
        XeOperand result = !atomic.hasUses()
                ? XeOperand.NULL
                : isOnce ? b.payload(type.bytes(), type, true) : b.register(type, false);
        XeOperand address = address(place, isOnce, false);
        Shape shape = new Shape(place.space, isOnce ? 1 : b.channels, type.bytes(), 1, place.offset);
        XeOperand data = gather(b, operands, isOnce, address);
        AtomicOrdering ordering = atomic.ordering();
        boolean mayFailAcquiring = atomic.is(Opcode.CMPXCHG) && acquires(atomic.failureOrdering());
        fence(atomic.syncScope(), false, releases(ordering));
        b.add(MemoryMessages.of(operation, shape, result, address, data));
        fence(atomic.syncScope(), acquires(ordering) || mayFailAcquiring, ordering == AtomicOrdering.SEQ_CST);
        if (place.space == Space.GLOBAL) {
            b.code.resources.needs.add(KernelInfo.Need.GLOBAL_ATOMICS);
        }
        if (atomic.hasUses() && atomic.is(Opcode.CMPXCHG)) {
            Conditions.Test succeeded = conditions.equal(result, operands.getFirst());
            values.define(
                    atomic, result, conditions.choose(succeeded, RegionBuilder.number(-1), RegionBuilder.number(0)));
        } else if (atomic.hasUses()) {
            values.define(atomic, result);
        }
    }

    private static boolean acquires(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.ACQUIRE
                || ordering == AtomicOrdering.ACQ_REL
                || ordering == AtomicOrdering.SEQ_CST;
    }

    private static boolean releases(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.RELEASE
                || ordering == AtomicOrdering.ACQ_REL
                || ordering == AtomicOrdering.SEQ_CST;
    }

    void fence(Instruction fence) {
        boolean followsBarrier = fence.previous() instanceof Instruction previous && previous.is(Intrinsic.XE_BARRIER);
        // A work-group shares its first cache, and nothing has moved past the barrier.
        if (!(followsBarrier && fence.ordering() == AtomicOrdering.ACQUIRE && isWithinGroup(fence.syncScope()))) {
            fence(fence.syncScope(), acquires(fence.ordering()), releases(fence.ordering()));
        }
    }

    private static boolean isWithinGroup(String scope) {
        return switch (scope) {
            case "singlethread", "subgroup", "wavefront", "workgroup" -> true;
            default -> false;
        };
    }

    /** Waits for the thread's accesses of both kinds of memory. To acquire from other groups, it also empties the cache. */
    private void fence(String scope, boolean acquires, boolean releases) {
        if ((!acquires && !releases) || scope.equals("singlethread")) {
            return;
        }
        int fence = MessageDescriptor.OPERATION.with(MemoryOperation.FENCE.number());
        int reach = isWithinGroup(scope)
                ? MessageDescriptor.FENCE_SCOPE.with(GROUP_SCOPE)
                : MessageDescriptor.FENCE_SCOPE.with(GPU_SCOPE)
                        | MessageDescriptor.FENCE_FLUSH.with(acquires ? INVALIDATE : 0);
        List<XeOperand> answers = new ArrayList<>();
        for (Subfunction unit : List.of(Subfunction.SLM, Subfunction.UGM)) {
            answers.add(b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true));
            b.add(MemoryMessages.signal(
                    unit, unit == Subfunction.UGM ? fence | reach : fence, answers.getLast(), MemoryMessages.HEADER));
        }
        answers.forEach(answer -> await(b, answer));
    }

    /** Reading a message's answer is the way to wait for it. */
    static void await(RegionBuilder b, XeOperand answer) {
        b.add(KernelInstruction.unmasked(XeOpcode.MOV, 1, XeOperand.NULL, answer))
                .with(KernelInstruction.Effect.ORDERS);
    }

    void barrier() {
        XeOperand payload = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
        b.emit(XeOpcode.MOV, payload.plus(BARRIER_OFFSET), XeOperand.immediate(DataType.UD, RUNNING_THREADS_ONLY));
        XeOperand counts = payload.as(DataType.UB).withStride(1).plus(BARRIER_OFFSET + Short.BYTES);
        b.add(KernelInstruction.unmasked(
                XeOpcode.MOV, 2, counts, MemoryMessages.HEADER.as(DataType.UB).plus(THREAD_COUNT_BYTE)));
        b.add(MemoryMessages.signal(Subfunction.GTWY, MessageDescriptor.GATEWAY_BARRIER, XeOperand.NULL, payload));
        KernelInstruction wait =
                KernelInstruction.unmasked(XeOpcode.SYNC, 1, XeOperand.NULL, XeOperand.immediate(DataType.UD, 0));
        b.add(wait).with(KernelInstruction.Effect.ORDERS).function = Subfunction.BAR;
        b.code.resources.needs.add(KernelInfo.Need.BARRIER);
    }
}
