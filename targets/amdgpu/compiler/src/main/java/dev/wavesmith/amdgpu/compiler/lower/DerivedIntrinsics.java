package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Words;
import org.jspecify.annotations.Nullable;

/** Writes the AMDGPU intrinsics that have no instruction of their own, or none for these types, with other ones. */
final class DerivedIntrinsics implements Expansion.OfCalls {
    private static final int FACTOR_BITS = 24;

    /** The message that asks for the time. */
    private static final int GET_REAL_TIME = 131;

    private final Target target;
    private final LdsLayout lds;

    DerivedIntrinsics(Target target, LdsLayout lds) {
        this.target = target;
        this.lds = lds;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_GROUPSTATICSIZE -> b.i32(lds.size(call.function()));
            case AMDGCN_GLOBAL_ATOMIC_CSUB ->
                b.atomicRmw(
                        AtomicOperation.USUB_SAT, call.operand(0), call.operand(1), AtomicOrdering.MONOTONIC, "agent");
            case AMDGCN_DEAD -> b.poison(call.type());
            case AMDGCN_FLAT_ATOMIC_FMIN_NUM, AMDGCN_GLOBAL_ATOMIC_FMIN_NUM ->
                floatAtomic(b, call, AtomicOperation.FMIN);
            case AMDGCN_FLAT_ATOMIC_FMAX_NUM, AMDGCN_GLOBAL_ATOMIC_FMAX_NUM ->
                floatAtomic(b, call, AtomicOperation.FMAX);
            case READCYCLECOUNTER -> GpuOpcode.S_MEMTIME.existsOn(target) ? null : cycles(b);
            case READSTEADYCOUNTER ->
                GpuOpcode.S_SENDMSG_RTN_B64.existsOn(target)
                        ? b.intrinsic(Intrinsic.AMDGCN_S_SENDMSG_RTN, Type.I64, b.i32(GET_REAL_TIME))
                        : null;
            case AMDGCN_RSQ_CLAMP -> clampedReciprocalRoot(b, call);
            case AMDGCN_ICMP -> call.operand(0).type().bits() < Words.BITS ? widerComparison(b, call) : null;
            case AMDGCN_MUL_U24, AMDGCN_MUL_I24 ->
                call.type() == Type.I64 ? b.mul(factor(b, call, 0), factor(b, call, 1)) : null;
            default -> null;
        };
    }

    /** If the low half wraps between the reads, the time at which it did so stands for the present. */
    private Value cycles(Builder b) {
        if (!target.has(Feature.WIDE_CYCLE_COUNTER)) {
            return b.zext(FloatEnvironment.read(b, HardwareField.NARROW_CYCLES), Type.I64);
        }
        Value before = FloatEnvironment.read(b, HardwareField.CYCLES_HIGH);
        Value low = FloatEnvironment.read(b, HardwareField.CYCLES_LOW);
        Value high = FloatEnvironment.read(b, HardwareField.CYCLES_HIGH);
        return Words.assemble(
                b, new Value[] {b.select(b.icmp(Predicate.EQ, before, high), low, b.i32(0)), high}, Type.I64);
    }

    private static Value floatAtomic(Builder b, Instruction call, AtomicOperation operation) {
        return b.atomicRmw(operation, call.operand(0), call.operand(1), AtomicOrdering.MONOTONIC, "agent")
                .setMetadata("amdgpu.no.fine.grained.memory", MetadataNode.tuple());
    }

    private static Value clampedReciprocalRoot(Builder b, Instruction call) {
        Type type = call.type();
        double largest = type == Type.DOUBLE ? Double.MAX_VALUE : Float.MAX_VALUE;
        Value root = b.intrinsic(Intrinsic.AMDGCN_RSQ, type, call.operand(0));
        Value capped = b.intrinsic(Intrinsic.MINNUM, type, root, b.floating(type, largest));
        return b.intrinsic(Intrinsic.MAXNUM, type, capped, b.floating(type, -largest));
    }

    /** Sign extension keeps the unsigned order too. */
    private static @Nullable Value widerComparison(Builder b, Instruction call) {
        if (!call.operand(0).type().isInteger()) {
            return null;
        }
        Value left = b.sext(call.operand(0), Type.I32);
        return b.intrinsic(
                Intrinsic.AMDGCN_ICMP, call.type(), left, b.sext(call.operand(1), Type.I32), call.operand(2));
    }

    private static Value factor(Builder b, Instruction call, int argument) {
        Value low = b.trunc(call.operand(argument), b.types().integer(FACTOR_BITS));
        return b.cast(call.is(Intrinsic.AMDGCN_MUL_I24) ? Opcode.SEXT : Opcode.ZEXT, low, Type.I64);
    }
}
