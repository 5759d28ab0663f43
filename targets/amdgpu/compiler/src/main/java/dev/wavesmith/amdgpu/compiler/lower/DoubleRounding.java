package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Rounds a {@code double} to an integer on gfx6, which has no instruction for that. */
final class DoubleRounding {
    private static final int FRACTION_BITS = 52;
    private static final int EXPONENT_MASK = 0x7ff;
    private static final int BIAS = 1023;

    /** From here on every double is an integer. */
    private static final double FIRST_WITHOUT_FRACTION = 0x1p52;

    private DoubleRounding() {}

    /** Null for an intrinsic that does not round. */
    static @Nullable Value of(FloatCode code, Value x) {
        return switch (code.original.intrinsic()) {
            case TRUNC -> truncate(code, x);
            case FLOOR -> awayIf(code, x, Predicate.FOLT, -1);
            case CEIL -> awayIf(code, x, Predicate.FOGT, 1);
            case RINT, NEARBYINT, ROUNDEVEN -> toNearest(code, x);
            default -> null;
        };
    }

    private static Value truncate(FloatCode code, Value x) {
        Builder b = code.b;
        Value bits = b.bitcast(x, Type.I64);
        Value exponent = b.add(b.and(b.trunc(b.lshr(bits, FRACTION_BITS), Type.I32), EXPONENT_MASK), -BIAS);
        Value shift = b.intrinsic(Intrinsic.SMIN, Type.I32, exponent, b.i32(FRACTION_BITS));
        Value fraction = b.lshr(b.i64((1L << FRACTION_BITS) - 1), b.zext(shift, Type.I64));
        Value kept = b.select(b.icmp(Predicate.SLT, exponent, 0), b.i64(Long.MIN_VALUE), b.not(fraction));
        return b.bitcast(b.and(bits, kept), Type.DOUBLE);
    }

    private static Value awayIf(FloatCode code, Value x, Predicate beyond, int step) {
        Value whole = truncate(code, x);
        return code.b.select(code.b.fcmp(beyond, x, whole), code.b.fadd(whole, code.constant(step)), whole);
    }

    /** Adding a large number leaves no bits for a fraction, so the addition rounds. */
    private static Value toNearest(FloatCode code, Value x) {
        Builder b = code.b;
        Value large = code.constant(FIRST_WITHOUT_FRACTION);
        Value rounded = code.call(Intrinsic.COPYSIGN, b.fsub(b.fadd(code.abs(x), large), large), x);
        return b.select(b.fcmp(Predicate.FOLT, code.abs(x), large), rounded, x);
    }
}
