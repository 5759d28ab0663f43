package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Type;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/**
 * Approximates a smooth function on an interval. The coefficients are not written down but found once, by
 * Chebyshev interpolation, which comes close to the best polynomial of its degree. So one formula serves every precision.
 */
final class Polynomial {
    /** Twice the degree that any function here needs in {@code double}, so that the higher terms do not fold into the lower. */
    private static final int NODES = 48;

    /** On its interval, every series here has converged in {@code double} by then. */
    private static final int SERIES_TERMS = 40;

    // The coefficients of the powers, from the lowest.
    private final double[] ofFloat;
    private final double[] ofDouble;

    /**
     * @param weight the most by which the formula around the function multiplies an error, relative to its result; that error
     *     stays near a quarter of an ulp
     */
    Polynomial(double low, double high, double weight, DoubleUnaryOperator function) {
        // Only the differences from the middle are transformed, so that the sums lose less.
        double middle = function.applyAsDouble((low + high) / 2);
        double[] samples = new double[NODES];
        for (int node = 0; node < NODES; node++) {
            samples[node] = function.applyAsDouble((low + high) / 2 + (high - low) / 2 * cosine(1, node)) - middle;
        }
        ofFloat = inPowers(chebyshev(middle, samples, Math.scalb(0.25 / weight, -Float.PRECISION)), low, high);
        ofDouble = inPowers(chebyshev(middle, samples, Math.scalb(0.25 / weight, -Double.PRECISION)), low, high);
    }

    /** Approximates a power series, given its coefficients. */
    static Polynomial ofSeries(double low, double high, double weight, IntToDoubleFunction coefficient) {
        double[] series = new double[SERIES_TERMS + 1];
        Arrays.setAll(series, coefficient);
        return new Polynomial(low, high, weight, at -> {
            double sum = 0;
            for (int k = SERIES_TERMS; k >= 0; k--) {
                sum = Math.fma(sum, at, series[k]);
            }
            return sum;
        });
    }

    /** The value at a {@code float} or a {@code double}. */
    Term at(Term x) {
        double[] powers = x.type() == Type.FLOAT ? ofFloat : ofDouble;
        Term sum = x.of(powers[powers.length - 1]);
        for (int k = powers.length - 2; k >= 0; k--) {
            sum = sum.fma(x, x.of(powers[k]));
        }
        return sum;
    }

    static double factorial(int n) {
        double product = 1;
        for (int i = 2; i <= n; i++) {
            product *= i;
        }
        return product;
    }

    /** -1 to the power of {@code k}. */
    static double alternating(int k) {
        return k % 2 == 0 ? 1 : -1;
    }

    /** The coefficients of the Chebyshev polynomials, until two in a row are negligible. */
    private static double[] chebyshev(double middle, double[] samples, double tolerance) {
        double[] coefficients = new double[NODES];
        int count = 0;
        while (count < NODES
                && (count < 3 || Math.abs(coefficients[count - 1]) + Math.abs(coefficients[count - 2]) > tolerance)) {
            for (int node = 0; node < NODES; node++) {
                coefficients[count] += samples[node] * cosine(count, node);
            }
            coefficients[count] *= (count == 0 ? 1.0 : 2.0) / NODES;
            count++;
        }
        coefficients[0] += middle;
        return Arrays.copyOf(coefficients, count - 2);
    }

    /** The Chebyshev polynomial of a degree at a node, with the angle reduced exactly. */
    private static double cosine(int degree, int node) {
        int steps = degree * (2 * node + 1) % (4 * NODES);
        return StrictMath.sin(Math.PI * (Math.abs(steps - 2 * NODES) - NODES) / (2 * NODES));
    }

    private static double[] inPowers(double[] chebyshev, double low, double high) {
        double slope = 2 / (high - low);
        double shift = (low + high) / (low - high);
        double[] powers = new double[chebyshev.length];
        double[] previous = new double[chebyshev.length];
        double[] current = new double[chebyshev.length];
        current[0] = 1;
        for (int degree = 0; degree < chebyshev.length; degree++) {
            double[] next = new double[chebyshev.length];
            for (int k = 0; k < chebyshev.length; k++) {
                powers[k] += chebyshev[degree] * current[k];
                next[k] = (degree == 0 ? 1 : 2) * (shift * current[k] + (k == 0 ? 0 : slope * current[k - 1]))
                        - previous[k];
            }
            previous = current;
            current = next;
        }
        return powers;
    }
}
