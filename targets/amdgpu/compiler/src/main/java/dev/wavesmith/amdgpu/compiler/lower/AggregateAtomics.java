package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Makes one atomic for a wave whose lanes all update the same integer, where memory would serve them one by one. The
 * first active lane applies the operands of all, and each lane works out what it would have found in its turn.
 *
 * <p>An operand that differs by lane is reduced in a scalar loop first. That is done only in global memory, and only if
 * nothing uses the old values.
 */
public record AggregateAtomics(Target target) implements FunctionPass {
    /** How far an address or an operand is followed to show that it is the same in all lanes. */
    private static final int DEPTH = 6;

    @Override
    public void run(Function function) {
        // In a pixel shader the first active lane may be a helper, which writes nothing.
        if (function.callingConvention() == CallingConvention.AMDGPU_PS) {
            return;
        }
        for (Instruction atomic : function.instructions(Opcode.ATOMICRMW)) {
            Intrinsic reduction = reductionOf(atomic.atomicOperation());
            int space = atomic.pointer().type().addressSpace();
            boolean isSuitable = (atomic.type() == Type.I32 || atomic.type() == Type.I64)
                    && !atomic.isVolatile()
                    && (space == AmdgpuSpace.GLOBAL || space == AmdgpuSpace.LDS);
            if (reduction != null && isSuitable && isUniform(atomic.pointer(), DEPTH)) {
                if (isUniform(atomic.operand(1), DEPTH)) {
                    aggregate(atomic, null);
                } else if (!atomic.hasUses() && space == AmdgpuSpace.GLOBAL) {
                    aggregate(atomic, reduction);
                }
            }
        }
    }

    private static @Nullable Intrinsic reductionOf(AtomicOperation operation) {
        return switch (operation) {
            case ADD, SUB -> Intrinsic.AMDGCN_WAVE_REDUCE_ADD;
            case AND -> Intrinsic.AMDGCN_WAVE_REDUCE_AND;
            case OR -> Intrinsic.AMDGCN_WAVE_REDUCE_OR;
            case XOR -> Intrinsic.AMDGCN_WAVE_REDUCE_XOR;
            case MAX -> Intrinsic.AMDGCN_WAVE_REDUCE_MAX;
            case MIN -> Intrinsic.AMDGCN_WAVE_REDUCE_MIN;
            case UMAX -> Intrinsic.AMDGCN_WAVE_REDUCE_UMAX;
            case UMIN -> Intrinsic.AMDGCN_WAVE_REDUCE_UMIN;
            default -> null;
        };
    }

    /** Control flow is not yet in the shape that divergence analysis needs, so this goes through no phi. */
    private static boolean isUniform(Value value, int depth) {
        if (!(value instanceof Instruction instruction)) {
            return !(value instanceof Argument argument)
                    || argument.function().isKernel()
                    || argument.attributes().has(Marker.INREG);
        }
        boolean followsOperands = switch (instruction.opcode()) {
            case PHI, ALLOCA, ATOMICRMW, CMPXCHG, VA_ARG -> false;
            case LOAD -> AmdgpuSpace.isConstant(instruction.pointer().type().addressSpace());
            case CALL ->
                instruction.intrinsic().isSpeculatable()
                        && !instruction.intrinsic().isSourceOfDivergence();
            default -> true;
        };
        for (int index = 0; followsOperands && index < instruction.operandCount(); index++) {
            followsOperands = depth > 0 && isUniform(instruction.operand(index), depth - 1);
        }
        return followsOperands;
    }

    private void aggregate(Instruction atomic, @Nullable Intrinsic reduction) {
        Builder b = Builder.before(atomic);
        Type type = atomic.type();
        Value operand = atomic.operand(1);
        Value active = b.intrinsic(Intrinsic.AMDGCN_BALLOT, target.isWave32() ? Type.I32 : Type.I64, b.bool(true));
        Value turn = b.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Type.I32, b.zextOrTrunc(active, Type.I32), b.i32(0));
        if (!target.isWave32()) {
            turn = b.intrinsic(
                    Intrinsic.AMDGCN_MBCNT_HI, Type.I32, b.trunc(b.lshr(active, Integer.SIZE), Type.I32), turn);
        }
        Value lanes = b.zextOrTrunc(b.intrinsic(Intrinsic.CTPOP, active.type(), active), type);
        Instruction single = atomic.copy();
        single.setOperand(
                1, reduction != null ? b.intrinsic(reduction, type, operand, b.i32(0)) : repeated(b, atomic, lanes));
        Value isFirst = b.icmp(Predicate.EQ, turn, 0);
        if (atomic.hasUses()) {
            Value found = Flow.valueIf(b, atomic, isFirst, "atomic.first", b.zero(type), () -> b.insert(single));
            Value old = b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, type, found);
            Value updated = applied(b, atomic.atomicOperation(), old, repeated(b, atomic, b.zextOrTrunc(turn, type)));
            atomic.replaceAllUsesWith(
                    isIdempotent(atomic.atomicOperation()) ? b.select(isFirst, old, updated) : updated);
        } else {
            Flow.ifThen(b, atomic, isFirst, "atomic.first");
            b.insert(single);
        }
        atomic.erase();
    }

    private static boolean isIdempotent(AtomicOperation operation) {
        return operation != AtomicOperation.ADD && operation != AtomicOperation.SUB && operation != AtomicOperation.XOR;
    }

    /** The one operand that does what the atomic's own does so many times. */
    private static Value repeated(Builder b, Instruction atomic, Value times) {
        Value operand = atomic.operand(1);
        return isIdempotent(atomic.atomicOperation())
                ? operand
                : b.mul(operand, atomic.atomicOperation() == AtomicOperation.XOR ? b.and(times, 1) : times);
    }

    private static Value applied(Builder b, AtomicOperation operation, Value old, Value operand) {
        return switch (operation) {
            case ADD -> b.add(old, operand);
            case SUB -> b.sub(old, operand);
            case AND -> b.and(old, operand);
            case OR -> b.or(old, operand);
            case XOR -> b.xor(old, operand);
            case MAX -> b.intrinsic(Intrinsic.SMAX, old.type(), old, operand);
            case MIN -> b.intrinsic(Intrinsic.SMIN, old.type(), old, operand);
            case UMAX -> b.intrinsic(Intrinsic.UMAX, old.type(), old, operand);
            default -> b.intrinsic(Intrinsic.UMIN, old.type(), old, operand);
        };
    }
}
