package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.semantics.Integers;
import java.math.BigInteger;

/** OpenCL's integer functions, computed without overflow and then cut to the result's width. */
final class IntegerFunctions {
    private static final int SHORT_FACTOR_BITS = 24;

    private IntegerFunctions() {}

    static Action of(Overload overload) {
        Builtin builtin = overload.builtin();
        boolean signed = !overload.isUnsigned(0);
        return Action.laneWise(x -> {
            BigInteger a = x.big(0, signed);
            BigInteger b = x.count() > 1 ? x.big(1, signed) : a;
            BigInteger c = x.count() > 2 ? x.big(2, signed) : BigInteger.ZERO;
            int width = x.width(0);
            x.set(
                    switch (builtin) {
                        case ABS -> a.abs();
                        case ABS_DIFF -> a.subtract(b).abs();
                        case CLZ -> BigInteger.valueOf(width - x.big(0, false).bitLength());
                        case CTZ -> BigInteger.valueOf(a.setBit(width).getLowestSetBit());
                        case POPCOUNT -> BigInteger.valueOf(Long.bitCount(x.bits(0)));
                        case ADD_SAT -> Integers.saturate(a.add(b), width, signed);
                        case SUB_SAT -> Integers.saturate(a.subtract(b), width, signed);
                        case MAD_SAT -> Integers.saturate(a.multiply(b).add(c), width, signed);
                        case HADD -> a.add(b).shiftRight(1);
                        case RHADD -> a.add(b).add(BigInteger.ONE).shiftRight(1);
                        case MUL24, MAD24 -> shortProduct(x, a, b, signed).add(c);
                        case MUL_HI, MAD_HI -> a.multiply(b).shiftRight(width).add(c);
                        case ROTATE -> rotate(x.big(0, false), (int) x.bits(1) & (width - 1), width);
                        case UPSAMPLE -> a.shiftLeft(width).or(x.big(1, false));
                        case MAX -> a.max(b);
                        case MIN -> a.min(b);
                        default -> a.max(b).min(c);
                    });
        });
    }

    /** What factors beyond 24 bits give is up to the implementation. */
    private static BigInteger shortProduct(Operands x, BigInteger a, BigInteger b, boolean signed) {
        x.poisonIf(!Integers.fits(a, SHORT_FACTOR_BITS, signed) || !Integers.fits(b, SHORT_FACTOR_BITS, signed));
        return a.multiply(b);
    }

    private static BigInteger rotate(BigInteger value, int amount, int width) {
        return value.shiftLeft(amount).or(value.shiftRight(width - amount));
    }
}
