package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Memory;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import dev.wavesmith.run.interpreter.semantics.MemoryActions;
import dev.wavesmith.run.interpreter.semantics.NoModel;
import java.util.Objects;

/** OpenCL's vector loads and stores, barriers, atomics and asynchronous copies. */
final class MemoryFunctions {
    private static final int HALF_SIZE = 2;

    private MemoryFunctions() {}

    static Action of(Instruction call, Overload overload, DataLayout layout) {
        return switch (overload.builtin().family()) {
            case VECTOR_MEMORY -> Action.raw(vector(call, overload, layout));
            case LEGACY_ATOMIC, ATOMIC -> Action.raw(atomic(call, overload, layout));
            default -> other(call, overload);
        };
    }

    private static Action.Body vector(Instruction call, Overload overload, DataLayout layout) {
        Builtin builtin = overload.builtin();
        Type type = call.type().isVoid() ? call.operand(0).type() : call.type();
        int lanes = type.lanes();
        long size = builtin == Builtin.VLOAD || builtin == Builtin.VSTORE
                ? layout.storeSize(type)
                : (long) lanes * HALF_SIZE;
        long stride = lanes == 3 && (builtin == Builtin.VLOADA_HALF || builtin == Builtin.VSTOREA_HALF)
                ? 4 * HALF_SIZE
                : size;
        Rounding rounding = ConvertFunctions.rounding(overload, Rounding.NEAREST_EVEN);
        return switch (builtin) {
            case VLOAD -> x -> x.result().unpack(x.frame(), x.item().memory().load(element(x, stride), size, false), 0);
            case VSTORE -> x -> MemoryActions.store(x, 0, element(x, stride), size, false);
            case VLOAD_HALF, VLOADA_HALF ->
                x -> {
                    ValueBytes bytes = x.item().memory().load(element(x, stride), size, false);
                    for (int lane = 0; lane < lanes; lane++) {
                        x.atLane(lane)
                                .setNumber(FloatFormat.HALF.valueOf(bytes.get((long) lane * Short.SIZE, Short.SIZE)));
                        x.mark(bytes.isUndefined((long) lane * Short.SIZE, Short.SIZE));
                    }
                };
            default ->
                x -> {
                    for (int lane = 0; lane < lanes; lane++) {
                        long half = x.latitude()
                                .encode(
                                        Type.HALF,
                                        FloatFormat.HALF.round(x.atLane(lane).number(0), rounding));
                        x.item()
                                .memory()
                                .store(element(x, stride) + (long) lane * HALF_SIZE, HALF_SIZE, half, x.isUndefined(0));
                    }
                };
        };
    }

    /** The last two arguments are an index and a pointer. */
    private static long element(Operands x, long stride) {
        return x.address(x.count() - 1) + x.defined(x.count() - 2, "an index") * stride;
    }

    private static Action.Body atomic(Instruction call, Overload overload, DataLayout layout) {
        return switch (overload.builtin()) {
            case ATOMIC_INC -> x -> count(x, call, 1);
            case ATOMIC_DEC -> x -> count(x, call, -1);
            case ATOMIC_CMPXCHG ->
                x -> MemoryActions.compareAndSwap(x, x.address(0), x.defined(1, "an expected value"), 2);
            case ATOMIC_LOAD ->
                x -> x.result()
                        .unpack(
                                x.frame(),
                                x.item().memory().load(x.address(0), layout.storeSize(call.type()), true),
                                0);
            case ATOMIC_INIT, ATOMIC_STORE ->
                x -> MemoryActions.store(x, 1, x.address(0), x.width(1) / Byte.SIZE, true);
            case ATOMIC_FLAG_CLEAR -> x -> x.item().memory().update(x.address(0), Integer.BYTES, true, _ -> 0);
            case ATOMIC_FLAG_TEST_AND_SET ->
                x -> {
                    x.set(x.item().memory().update(x.address(0), Integer.BYTES, true, _ -> 1) != 0);
                    x.mark(false);
                };
            case ATOMIC_COMPARE_EXCHANGE_STRONG, ATOMIC_COMPARE_EXCHANGE_WEAK -> MemoryFunctions::compareExchange;
            default -> {
                AtomicOperation operation = operation(overload, call.type().isFloat());
                yield x -> MemoryActions.update(x, x.address(0), 1, operation, call.hasUses());
            }
        };
    }

    private static AtomicOperation operation(Overload overload, boolean isFloat) {
        boolean unsigned = overload.isUnsigned(1);
        return switch (overload.builtin()) {
            case ATOMIC_ADD, ATOMIC_FETCH_ADD -> isFloat ? AtomicOperation.FADD : AtomicOperation.ADD;
            case ATOMIC_SUB, ATOMIC_FETCH_SUB -> isFloat ? AtomicOperation.FSUB : AtomicOperation.SUB;
            case ATOMIC_MIN, ATOMIC_FETCH_MIN ->
                isFloat ? AtomicOperation.FMIN : unsigned ? AtomicOperation.UMIN : AtomicOperation.MIN;
            case ATOMIC_MAX, ATOMIC_FETCH_MAX ->
                isFloat ? AtomicOperation.FMAX : unsigned ? AtomicOperation.UMAX : AtomicOperation.MAX;
            case ATOMIC_AND, ATOMIC_FETCH_AND -> AtomicOperation.AND;
            case ATOMIC_OR, ATOMIC_FETCH_OR -> AtomicOperation.OR;
            case ATOMIC_XOR, ATOMIC_FETCH_XOR -> AtomicOperation.XOR;
            default -> AtomicOperation.XCHG;
        };
    }

    private static void count(Operands x, Instruction call, int step) {
        x.set(x.item().memory().update(x.address(0), x.resultWidth() / Byte.SIZE, call.hasUses(), old -> old + step));
        x.mark(false);
    }

    private static void compareExchange(Operands x) {
        int size = x.width(2) / Byte.SIZE;
        Memory memory = x.item().memory();
        long expected = memory.load(x.address(1), size, false).get(0, x.width(2));
        long old = MemoryActions.compareAndSwap(x, x.address(0), expected, 2);
        memory.store(x.address(1), size, old, false);
        x.set(old == expected);
    }

    private static Action other(Instruction call, Overload overload) {
        return switch (overload.builtin()) {
            case BARRIER, WAIT_GROUP_EVENTS -> GroupFunctions.meeting(overload, _ -> {});
            case MEM_FENCE, READ_MEM_FENCE, WRITE_MEM_FENCE, ATOMIC_WORK_ITEM_FENCE, PREFETCH -> Action.NOTHING;
            case ASYNC_WORK_GROUP_COPY, ASYNC_WORK_GROUP_STRIDED_COPY -> copy(call, overload);
            case TO_LOCAL -> Action.whole(x -> x.set(MemorySpaces.isLocal(x.bits(0)) ? x.bits(0) : 0));
            case TO_PRIVATE -> Action.whole(x -> x.set(MemorySpaces.isPrivate(x.bits(0)) ? x.bits(0) : 0));
            case TO_GLOBAL ->
                Action.whole(x ->
                        x.set(MemorySpaces.isLocal(x.bits(0)) || MemorySpaces.isPrivate(x.bits(0)) ? 0 : x.bits(0)));
            case GET_FENCE ->
                Action.whole(x -> x.set(
                        MemorySpaces.isLocal(x.bits(0)) ? MemoryArguments.LOCAL_FENCE : MemoryArguments.GLOBAL_FENCE));
            default -> throw NoModel.operation(call);
        };
    }

    /** The work-items share the copying out, and waiting for it is a barrier. A stride applies to the global side. */
    private static Action copy(Instruction call, Overload overload) {
        if (!(overload.signature().parameter(0) instanceof SourceType.Pointer pointer)) {
            throw NoModel.operation(call);
        }
        int lanes = pointer.pointee() instanceof SourceType.Vector vector
                ? Integer.highestOneBit(2 * vector.length() - 1)
                : 1;
        long size = (long) lanes
                * Objects.requireNonNullElse(pointer.scalar(), SourceType.Scalar.CHAR)
                        .bits()
                / Byte.SIZE;
        boolean strided = overload.builtin() == Builtin.ASYNC_WORK_GROUP_STRIDED_COPY;
        return Action.raw(x -> {
            Memory memory = x.item().memory();
            long stride = strided ? x.defined(3, "a stride") * size : size;
            boolean gathers = MemorySpaces.isLocal(x.address(0));
            for (long index = x.item().index();
                    index < x.defined(2, "a size");
                    index += x.item().group().size().volume()) {
                ValueBytes bytes = memory.load(x.address(1) + index * (gathers ? stride : size), size, false);
                memory.store(x.address(0) + index * (gathers ? size : stride), size, bytes, false);
            }
            x.clear(false);
        });
    }
}
