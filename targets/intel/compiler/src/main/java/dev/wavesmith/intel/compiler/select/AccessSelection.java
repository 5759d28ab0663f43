package dev.wavesmith.intel.compiler.select;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.lower.XeLegality;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Shape;
import dev.wavesmith.intel.compiler.mir.MemoryMessages.Space;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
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

/** Loads, stores and atomics. An access that is the same for all channels is made once. */
final class AccessSelection {

    private record Place(Space space, XeOperand base, int offset) {}

    private final RegionBuilder b;
    private final ValueRegions values;
    private final Conditions conditions;
    private final FenceSelection fences;
    private final KnownBits known;
    private final DataLayout layout;

    AccessSelection(
            RegionBuilder b, ValueRegions values, Conditions conditions, FenceSelection fences, KnownBits known) {
        this.b = b;
        this.values = values;
        this.conditions = conditions;
        this.fences = fences;
        this.known = known;
        layout = b.code.kernel().module().dataLayout();
    }

    private Place place(Value pointer, int elementBytes) {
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
        Place place = place(load.pointer(), size);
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
        Place place = place(store.pointer(), size);
        List<XeOperand> elements = new ArrayList<>();
        for (XeOperand part : values.parts(store.operand(0))) {
            boolean isPaired = part.type().bytes() == Long.BYTES && size < Long.BYTES;
            elements.addAll(isPaired ? List.of(part.part(DataType.D, 0), part.part(DataType.D, 1)) : List.of(part));
        }
        boolean isOnce = place.base.isScalar() && elements.stream().allMatch(XeOperand::isScalar);
        Shape shape = new Shape(place.space, isOnce ? 1 : b.channels, size, elements.size(), place.offset);
        XeOperand address = address(place, isOnce, shape.isBlock(MemoryOperation.STORE));
        b.add(MemoryMessages.of(
                MemoryOperation.STORE, shape, XeOperand.NULL, address, b.gather(elements, isOnce, address)));
    }

    /** Moves bytes between registers and one address. All channels have that, so the first one's will do. */
    void block(MemoryOperation operation, Value pointer, XeOperand registers, int bytes) {
        Place place = place(pointer, Integer.BYTES);
        place = place.space.holdsOffset((long) place.offset + bytes)
                ? place
                : new Place(place.space, values.of(pointer), 0);
        XeOperand address = address(
                new Place(place.space, place.base.isScalar() ? place.base : place.base.withStride(0), 0), true, true);
        boolean loads = operation == MemoryOperation.LOAD;
        for (int done = 0; done < bytes; done += MemoryMessages.LONGEST_BLOCK_BYTES) {
            int length = Math.min(bytes - done, MemoryMessages.LONGEST_BLOCK_BYTES) / Integer.BYTES;
            Shape shape = new Shape(place.space, 1, Integer.BYTES, length, place.offset + done);
            XeOperand part = registers.plus(done);
            b.add(MemoryMessages.of(
                    operation, shape, loads ? part : XeOperand.NULL, address, loads ? XeOperand.NULL : part));
        }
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
        Place place = place(atomic.pointer(), type.bytes());
        boolean isOnce = atomic.is(Opcode.LOAD) && place.base.isScalar();
        XeOperand result = !atomic.hasUses()
                ? XeOperand.NULL
                : isOnce ? b.payload(type.bytes(), type, true) : b.register(type, false);
        XeOperand address = address(place, isOnce, false);
        Shape shape = new Shape(place.space, isOnce ? 1 : b.channels, type.bytes(), 1, place.offset);
        XeOperand data = b.gather(operands, isOnce, address);
        fences.before(atomic);
        b.add(MemoryMessages.of(operation, shape, result, address, data));
        fences.after(atomic);
        if (place.space == Space.GLOBAL) {
            b.code.resources().need(KernelInfo.Need.GLOBAL_ATOMICS);
        }
        if (atomic.hasUses() && atomic.is(Opcode.CMPXCHG)) {
            Conditions.Test succeeded = conditions.equal(result, operands.getFirst());
            values.define(
                    atomic, result, conditions.choose(succeeded, RegionBuilder.number(-1), RegionBuilder.number(0)));
        } else if (atomic.hasUses()) {
            values.define(atomic, result);
        }
    }
}
