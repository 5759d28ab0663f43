package dev.wavesmith.spirv.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Spells floating-point constants as llc does: C's {@code %.17g}, and hexadecimal for infinities and NaNs. */
final class FloatText {
    private static final int DIGITS = 17;
    private static final int MIN_PLAIN_EXPONENT = -4;

    private FloatText() {}

    /** Spells a value of a type whose largest finite exponent is {@code maxExponent}. */
    static String of(double value, int maxExponent) {
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        if (!Double.isFinite(value)) {
            return sign + (Double.isNaN(value) ? "0x1.8p+" : "0x1p+") + (maxExponent + 1);
        }
        BigDecimal rounded =
                new BigDecimal(Math.abs(value), new MathContext(DIGITS, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= MIN_PLAIN_EXPONENT && exponent < DIGITS) {
            return sign + rounded.toPlainString();
        }
        String mantissa = rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString();
        int magnitude = Math.abs(exponent);
        return sign + mantissa + (exponent < 0 ? "e-" : "e+") + (magnitude < 10 ? "0" : "") + magnitude;
    }
}
