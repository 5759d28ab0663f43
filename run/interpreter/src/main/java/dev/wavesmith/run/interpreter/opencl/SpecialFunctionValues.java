package dev.wavesmith.run.interpreter.opencl;

/** The functions of OpenCL's library that {@link StrictMath} lacks, to nearly double precision. */
final class SpecialFunctionValues {
    /** Below this the series of erf converges well, and above it the continued fraction of erfc. */
    private static final double ERF_SERIES_LIMIT = 1.5;

    private static final int TERMS = 200;

    /** Stirling's series is used from here on. */
    private static final double STIRLING_LIMIT = 16;

    /** B(2n) / (2n (2n - 1)), with B the Bernoulli numbers. */
    private static final double[] STIRLING = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360
    };

    /** Beyond this, 1 is nothing beside the square. */
    private static final double HUGE = 0x1p28;

    private SpecialFunctionValues() {}

    static double asinh(double x) {
        double a = Math.abs(x);
        return Math.copySign(
                a > HUGE
                        ? StrictMath.log(a) + StrictMath.log(2)
                        : StrictMath.log1p(a + a * a / (1 + Math.sqrt(1 + a * a))),
                x);
    }

    static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > HUGE
                ? StrictMath.log(x) + StrictMath.log(2)
                : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    static double atanh(double x) {
        double a = Math.abs(x);
        return a > 1 ? Double.NaN : Math.copySign(StrictMath.log1p(2 * a / (1 - a)) / 2, x);
    }

    static double sinPi(double x) {
        double reduced = Math.IEEEremainder(x, 2);
        double folded = Math.abs(reduced) > 0.5 ? Math.copySign(1, reduced) - reduced : reduced;
        return folded == 0 ? Math.copySign(0, x) : StrictMath.sin(Math.PI * folded);
    }

    static double cosPi(double x) {
        return StrictMath.sin(Math.PI * (0.5 - Math.abs(Math.IEEEremainder(x, 2))));
    }

    static double erf(double x) {
        if (!(Math.abs(x) < ERF_SERIES_LIMIT)) {
            return Math.copySign(1 - erfc(Math.abs(x)), x);
        }
        double term = x;
        double sum = x;
        for (int n = 1; n < TERMS; n++) {
            term *= 2 * x * x / (2 * n + 1);
            sum += term;
        }
        return 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x) * sum;
    }

    static double erfc(double x) {
        if (x < ERF_SERIES_LIMIT) {
            return 1 - erf(x);
        }
        double fraction = x;
        for (int n = TERMS; n > 0; n--) {
            fraction = x + n / 2.0 / fraction;
        }
        return StrictMath.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
    }

    /** The logarithm of the gamma function's magnitude. */
    static double logGamma(double x) {
        if (Double.isInfinite(x) || x == 1 || x == 2) {
            return Double.isInfinite(x) ? Double.POSITIVE_INFINITY : 0;
        }
        if (x <= 0) {
            return StrictMath.log(Math.PI / Math.abs(sinPi(x))) - logGamma(1 - x);
        }
        double product = 1;
        double z = x;
        for (; z < STIRLING_LIMIT; z++) {
            product *= z;
        }
        double series = 0;
        for (int n = STIRLING.length - 1; n >= 0; n--) {
            series = series / (z * z) + STIRLING[n];
        }
        return (z - 0.5) * StrictMath.log(z)
                - z
                + StrictMath.log(2 * Math.PI) / 2
                + series / z
                - StrictMath.log(product);
    }

    /** 0 at the poles below zero. */
    static double gammaSign(double x) {
        return x == 0 ? Math.copySign(1, x) : x > 0 ? 1 : Math.signum(sinPi(x));
    }

    static double gamma(double x) {
        return gammaSign(x) * StrictMath.exp(logGamma(x));
    }

    static double powr(double base, double exponent) {
        return base < 0
                ? Double.NaN
                : Double.isNaN(exponent * StrictMath.log(base)) ? Double.NaN : StrictMath.pow(Math.abs(base), exponent);
    }

    static double root(double x, long n) {
        if (n == 0 || (x < 0 && n % 2 == 0)) {
            return Double.NaN;
        }
        double magnitude = StrictMath.pow(Math.abs(x), 1.0 / n);
        return n % 2 == 0 ? magnitude : Math.copySign(magnitude, x);
    }
}
