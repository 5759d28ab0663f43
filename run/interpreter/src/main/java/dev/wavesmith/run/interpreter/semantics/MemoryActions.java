package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Memory;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import java.util.function.ToLongFunction;

/** Addresses, loads, stores, atomics and the memory intrinsics. Every access is sequentially consistent. */
public final class MemoryActions {
    /** A transfer is a single step, so the step limit would not stop one of a made-up length. */
    private static final long MAXIMUM_TRANSFER = 1 << 26;

    private MemoryActions() {}

    static Action of(Instruction instruction, Routine routine) {
        DataLayout layout = routine.layout();
        if (instruction.is(Opcode.GETELEMENTPTR)) {
            return address(instruction, layout);
        }
        if (instruction.is(Opcode.ALLOCA)) {
            return alloca(instruction, routine);
        }
        long size = layout.storeSize(instruction.accessType());
        return Action.raw(
                switch (instruction.opcode()) {
                    case LOAD ->
                        x -> x.result()
                                .unpack(
                                        x.frame(),
                                        x.item().memory().load(aligned(x, instruction), size, instruction.isAtomic()),
                                        0);
                    case STORE -> x -> store(x, 0, aligned(x, instruction), size, instruction.isAtomic());
                    case ATOMICRMW ->
                        x -> update(
                                x, aligned(x, instruction), 1, instruction.atomicOperation(), instruction.hasUses());
                    default ->
                        x -> {
                            long old = compareAndSwap(x, aligned(x, instruction), x.defined(1, "an expected value"), 2);
                            x.setSecond(old == x.bits(1) ? 1 : 0);
                        };
                });
    }

    private static long aligned(Operands x, Instruction access) {
        long address = x.address(access.pointerIndex());
        if (address % access.alignment() != 0) {
            x.item().run().undefinedBehaviour("an address is not aligned to " + access.alignment() + " bytes");
        }
        return address;
    }

    /** Stores an operand. The padding in an aggregate becomes undefined. */
    public static void store(Operands x, int operand, long address, long size, boolean atomic) {
        Memory memory = x.item().memory();
        Type type = x.register(operand).type();
        if (type.isPointer() && !MemorySpaces.isLocal(address) && !MemorySpaces.isPrivate(address)) {
            x.item().run().expose(type.addressSpace(), x.bits(operand));
        }
        ValueBytes bytes = memory.buffer(size, type.isAggregate());
        x.register(operand).pack(x.frame(), bytes, 0);
        memory.store(address, size, bytes, atomic);
    }

    /** Applies an atomic operation with an operand, and sets the result to the old value. */
    public static void update(Operands x, long address, int operand, AtomicOperation operation, boolean resultIsUsed) {
        Type type = x.register(operand).type();
        int width = x.width(operand);
        int size = width * type.lanes() / Byte.SIZE;
        ValueBytes bytes = x.item().memory().buffer(size, false);
        x.register(operand).pack(x.frame(), bytes, 0);
        x.defined(operand, "the operand of an atomic operation");
        long value = bytes.get(0, Math.min(Long.SIZE, size * Byte.SIZE));
        long old = x.item().memory().update(address, size, resultIsUsed || !commutes(operation), contents -> {
            long result = 0;
            long mask = -1L >>> -width;
            for (int shift = 0; shift < size * Byte.SIZE; shift += width) {
                result |=
                        (combine(x, operation, type.scalar(), width, contents >>> shift & mask, value >>> shift & mask)
                                        & mask)
                                << shift;
            }
            return result;
        });
        bytes.put(0, size * Byte.SIZE, old, false);
        x.result().unpack(x.frame(), bytes, 0);
    }

    /** Stores an operand if memory holds {@code expected}; sets the result to the old value, and returns that. */
    public static long compareAndSwap(Operands x, long address, long expected, int operand) {
        long replacement = x.defined(operand, "the operand of an atomic operation");
        long old = x.item()
                .memory()
                .update(
                        address,
                        x.width(operand) / Byte.SIZE,
                        true,
                        contents -> contents == expected ? replacement : contents);
        x.mark(false);
        x.set(old);
        return old;
    }

    private static boolean commutes(AtomicOperation operation) {
        return switch (operation) {
            case ADD, SUB, AND, OR, XOR, MAX, MIN, UMAX, UMIN -> true;
            default -> false;
        };
    }

    private static long combine(Operands x, AtomicOperation operation, Type type, int width, long old, long value) {
        if (operation.isFloat()) {
            double left = x.latitude().flush(type, ((FloatType) type).decode(old));
            return x.latitude()
                    .encode(type, combine(operation, left, x.latitude().flush(type, ((FloatType) type).decode(value))));
        }
        boolean isBelow = Long.compareUnsigned(old, value) < 0;
        boolean isLess = old << -width < value << -width;
        return switch (operation) {
            case ADD -> old + value;
            case SUB -> old - value;
            case AND -> old & value;
            case NAND -> ~(old & value);
            case OR -> old | value;
            case XOR -> old ^ value;
            case MAX -> isLess ? value : old;
            case MIN -> isLess ? old : value;
            case UMAX -> isBelow ? value : old;
            case UMIN -> isBelow ? old : value;
            case UINC_WRAP -> isBelow ? old + 1 : 0;
            case UDEC_WRAP -> old == 0 || Long.compareUnsigned(old, value) > 0 ? value : old - 1;
            case USUB_COND -> isBelow ? old : old - value;
            case USUB_SAT -> isBelow ? 0 : old - value;
            default -> value;
        };
    }

    private static double combine(AtomicOperation operation, double old, double value) {
        return switch (operation) {
            case FADD -> old + value;
            case FSUB -> old - value;
            case FMAX -> FloatFunctions.maximumNumber(old, value);
            case FMIN -> FloatFunctions.minimumNumber(old, value);
            case FMAXIMUM -> Math.max(old, value);
            default -> Math.min(old, value);
        };
    }

    private static Action alloca(Instruction alloca, Routine routine) {
        long size = routine.layout().allocationSize(alloca.sourceType());
        String name = alloca.name().isEmpty() ? "a private variable" : "%" + alloca.name();
        return Action.whole(x -> {
            long address = x.item().memory().allocate(name, size * x.defined(0, "a size"), alloca.alignment());
            x.set(routine.run().addressSpaces().fromFlat(alloca.type().addressSpace(), address));
        });
    }

    private static Action address(Instruction gep, DataLayout layout) {
        if (layout.pointerBits(gep.type().addressSpace()) > Long.SIZE) {
            throw NoModel.operation(gep);
        }
        ToLongFunction<Operands> distance = distance(gep, layout);
        return Action.laneWise(x -> x.set(x.bits(0) + distance.applyAsLong(x)));
    }

    /** How many bytes a {@code getelementptr} moves. */
    static ToLongFunction<Operands> distance(Instruction gep, DataLayout layout) {
        long[] strides = new long[gep.operandCount()];
        long fields = 0;
        Type type = gep.sourceType();
        for (int index = 1; index < strides.length; index++) {
            if (index == 1) {
                strides[index] = layout.allocationSize(type);
            } else if (type instanceof StructType) {
                Value field = gep.operand(index) instanceof ConstantAggregate splat
                        ? splat.elements().getFirst()
                        : gep.operand(index);
                int number = field instanceof ConstantInt integer ? (int) integer.signedValue() : 0;
                fields += layout.offset(type, number);
                type = type.elementType(number);
            } else {
                strides[index] = layout.stride(type);
                type = type.elementType(0);
            }
        }
        long constantOffset = fields;
        boolean isUnsigned = gep.has(Flags.NUW);
        return x -> {
            long distance = constantOffset;
            for (int index = 1; index < strides.length; index++) {
                distance += x.signed(index) * strides[index];
                x.poisonIf(isUnsigned && x.signed(index) < 0);
            }
            return distance;
        };
    }

    static Action intrinsic(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case PTRMASK -> Action.laneWise(x -> x.set(x.bits(0) & x.signed(1)));
            case STACKSAVE -> Action.whole(x -> x.set(x.item().memory().stackMark()));
            case STACKRESTORE -> Action.raw(x -> x.item().memory().releaseStack((int) x.defined(0, "a saved stack")));
            case MEMSET, MEMSET_INLINE ->
                Action.raw(x -> {
                    long size = transferSize(x);
                    ValueBytes bytes = x.item().memory().buffer(size, false);
                    for (long index = 0; index < size; index++) {
                        bytes.put(index * Byte.SIZE, Byte.SIZE, x.bits(1), x.isUndefined(1));
                    }
                    x.item().memory().store(x.address(0), size, bytes, false);
                });
            default ->
                Action.raw(x -> {
                    long size = transferSize(x);
                    Memory memory = x.item().memory();
                    memory.store(x.address(0), size, memory.load(x.address(1), size, false), false);
                });
        };
    }

    private static long transferSize(Operands x) {
        long size = x.defined(2, "a size");
        if (Long.compareUnsigned(size, MAXIMUM_TRANSFER) > 0) {
            throw new Fault(Fault.Kind.LIMIT, "one work-item moves " + Long.toUnsignedString(size) + " bytes at once");
        }
        return size;
    }
}
