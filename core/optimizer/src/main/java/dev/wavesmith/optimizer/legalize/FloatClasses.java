package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.math.BigInteger;
import java.util.List;

/** The bits of the test that {@code llvm.is.fpclass} takes, and that test on the encoding of any format. */
public final class FloatClasses {
    public static final int SIGNALING_NAN = 1;
    public static final int NEGATIVE_NORMAL = 1 << 3;
    public static final int NEGATIVE_SUBNORMAL = 1 << 4;
    public static final int NEGATIVE_ZERO = 1 << 5;
    public static final int POSITIVE_ZERO = 1 << 6;
    public static final int POSITIVE_INFINITY = 1 << 9;

    /** Zero, subnormal, normal and infinite: their bits go up from that of +0, and down from that of -0. */
    private static final int SIGNED_CLASSES = 4;

    private static final int POSITIVE = 1;
    private static final int NEGATIVE = 2;
    private static final int BOTH = POSITIVE | NEGATIVE;

    private FloatClasses() {}

    /** Each class is a range of the encoding without its sign. */
    static Value test(Builder b, Value number, int classes) {
        FloatType format = (FloatType) number.type().scalar();
        BigInteger leastNormal = BigInteger.ONE.shiftLeft(format.fractionBits());
        BigInteger end = BigInteger.ONE.shiftLeft(format.bits() - 1);
        BigInteger infinity = end.subtract(leastNormal);
        BigInteger leastNan = infinity.add(BigInteger.ONE);
        BigInteger leastQuiet = infinity.add(leastNormal.shiftRight(1));
        List<BigInteger> starts =
                List.of(BigInteger.ZERO, BigInteger.ONE, leastNormal, infinity, leastNan, leastQuiet, end);

        Value bits = Scalars.toInteger(b, number);
        Value magnitude = b.and(bits, Scalars.signedMaximum(b, bits.type()));
        Value result = b.zero(number.type().withScalar(Type.I1));
        for (int first = 0, next; first < starts.size() - 1; first = next) {
            int signs = signs(classes, first);
            next = first + 1;
            while (next < starts.size() - 1 && signs(classes, next) == signs) {
                next++;
            }
            if (signs != 0) {
                BigInteger start = signs == NEGATIVE ? starts.get(first).add(end) : starts.get(first);
                Value offset = Scalars.add(
                        b, signs == BOTH ? magnitude : bits, Scalars.constant(b, bits.type(), start.negate()));
                BigInteger size = starts.get(next).subtract(starts.get(first));
                result = Scalars.or(b, result, b.icmp(Predicate.ULT, offset, Scalars.constant(b, bits.type(), size)));
            }
        }
        return result;
    }

    /** With which signs the test accepts a range. */
    private static int signs(int classes, int range) {
        if (range >= SIGNED_CLASSES) {
            return (classes & SIGNALING_NAN << (range - SIGNED_CLASSES)) != 0 ? BOTH : 0;
        }
        return ((classes & POSITIVE_ZERO << range) != 0 ? POSITIVE : 0)
                | ((classes & NEGATIVE_ZERO >> range) != 0 ? NEGATIVE : 0);
    }
}
