package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The floating-point literals of LLVM 23: decimal and hexadecimal numbers, which are rounded to their type; signed
 * infinities and NaNs; and bit patterns after {@code f0x}.
 */
final class FloatLiterals {
    /** No format reaches 2 to this power or its inverse, so a number that needs it is refused before it is computed. */
    private static final int LARGEST_EXPONENT = 1 << 15;

    private static final Pattern SPECIAL = Pattern.compile("inf|qnan|(s?)nan\\(0x(\\p{XDigit}+)\\)");
    private static final Pattern HEXADECIMAL = Pattern.compile("0x(\\p{XDigit}+)\\.?(\\p{XDigit}*)[pP]([-+]?\\d+)");

    /** The bits of the significand below its leading one, which only x86's format stores. */
    private final int fractionBits;

    private final FloatType type;
    private final int infiniteExponent;

    private FloatLiterals(FloatType type) {
        this.type = type;
        fractionBits = type.fractionBits() - (type == Type.X86_FP80 ? 1 : 0);
        infiniteExponent = (1 << (type.bits() - 1 - type.fractionBits())) - 1;
    }

    /** @throws NumberFormatException if the text is malformed, or too large or too small for the type */
    static ConstantFloat parse(String text, FloatType type, Constants constants) {
        require(text.length() <= Limits.NUMBER_DIGITS);
        boolean isSigned = text.charAt(0) == '-' || text.charAt(0) == '+';
        String magnitude = text.substring(isSigned ? 1 : 0);
        if (type.bits() <= Double.SIZE
                && Character.isDigit(magnitude.charAt(0))
                && Character.isDigit(text.charAt(text.length() - 1))) {
            // Nearly every number is exactly a value of its type, and then rounding it twice does no harm.
            double value = Double.parseDouble(text);
            if (value != 0 && Double.isFinite(value) && type.decode(type.encode(value)) == value) {
                return constants.floatBits(type, type.encode(value));
            }
        }
        BigInteger bits = text.startsWith("f0x")
                ? new BigInteger(text.substring(3), 16)
                : new FloatLiterals(type).encode(magnitude);
        require(bits.signum() >= 0 && bits.bitLength() <= type.bits());
        bits = text.charAt(0) == '-' ? bits.setBit(type.bits() - 1) : bits;
        return type.bits() <= Long.SIZE
                ? constants.floatBits(type, bits.longValue())
                : constants.floatBits(
                        type, bits.longValue(), bits.shiftRight(Long.SIZE).longValue());
    }

    private BigInteger encode(String text) {
        require(type != Type.PPC_FP128);
        Matcher special = SPECIAL.matcher(text);
        if (special.matches()) {
            BigInteger payload = special.group(2) == null ? BigInteger.ZERO : new BigInteger(special.group(2), 16);
            boolean isSignalling = "s".equals(special.group(1));
            require(payload.bitLength() < fractionBits && (!isSignalling || payload.signum() > 0));
            BigInteger fraction = isSignalling || text.equals("inf") ? payload : payload.setBit(fractionBits - 1);
            return pack(infiniteExponent, fraction.setBit(fractionBits));
        }
        Matcher hexadecimal = HEXADECIMAL.matcher(text);
        if (hexadecimal.matches()) {
            long exponent = Long.parseLong(hexadecimal.group(3))
                    - 4L * hexadecimal.group(2).length();
            return round(new BigInteger(hexadecimal.group(1) + hexadecimal.group(2), 16), BigInteger.TWO, exponent);
        }
        BigDecimal decimal = new BigDecimal(text);
        return round(decimal.unscaledValue(), BigInteger.TEN, -(long) decimal.scale());
    }

    /** The encoding nearest to digits times a power of their base, ties to even. */
    private BigInteger round(BigInteger digits, BigInteger base, long power) {
        if (digits.signum() == 0) {
            return digits;
        }
        require(Math.abs(power) <= LARGEST_EXPONENT + digits.bitLength());
        BigInteger scale = base.pow((int) Math.abs(power));
        BigInteger numerator = power < 0 ? digits : digits.multiply(scale);
        BigInteger denominator = power < 0 ? scale : BigInteger.ONE;
        int exponent = numerator.bitLength() - denominator.bitLength();
        exponent -= numerator.shiftLeft(-exponent).compareTo(denominator) < 0 ? 1 : 0;
        int bias = infiniteExponent >> 1;
        exponent = Math.max(exponent, 1 - bias);
        int shift = fractionBits - exponent;
        BigInteger significand = new BigDecimal(numerator.shiftLeft(Math.max(shift, 0)))
                .divide(new BigDecimal(denominator.shiftLeft(Math.max(-shift, 0))), 0, RoundingMode.HALF_EVEN)
                .toBigInteger();
        if (significand.bitLength() > fractionBits + 1) {
            significand = significand.shiftRight(1);
            exponent++;
        }
        require(significand.signum() != 0 && exponent <= bias);
        return pack(significand.testBit(fractionBits) ? exponent + bias : 0, significand);
    }

    private BigInteger pack(int exponentField, BigInteger significand) {
        return BigInteger.valueOf(exponentField)
                .shiftLeft(type.fractionBits())
                .or(significand.clearBit(type.fractionBits()));
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new NumberFormatException();
        }
    }
}
