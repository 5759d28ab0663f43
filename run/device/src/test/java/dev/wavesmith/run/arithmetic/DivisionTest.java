package dev.wavesmith.run.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisionTest {
    /** The sequence that compilers emit, with a reciprocal that is off by as much as hardware's may be. */
    private static double divide(FloatFormat format, double numerator, double denominator) {
        Rounding nearest = Rounding.NEAREST_EVEN;
        double d = DivisionSteps.scale(format, denominator, denominator, numerator);
        double n = DivisionSteps.scale(format, numerator, denominator, numerator);
        double reciprocal = format == FloatFormat.SINGLE ? Approximation.RECIPROCAL.ofFloat((float) d) : 1 / d;
        reciprocal = format.fma(format.fma(-d, reciprocal, 1, nearest), reciprocal, reciprocal, nearest);
        double quotient = format.round(n * reciprocal, nearest);
        quotient = format.fma(format.fma(-d, quotient, n, nearest), reciprocal, quotient, nearest);
        boolean scaled = DivisionSteps.scalesQuotient(format, denominator, numerator);
        double last = DivisionSteps.fmas(format, format.fma(-d, quotient, n, nearest), reciprocal, quotient, scaled);
        return DivisionSteps.fixup(format, last, denominator, numerator);
    }

    @Test
    void theUsualSequenceRoundsCorrectlyOverTheWholeRange() {
        Random random = new Random(1);
        for (FloatFormat format : List.of(FloatFormat.SINGLE, FloatFormat.DOUBLE)) {
            for (int count = 0; count < (format == FloatFormat.SINGLE ? 50_000 : 5_000); count++) {
                double numerator = format.valueOf(random.nextLong());
                double denominator = format.valueOf(random.nextLong());
                double expected = format.round(numerator / denominator, Rounding.NEAREST_EVEN);
                assertEquals(expected, divide(format, numerator, denominator), () -> numerator + " / " + denominator);
            }
        }
    }

    @Test
    void specialOperandsFollowIeee() {
        double[] values = {0, -0.0, 1, -3, Float.MIN_VALUE, Float.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN};
        for (double numerator : values) {
            for (double denominator : values) {
                assertEquals(
                        (float) numerator / (float) denominator, divide(FloatFormat.SINGLE, numerator, denominator));
            }
        }
    }
}
