package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines a value over the active lanes in a scalar loop, and so gives a dynamic alloca one size for the wave. */
final class WaveReductions implements Expansion {
    private final Type laneMask;
    /** Where a wave of 64 runs as two of 32, the permutes of LDS stay within each half. */
    private final boolean permutesWholeWave;

    WaveReductions(Target target) {
        laneMask = target.isWave32() ? Type.I32 : Type.I64;
        permutesWholeWave = target.has(Feature.LDS_PERMUTE) && (target.isWave32() || !target.has(Feature.WAVE32));
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode == Opcode.ALLOCA;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (instruction.is(Opcode.ALLOCA)) {
            return withUniformSize(b, instruction);
        }
        Type type = instruction.type();
        return switch (instruction.intrinsic()) {
            case AMDGCN_WAVE_REDUCE_ADD -> reduce(b, instruction, b.zero(type), b::add);
            case AMDGCN_WAVE_REDUCE_SUB -> reduce(b, instruction, b.zero(type), b::sub);
            case AMDGCN_WAVE_REDUCE_OR -> reduce(b, instruction, b.zero(type), b::or);
            case AMDGCN_WAVE_REDUCE_XOR -> reduce(b, instruction, b.zero(type), b::xor);
            case AMDGCN_WAVE_REDUCE_AND -> reduce(b, instruction, b.constant(type, -1), b::and);
            case AMDGCN_WAVE_REDUCE_UMAX -> reduce(b, instruction, b.zero(type), Intrinsic.UMAX);
            case AMDGCN_WAVE_REDUCE_UMIN -> reduce(b, instruction, b.constant(type, -1), Intrinsic.UMIN);
            case AMDGCN_WAVE_REDUCE_MAX -> reduce(b, instruction, Scalars.signBit(b, type), Intrinsic.SMAX);
            case AMDGCN_WAVE_REDUCE_MIN -> reduce(b, instruction, Scalars.signedMaximum(b, type), Intrinsic.SMIN);
            case AMDGCN_WAVE_REDUCE_FADD -> reduce(b, instruction, b.floating(type, -0.0), b::fadd);
            case AMDGCN_WAVE_REDUCE_FSUB -> reduce(b, instruction, b.zero(type), b::fsub);
            case AMDGCN_WAVE_REDUCE_FMIN -> reduce(b, instruction, b.floating(type, Double.NaN), Intrinsic.MINNUM);
            case AMDGCN_WAVE_REDUCE_FMAX -> reduce(b, instruction, b.floating(type, Double.NaN), Intrinsic.MAXNUM);
            case AMDGCN_WAVE_SHUFFLE ->
                type == Type.I32 ? shuffle(b, instruction) : type == Type.FLOAT ? shuffleBits(b, instruction) : null;
            default -> null;
        };
    }

    private static Value shuffleBits(Builder b, Instruction call) {
        Value bits = b.bitcast(call.operand(0), Type.I32);
        return b.bitcast(b.intrinsic(Intrinsic.AMDGCN_WAVE_SHUFFLE, Type.I32, bits, call.operand(1)), call.type());
    }

    /** Each lane takes the value of the lane that it names. */
    private Value shuffle(Builder b, Instruction call) {
        Value value = call.operand(0);
        if (permutesWholeWave) {
            return b.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, Type.I32, b.mul(call.operand(1), Integer.BYTES), value);
        }
        Value wanted = b.and(call.operand(1), laneMask.bits() - 1);
        return overLanes(
                b,
                call,
                b.zero(Type.I32),
                (partial, lane) -> b.select(
                        b.icmp(Predicate.EQ, wanted, lane),
                        b.intrinsic(Intrinsic.AMDGCN_READLANE, Type.I32, value, lane),
                        partial));
    }

    private static @Nullable Value withUniformSize(Builder b, Instruction alloca) {
        Value count = alloca.operand(0);
        if (count instanceof Constant || count.is(Intrinsic.AMDGCN_READFIRSTLANE)) {
            return null;
        }
        Value largest =
                b.intrinsic(Intrinsic.AMDGCN_WAVE_REDUCE_UMAX, Type.I32, b.zextOrTrunc(count, Type.I32), b.i32(0));
        return b.insert(alloca.copy(alloca.type(), b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, Type.I32, largest)));
    }

    private Value reduce(Builder b, Instruction call, Value identity, Intrinsic step) {
        return reduce(b, call, identity, (left, right) -> b.intrinsic(step, call.type(), left, right));
    }

    private Value reduce(Builder b, Instruction call, Value identity, BinaryOperator<Value> step) {
        return overLanes(
                b,
                call,
                identity,
                (partial, lane) -> step.apply(
                        partial, b.intrinsic(Intrinsic.AMDGCN_READLANE, call.type(), call.operand(0), lane)));
    }

    /** A step takes the result so far and the number of an active lane. */
    private Value overLanes(Builder b, Instruction call, Value identity, BinaryOperator<Value> step) {
        Value active = b.intrinsic(Intrinsic.AMDGCN_BALLOT, laneMask, b.bool(true));
        Flow.Repeat loop = Flow.repeat(b, call, "reduce");
        Instruction lanesLeft = loop.variable(active);
        Instruction partial = loop.variable(identity);
        Value lane = b.trunc(b.intrinsic(Intrinsic.CTTZ, laneMask, lanesLeft, b.bool(true)), Type.I32);
        Value result = step.apply(partial, lane);
        Value rest = b.and(lanesLeft, b.add(lanesLeft, -1));
        loop.assign(lanesLeft, rest);
        loop.assign(partial, result);
        loop.repeatWhile(b.icmp(Predicate.NE, rest, 0));
        return result;
    }
}
