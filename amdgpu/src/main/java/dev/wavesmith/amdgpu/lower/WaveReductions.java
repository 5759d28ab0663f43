package dev.wavesmith.amdgpu.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.isa.Target;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines a value over the active lanes in a scalar loop, and so gives a dynamic alloca one size for the wave. */
final class WaveReductions implements Expansion {
    private final Type laneMask;

    WaveReductions(Target target) {
        laneMask = target.isWave32() ? Type.I32 : Type.I64;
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
            default -> null;
        };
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
        Value active = b.intrinsic(Intrinsic.AMDGCN_BALLOT, laneMask, b.bool(true));
        Flow.Repeat loop = Flow.repeat(b, call, "reduce");
        Instruction lanesLeft = loop.variable(active);
        Instruction partial = loop.variable(identity);
        Value lane = b.trunc(b.intrinsic(Intrinsic.CTTZ, laneMask, lanesLeft, b.bool(true)), Type.I32);
        Value result = step.apply(partial, b.intrinsic(Intrinsic.AMDGCN_READLANE, call.type(), call.operand(0), lane));
        Value rest = b.and(lanesLeft, b.add(lanesLeft, -1));
        loop.assign(lanesLeft, rest);
        loop.assign(partial, result);
        loop.repeatWhile(b.icmp(Predicate.NE, rest, 0));
        return result;
    }
}
