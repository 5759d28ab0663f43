package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.WorkItem;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;

/** The {@code llvm.amdgcn} intrinsics that work-items take part in together. What an inactive lane holds is undefined. */
public final class CrossLaneActions {
    private static final int QUAD_SWIZZLE = 0x8000;
    private static final int SWIZZLE_FIELD_BITS = 5;
    private static final int SWIZZLE_GROUP = 1 << SWIZZLE_FIELD_BITS;

    private CrossLaneActions() {}

    static Action of(Instruction call, int waveSize) {
        return switch (call.intrinsic()) {
            case AMDGCN_S_BARRIER, AMDGCN_S_BARRIER_WAIT ->
                Action.raw(x -> x.item().meetGroup(_ -> {}));
            case AMDGCN_S_BARRIER_SIGNAL,
                    AMDGCN_WAVE_BARRIER,
                    AMDGCN_SCHED_BARRIER,
                    AMDGCN_SCHED_GROUP_BARRIER,
                    AMDGCN_IGLP_OPT -> Action.NOTHING;
            case AMDGCN_INVERSE_BALLOT ->
                Action.whole(x -> x.set(x.bits(0) >>> x.item().lane()));
            case AMDGCN_WRITELANE -> Action.raw(x -> x.copyFrom(x, x.item().lane() == laneOperand(x, 1) ? 0 : 2));
            default -> {
                WorkItem.Collective exchange = exchange(call, waveSize);
                yield Action.raw(x -> x.item().meetSubGroup(exchange));
            }
        };
    }

    private static WorkItem.Collective exchange(Instruction call, int waveSize) {
        return switch (call.intrinsic()) {
            case AMDGCN_READFIRSTLANE -> members -> members.forEach(x -> x.copyFrom(members.getFirst(), 0));
            case AMDGCN_READLANE -> gather(0, x -> laneOperand(x, 1));
            case AMDGCN_DS_BPERMUTE ->
                gather(
                        1,
                        x -> (x.defined(0, "a lane number") / Integer.BYTES)
                                % x.item().run().subGroupSize());
            case AMDGCN_DS_SWIZZLE -> gather(0, CrossLaneActions::swizzle);
            case AMDGCN_BALLOT -> ballot(x -> x.bits(0));
            case AMDGCN_ICMP, AMDGCN_FCMP -> ballot(x -> compare(x) ? 1 : 0);
            case AMDGCN_WAVE_REDUCE_UMIN -> reduce(false, BigInteger::min);
            case AMDGCN_WAVE_REDUCE_UMAX -> reduce(false, BigInteger::max);
            case AMDGCN_WAVE_REDUCE_MIN -> reduce(true, BigInteger::min);
            case AMDGCN_WAVE_REDUCE_MAX -> reduce(true, BigInteger::max);
            case AMDGCN_WAVE_REDUCE_ADD -> reduce(false, BigInteger::add);
            case AMDGCN_WAVE_REDUCE_AND -> reduce(false, BigInteger::and);
            case AMDGCN_WAVE_REDUCE_OR -> reduce(false, BigInteger::or);
            case AMDGCN_WAVE_REDUCE_XOR -> reduce(false, BigInteger::xor);
            case AMDGCN_MFMA, AMDGCN_WMMA -> MatrixIntrinsics.of(call, waveSize);
            default -> {
                if (LanePatternActions.of(call) instanceof WorkItem.Collective pattern) {
                    yield pattern;
                }
                throw NoModel.operation(call);
            }
        };
    }

    private static long laneOperand(Operands x, int index) {
        return x.defined(index, "a lane number") % x.item().run().subGroupSize();
    }

    /** Each member takes an operand of the lane that {@code source} names for it. */
    public static WorkItem.Collective gather(int operand, ToLongFunction<Operands> source) {
        return members -> {
            Map<Long, Operands> byLane = new HashMap<>();
            members.forEach(x -> byLane.put((long) x.item().lane(), x));
            for (Operands x : members) {
                Operands from = byLane.get(source.applyAsLong(x));
                if (from == null) {
                    x.clear(true);
                } else {
                    x.copyFrom(from, operand);
                }
            }
        };
    }

    private static WorkItem.Collective ballot(ToLongFunction<Operands> vote) {
        return members -> {
            long mask = 0;
            for (Operands x : members) {
                mask |= vote.applyAsLong(x) << x.item().lane();
            }
            share(members, BigInteger.valueOf(mask));
        };
    }

    private static WorkItem.Collective reduce(boolean signed, BinaryOperator<BigInteger> function) {
        return members -> share(
                members,
                members.stream().map(x -> x.big(0, signed)).reduce(function).orElseThrow());
    }

    /** Gives all members one result, which is undefined if the first operand of any of them is. */
    public static void share(List<Operands> members, BigInteger value) {
        boolean undefined = members.stream().anyMatch(x -> x.isUndefined(0));
        for (Operands x : members) {
            x.set(value);
            x.mark(undefined);
        }
    }

    private static boolean compare(Operands x) {
        Predicate predicate = Predicate.ofCode(x.bits(2));
        if (predicate == null || predicate.isFloat() != x.register(0).type().isFloat()) {
            throw new Fault(Fault.Kind.TRAP, "there is no comparison with the number " + x.bits(2));
        }
        if (predicate.isFloat()) {
            return predicate.holdsFor(x.number(0), x.number(1));
        }
        return predicate.holdsFor(x.big(0, predicate.isSigned()).compareTo(x.big(1, predicate.isSigned())));
    }

    private static long swizzle(Operands x) {
        int pattern = (int) x.bits(1);
        int lane = x.item().lane();
        if ((pattern & ~0xFF) == QUAD_SWIZZLE) {
            return (lane & ~3) | (pattern >> (2 * (lane & 3)) & 3);
        }
        if (pattern >= QUAD_SWIZZLE) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no model of this swizzle");
        }
        int source = ((lane & pattern) | pattern >> SWIZZLE_FIELD_BITS) ^ pattern >> (2 * SWIZZLE_FIELD_BITS);
        return (lane & -SWIZZLE_GROUP) | (source & (SWIZZLE_GROUP - 1));
    }
}
