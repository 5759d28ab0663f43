package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** How floating-point constants are written: in decimal, as the bits of a double, or as a letter and their own bits. */
final class FloatSyntax {
    /** LLVM prints a number in decimal when this many digits are enough to read it back. */
    private static final MathContext SHORT_FORM = new MathContext(6, RoundingMode.HALF_UP);

    private static final int SHORT_FORM_BITS = 20;
    private static final double DIGITS_PER_BIT = 59.0 / 196;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Map<Type, Character> LETTERS =
            Map.of(Type.HALF, 'H', Type.BFLOAT, 'R', Type.X86_FP80, 'K', Type.FP128, 'L', Type.PPC_FP128, 'M');

    private FloatSyntax() {}

    /** @throws NumberFormatException if the text is no value of this type */
    static ConstantFloat parse(String text, FloatType type, Constants constants) {
        boolean isBits =
                text.startsWith("0x") && text.indexOf('.') < 0 && text.indexOf('p') < 0 && text.indexOf('P') < 0;
        if (!isBits) {
            return FloatLiterals.parse(text, type, constants);
        }
        if (text.length() > 3 && !HexFormat.isHexDigit(text.charAt(2))) {
            return parseOwnBits(text, type, constants);
        }
        double value = Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(2), 16));
        if (type.bits() > Double.SIZE || (!Double.isNaN(value) && type.decode(type.encode(value)) != value)) {
            throw new NumberFormatException();
        }
        return constants.floatBits(type, type.encode(value));
    }

    private static ConstantFloat parseOwnBits(String text, FloatType type, Constants constants) {
        if (text.length() > Limits.NUMBER_DIGITS) {
            throw new NumberFormatException();
        }
        BigInteger bits = new BigInteger(text.substring(3), 16);
        if (LETTERS.getOrDefault(type, ' ') != text.charAt(2) || bits.signum() < 0 || bits.bitLength() > type.bits()) {
            throw new NumberFormatException();
        }
        long first = bits.shiftRight(Long.SIZE).longValue();
        // The 128-bit formats are written with their low half first.
        return type.bits() == 128
                ? constants.floatBits(type, first, bits.longValue())
                : constants.floatBits(type, bits.longValue(), first);
    }

    static String print(ConstantFloat constant) {
        Type type = constant.type();
        Character letter = LETTERS.get(type);
        if (letter == null) {
            return print(constant.value());
        }
        return "0x" + letter
                + switch (type.bits()) {
                    case 16 -> HEX.toHexDigits((short) constant.bits());
                    case 80 -> HEX.toHexDigits((short) constant.highBits()) + HEX.toHexDigits(constant.bits());
                    default -> HEX.toHexDigits(constant.bits()) + HEX.toHexDigits(constant.highBits());
                };
    }

    /** LLVM cuts off the digits that it expects not to need before it rounds, so that 1e-7 becomes 9.99999e-8. */
    private static BigDecimal shorten(BigDecimal exact) {
        int surplusBits = Math.max(0, exact.unscaledValue().bitLength() - SHORT_FORM_BITS);
        int surplusDigits = (int) (surplusBits * DIGITS_PER_BIT);
        return exact.setScale(exact.scale() - surplusDigits, RoundingMode.DOWN).round(SHORT_FORM);
    }

    static String print(double value) {
        if (Double.isFinite(value)) {
            BigDecimal rounded = shorten(new BigDecimal(Math.abs(value)));
            if (rounded.doubleValue() == Math.abs(value)) {
                String digits = (rounded.unscaledValue() + "000000").substring(0, 7);
                int exponent = rounded.precision() - rounded.scale() - 1;
                String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
                return sign + digits.charAt(0) + "." + digits.substring(1) + (exponent < 0 ? "e-" : "e+")
                        + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
            }
        }
        return "0x" + Long.toHexString(Double.doubleToRawLongBits(value)).toUpperCase(Locale.ROOT);
    }
}
