package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** The bodies of the {@link CompoundIntrinsic}s that work on each lane by itself. */
final class CompoundArithmetic {
    private CompoundArithmetic() {}

    /** In twice the width, where nothing overflows. The result is rounded down, as LLVM's back ends do. */
    static @Nullable Value fixedPoint(Builder b, Instruction call) {
        String name = call.callee().name();
        boolean isSigned = name.startsWith("llvm.s");
        Type type = call.type();
        int bits = type.scalar().bits();
        int scale = CompoundIntrinsic.constant(call, 2);
        if (scale < 0 || scale > (isSigned ? bits - 1 : bits)) {
            return null;
        }
        Type wide = type.withScalar(b.types().integer(2 * bits));
        Opcode extension = isSigned ? Opcode.SEXT : Opcode.ZEXT;
        Value x = b.cast(extension, call.operand(0), wide);
        Value y = b.cast(extension, call.operand(1), wide);
        Value exact;
        if (name.contains("mul.fix")) {
            exact = isSigned ? b.ashr(b.mul(x, y), scale) : b.lshr(b.mul(x, y), scale);
        } else {
            exact = isSigned ? quotientRoundedDown(b, b.shl(x, scale), y) : b.udiv(b.shl(x, scale), y);
        }
        if (!name.contains(".fix.sat")) {
            return b.trunc(exact, type);
        }
        if (!isSigned) {
            return b.trunc(
                    b.intrinsic(Intrinsic.UMIN, wide, exact, Scalars.constant(b, wide, Scalars.mask(bits))), type);
        }
        Value highest = Scalars.constant(b, wide, Scalars.mask(bits - 1));
        Value capped = b.intrinsic(Intrinsic.SMIN, wide, exact, highest);
        return b.trunc(b.intrinsic(Intrinsic.SMAX, wide, capped, b.not(highest)), type);
    }

    private static Value quotientRoundedDown(Builder b, Value dividend, Value divisor) {
        Value quotient = b.sdiv(dividend, divisor);
        Value isInexact = b.icmp(Predicate.NE, b.mul(quotient, divisor), dividend);
        Value isNegative = b.icmp(Predicate.SLT, b.xor(dividend, divisor), 0);
        return b.sub(quotient, b.zext(b.and(isInexact, isNegative), quotient.type()));
    }

    static Value carrylessProduct(Builder b, Instruction call) {
        Type type = call.type();
        Value product = b.zero(type);
        for (int bit = 0; bit < type.scalar().bits(); bit++) {
            Value isSet = b.trunc(Scalars.lshr(b, call.operand(1), bit), type.withScalar(Type.I1));
            product = b.xor(product, b.select(isSet, Scalars.shl(b, call.operand(0), bit), b.zero(type)));
        }
        return product;
    }

    /** Whole and quarter turns are taken off exactly, which leaves an angle of at most an eighth of a turn. */
    static @Nullable Value sineAndCosineOfHalfTurns(Builder b, Instruction call) {
        Type given = call.operand(0).type();
        if (call.type() != b.types().struct(given, given)) {
            return null;
        }
        Type type = given.scalar().bits() < Float.SIZE ? given.withScalar(Type.FLOAT) : given;
        Value x = b.fpext(call.operand(0), type);
        Value half = b.floating(type, 0.5);
        Value turns = b.intrinsic(Intrinsic.RINT, type, b.fmul(x, half));
        Value withinTurn = b.fsub(x, b.fadd(turns, turns));
        Value quarters = b.intrinsic(Intrinsic.RINT, type, b.fadd(withinTurn, withinTurn));
        Value angle = b.fmul(b.fsub(withinTurn, b.fmul(quarters, half)), b.floating(type, Math.PI));
        Value sine = b.intrinsic(Intrinsic.SIN, type, angle);
        Value cosine = b.intrinsic(Intrinsic.COS, type, angle);
        Value quadrant = b.freeze(b.fptosi(quarters, type.withScalar(Type.I32)));
        Value sinpi = sineInQuadrant(b, quadrant, sine, cosine);
        Value cospi = sineInQuadrant(b, b.add(quadrant, 1), sine, cosine);
        Value zero = b.zero(type);
        sinpi = b.select(b.fcmp(Predicate.FOEQ, sinpi, zero), b.intrinsic(Intrinsic.COPYSIGN, type, zero, x), sinpi);
        cospi = b.select(b.fcmp(Predicate.FOEQ, cospi, zero), zero, cospi);
        return Scalars.pair(b, call.type(), b.fptrunc(sinpi, given), b.fptrunc(cospi, given));
    }

    private static Value sineInQuadrant(Builder b, Value quadrant, Value sine, Value cosine) {
        Value magnitude = b.select(b.icmp(Predicate.EQ, b.and(quadrant, 1), 0), sine, cosine);
        return b.select(b.icmp(Predicate.EQ, b.and(quadrant, 2), 0), magnitude, b.fneg(magnitude));
    }
}
