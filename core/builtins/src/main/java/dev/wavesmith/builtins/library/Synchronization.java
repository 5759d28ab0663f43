package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.List;

/** Barriers, fences and atomics, as LLVM's instructions, and the copies that a work-group makes together. */
final class Synchronization {
    private Synchronization() {}

    static void fenceOrBarrier(Call call) {
        Code code = call.code();
        String group = code.primitives.syncScope(MemoryArguments.WORK_GROUP);
        switch (call.builtin()) {
            case BARRIER -> {
                int ownScope = call.overload().group() == Overload.Group.WORK_GROUP
                        ? MemoryArguments.WORK_GROUP
                        : MemoryArguments.SUB_GROUP;
                barrier(
                        code,
                        call.overload().group(),
                        call.argumentCount() == 1 ? ownScope : call.option(1, MemoryArguments.ALL_DEVICES));
            }
            case READ_MEM_FENCE -> code.b.fence(AtomicOrdering.ACQUIRE, group);
            case WRITE_MEM_FENCE -> code.b.fence(AtomicOrdering.RELEASE, group);
            case MEM_FENCE -> code.b.fence(AtomicOrdering.ACQ_REL, group);
            default -> {
                if (ordering(call, 1) != AtomicOrdering.MONOTONIC) {
                    code.b.fence(ordering(call, 1), scope(call, 2));
                }
            }
        }
    }

    static void barrier(Code code) {
        barrier(code, Overload.Group.WORK_GROUP, MemoryArguments.WORK_GROUP);
    }

    private static void barrier(Code code, Overload.Group group, int scope) {
        code.b.fence(AtomicOrdering.RELEASE, code.primitives.syncScope(scope));
        code.primitives.barrier(code.b, group);
        code.b.fence(AtomicOrdering.ACQUIRE, code.primitives.syncScope(scope));
    }

    static Value legacyAtomic(Call call) {
        Builder b = call.code().b;
        Value pointer = call.argument(0).value();
        Value operand = call.argumentCount() == 1
                ? b.constant(call.type(), 1)
                : call.argument(1).value();
        String scope = call.code().primitives.syncScope(MemoryArguments.DEVICE);
        if (call.builtin() == Builtin.ATOMIC_CMPXCHG) {
            return b.extractValue(
                    b.cmpxchg(
                            pointer,
                            operand,
                            call.argument(2).value(),
                            AtomicOrdering.MONOTONIC,
                            AtomicOrdering.MONOTONIC,
                            scope),
                    0);
        }
        return call.code()
                .primitives
                .annotate(b.atomicRmw(operation(call), pointer, operand, AtomicOrdering.MONOTONIC, scope));
    }

    static Value atomic(Call call) {
        Builder b = call.code().b;
        Value pointer = call.argument(0).value();
        return switch (call.builtin()) {
            case ATOMIC_INIT -> b.store(call.argument(1).value(), pointer);
            case ATOMIC_LOAD ->
                b.load(call.type(), pointer).setAtomic(withoutRelease(ordering(call, 1)), scope(call, 2));
            case ATOMIC_STORE ->
                b.store(call.argument(1).value(), pointer).setAtomic(withoutAcquire(ordering(call, 2)), scope(call, 3));
            case ATOMIC_FLAG_CLEAR ->
                b.store(b.i32(0), pointer).setAtomic(withoutAcquire(ordering(call, 1)), scope(call, 2));
            case ATOMIC_FLAG_TEST_AND_SET ->
                b.zext(
                        b.icmp(
                                Predicate.NE,
                                b.atomicRmw(AtomicOperation.XCHG, pointer, b.i32(1), ordering(call, 1), scope(call, 2)),
                                0),
                        call.type());
            case ATOMIC_COMPARE_EXCHANGE_STRONG, ATOMIC_COMPARE_EXCHANGE_WEAK -> compareAndExchange(call);
            default ->
                call.code()
                        .primitives
                        .annotate(b.atomicRmw(
                                operation(call), pointer, call.argument(1).value(), ordering(call, 2), scope(call, 3)));
        };
    }

    private static Value compareAndExchange(Call call) {
        Builder b = call.code().b;
        Value expectedAt = call.argument(1).value();
        Value desired = call.argument(2).bits().value();
        Instruction outcome = b.cmpxchg(
                call.argument(0).value(),
                b.load(desired.type(), expectedAt),
                desired,
                ordering(call, 3),
                withoutRelease(ordering(call, 4)),
                scope(call, 5));
        Term succeeded = call.code().term(b.extractValue(outcome, 1));
        call.code().onlyWhen(succeeded.not(), () -> b.store(b.extractValue(outcome, 0), expectedAt));
        return b.zext(succeeded.value(), call.type());
    }

    private static AtomicOperation operation(Call call) {
        boolean isFloat = call.type().isFloat();
        boolean unsigned = call.overload().isUnsigned(1);
        return switch (call.builtin()) {
            case ATOMIC_ADD, ATOMIC_INC, ATOMIC_FETCH_ADD -> isFloat ? AtomicOperation.FADD : AtomicOperation.ADD;
            case ATOMIC_SUB, ATOMIC_DEC, ATOMIC_FETCH_SUB -> isFloat ? AtomicOperation.FSUB : AtomicOperation.SUB;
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

    private static AtomicOrdering ordering(Call call, int argument) {
        return switch (call.option(argument, MemoryArguments.SEQUENTIALLY_CONSISTENT)) {
            case MemoryArguments.RELAXED -> AtomicOrdering.MONOTONIC;
            case MemoryArguments.ACQUIRE -> AtomicOrdering.ACQUIRE;
            case MemoryArguments.RELEASE -> AtomicOrdering.RELEASE;
            case MemoryArguments.ACQUIRE_RELEASE -> AtomicOrdering.ACQ_REL;
            default -> AtomicOrdering.SEQ_CST;
        };
    }

    private static AtomicOrdering withoutRelease(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.SEQ_CST
                ? ordering
                : ordering.acquires() ? AtomicOrdering.ACQUIRE : AtomicOrdering.MONOTONIC;
    }

    private static AtomicOrdering withoutAcquire(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.SEQ_CST
                ? ordering
                : ordering.releases() ? AtomicOrdering.RELEASE : AtomicOrdering.MONOTONIC;
    }

    private static String scope(Call call, int argument) {
        return call.code()
                .primitives
                .syncScope(
                        argument < call.argumentCount()
                                ? call.option(argument, MemoryArguments.ALL_DEVICES)
                                : MemoryArguments.DEVICE);
    }

    /** The copy is made at once, so waiting for it is a barrier. Returns the event that was passed in. */
    static Value asynchronous(Call call) {
        Code code = call.code();
        if (call.builtin() == Builtin.WAIT_GROUP_EVENTS) {
            barrier(code);
        } else if (call.builtin() != Builtin.PREFETCH) {
            Type element = copiedType(call);
            Term count = call.argument(2);
            Term stride = call.builtin() == Builtin.ASYNC_WORK_GROUP_COPY ? count.of(1) : call.argument(3);
            boolean gathers = call.argument(0).type().addressSpace() == SpirSpace.LOCAL;
            WorkItems items = new WorkItems(code);
            code.repeat(
                    List.of(items.localIndex().resized(count.type(), true)),
                    state -> state.getFirst().below(count),
                    state -> {
                        Term i = state.getFirst();
                        Value data = code.b.load(
                                element,
                                code.b.gep(element, call.argument(1).value(), (gathers ? i.times(stride) : i).value()));
                        code.b.store(
                                data,
                                code.b.gep(element, call.argument(0).value(), (gathers ? i : i.times(stride)).value()));
                        return List.of(i.plus(items.groupSize().resized(count.type(), true)));
                    });
        }
        return call.argument(call.argumentCount() - 1).value();
    }

    private static Type copiedType(Call call) {
        if (!(call.overload().signature().parameter(0) instanceof SourceType.Pointer pointer)
                || !(pointer.scalar() instanceof SourceType.Scalar scalar)
                || scalar.bits() < Byte.SIZE) {
            throw call.instruction().error("an asynchronous copy takes pointers to scalars or vectors");
        }
        Types types = call.code().b.types();
        int lanes = pointer.pointee() instanceof SourceType.Vector vector ? vector.length() : 1;
        // OpenCL copies a vector of three as one of four.
        return types.scalarOrVector(types.integer(scalar.bits()), lanes == 3 ? 4 : lanes);
    }
}
