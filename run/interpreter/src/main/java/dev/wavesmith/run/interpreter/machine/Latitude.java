package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.DenormalMode;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.fault.Fault;
import java.util.SplittableRandom;

/**
 * Makes the choices that IR leaves to an implementation: whether to fuse, whether to flush, which NaN to return, and
 * where in its allowed error an approximate result lies. Variant 0 fuses, flushes and rounds correctly. Each other
 * variant is another legal implementation, so several together show how much a result may vary.
 */
public final class Latitude {
    private static final int CONTRARY = 1;
    private static final int HIGH = 2;
    private static final int LOW = 3;

    private final int variant;
    private final SplittableRandom random;
    private final boolean flushesSingle;
    private final boolean flushesOthers;
    private boolean used;

    Latitude(int variant, Function kernel) {
        this.variant = variant;
        random = new SplittableRandom(variant);
        flushesOthers = flushes(kernel.attributes().denormalMode(Double.SIZE));
        flushesSingle = flushes(kernel.attributes().denormalMode(Float.SIZE));
    }

    private static boolean flushes(DenormalMode mode) {
        return mode.results().flushes() || mode.inputs().flushes();
    }

    static FloatType format(Type type) {
        if (type.bits() > Double.SIZE) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no arithmetic on " + type);
        }
        return (FloatType) type;
    }

    /** Whether to do as variant 0 does. */
    public boolean takesUsualChoice() {
        if (variant == 0) {
            return true;
        }
        used = true;
        return variant != CONTRARY && random.nextBoolean();
    }

    boolean wasUsed() {
        return used;
    }

    /** A number within {@code error} of a finite {@code value}. */
    public double blur(double value, double error) {
        if (variant == 0 || !Double.isFinite(value) || !Double.isFinite(error)) {
            return value;
        }
        used = true;
        return value
                + error
                        * switch (variant) {
                            case HIGH -> 1;
                            case LOW -> -1;
                            default -> random.nextInt(-2, 3) / 2.0;
                        };
    }

    public double blurUlps(Type type, double value, double ulps) {
        return variant == 0 || value == 0 || ulps == 0 ? value : blur(value, ulps * ulp(type, value));
    }

    /** The distance between the numbers of a format around {@code value}. */
    public static double ulp(Type type, double value) {
        int exponent = Math.getExponent(Math.max(Math.abs(value), minimumNormal(type)));
        return Math.scalb(1.0, exponent - format(type).fractionBits());
    }

    public static double minimumNormal(Type type) {
        return type == Type.FLOAT
                ? Float.MIN_NORMAL
                : format(type).decode(1L << format(type).fractionBits());
    }

    public static double round(Type type, double value) {
        return type == Type.FLOAT
                ? (float) value
                : format(type).decode(format(type).encode(value));
    }

    /** Zero for a denormal if the kernel allows that and this variant chooses it; else the number itself. */
    public double flush(Type type, double value) {
        boolean allowed = type == Type.FLOAT ? flushesSingle : flushesOthers;
        boolean flushes = allowed && value != 0 && Math.abs(value) < minimumNormal(type) && takesUsualChoice();
        return flushes ? Math.copySign(0, value) : value;
    }

    /** The bits of the result of an operation. */
    public long encode(Type type, double value) {
        if (Double.isNaN(value)) {
            long quiet = format(type).encode(Double.NaN);
            if (variant == 0) {
                return quiet;
            }
            used = true;
            long others = variant == CONTRARY ? Long.MIN_VALUE : variant == HIGH ? Long.MAX_VALUE : random.nextLong();
            return quiet | others >>> -type.bits();
        }
        double result = flush(type, round(type, value));
        return type == Type.FLOAT
                ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) result))
                : format(type).encode(result);
    }
}
