package dev.wavesmith.run.arithmetic;

/**
 * The three instructions around the Newton-Raphson steps of a correctly rounded division. The first scales the operands
 * out of the ranges where a step would overflow or underflow, the second undoes that, and the third handles the special
 * cases.
 */
public final class DivisionSteps {
    private DivisionSteps() {}

    /** The first result of {@code v_div_scale}: the operand, which is the denominator or the numerator, scaled. */
    public static double scale(FloatFormat format, double operand, double denominator, double numerator) {
        int step = step(format);
        boolean isDenominator = operand == denominator;
        int exponent = 0;
        if (denominator == 0 || numerator == 0) {
            return Double.NaN;
        } else if (isHuge(format, denominator, numerator)) {
            exponent = isDenominator ? step : 0;
        } else if (format.isDenormal(denominator)) {
            exponent = step;
        } else if (format.isDenormal(1 / denominator)) {
            exponent = isDenominator || !isTiny(format, denominator, numerator) ? -step : 0;
        } else if (isTiny(format, denominator, numerator)) {
            exponent = isDenominator ? 0 : step;
        } else if (format.biasedExponent(numerator) <= format.fractionBits() + 1) {
            exponent = step;
        }
        return format.round(Math.scalb(operand, exponent), Rounding.NEAREST_EVEN);
    }

    /** The second result of {@code v_div_scale}: whether only one operand is scaled, which changes the quotient. */
    public static boolean scalesQuotient(FloatFormat format, double denominator, double numerator) {
        return denominator != 0
                && numerator != 0
                && (isHuge(format, denominator, numerator) || isTiny(format, denominator, numerator));
    }

    /** {@code v_div_fmas}: the last step, {@code a * b + quotient}, scaled back before it is rounded. */
    public static double fmas(FloatFormat format, double a, double b, double quotient, boolean scaled) {
        if (!scaled) {
            return format.fma(a, b, quotient, Rounding.NEAREST_EVEN);
        }
        int exponent = Math.abs(quotient) >= 1 ? step(format) : -step(format);
        return format.scaledFma(a, b, quotient, exponent, Rounding.NEAREST_EVEN);
    }

    /** {@code v_div_fixup}: the quotient with its sign, or the result that IEEE 754 demands for these operands. */
    public static double fixup(FloatFormat format, double quotient, double denominator, double numerator) {
        if (!Double.isFinite(denominator) || !Double.isFinite(numerator) || denominator == 0 || numerator == 0) {
            return numerator / denominator;
        }
        double sign = Math.signum(denominator) * Math.signum(numerator);
        if (exponentGap(format, denominator, numerator) < -format.bias() - format.fractionBits()) {
            return Math.copySign(0, sign);
        }
        return Math.copySign(Double.isNaN(quotient) ? Double.POSITIVE_INFINITY : quotient, sign);
    }

    private static int step(FloatFormat format) {
        return format == FloatFormat.DOUBLE ? 128 : 64;
    }

    private static boolean isHuge(FloatFormat format, double denominator, double numerator) {
        return exponentGap(format, denominator, numerator) >= (format == FloatFormat.DOUBLE ? 768 : 96);
    }

    private static boolean isTiny(FloatFormat format, double denominator, double numerator) {
        return Math.abs(numerator / denominator) < format.minimumNormal();
    }

    private static int exponentGap(FloatFormat format, double denominator, double numerator) {
        return format.biasedExponent(numerator) - format.biasedExponent(denominator);
    }
}
