package dev.wavesmith.run.arithmetic;

/**
 * The instructions that hardware computes to about one unit in the last place. The model rounds the double-precision
 * result, so it is at least as accurate as hardware and the same on every JVM, but not the same as hardware in every bit.
 */
public enum Approximation {
    RECIPROCAL,
    RECIPROCAL_SQUARE_ROOT,
    SQUARE_ROOT,
    EXP2,
    LOG2,
    /** The sine of an angle given in whole turns. */
    SINE,
    /** The cosine of an angle given in whole turns. */
    COSINE;

    private static final double LOG_OF_2 = StrictMath.log(2);

    /** The 32-bit instruction. Whatever the float mode, all but sine and cosine treat denormals as zero, in and out. */
    public float ofFloat(float x) {
        return this == SINE || this == COSINE ? (float) ofDouble(x) : flush((float) ofDouble(flush(x)));
    }

    /** The 64-bit instruction. */
    public double ofDouble(double x) {
        return switch (this) {
            case RECIPROCAL -> 1 / x;
            case RECIPROCAL_SQUARE_ROOT -> 1 / Math.sqrt(x);
            case SQUARE_ROOT -> Math.sqrt(x);
            case EXP2 -> StrictMath.pow(2, x);
            case LOG2 -> StrictMath.log(x) / LOG_OF_2;
            case SINE -> x == 0 ? x : sineOfTurns(x - Math.rint(x));
            case COSINE -> sineOfTurns(0.25 - Math.abs(x - Math.rint(x)));
        };
    }

    /** Folds an angle of at most half a turn into the first quarter, so that the zeros are exact. */
    private static double sineOfTurns(double turns) {
        double folded = Math.abs(turns) > 0.25 ? Math.copySign(0.5, turns) - turns : turns;
        return StrictMath.sin(2 * Math.PI * folded);
    }

    private static float flush(float x) {
        return Math.abs(x) < Float.MIN_NORMAL ? Math.copySign(0, x) : x;
    }
}
