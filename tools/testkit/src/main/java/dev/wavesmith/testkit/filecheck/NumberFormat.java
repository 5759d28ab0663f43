package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.Locale;

/**
 * How a numeric variable is written: {@code %[#][.precision](u|d|x|X)}.
 *
 * @param precision the least number of digits
 * @param prefixed whether {@code 0x} comes first
 */
record NumberFormat(char conversion, int precision, boolean prefixed) {
    static final NumberFormat UNSIGNED = new NumberFormat('u', 0, false);

    boolean isHexadecimal() {
        return conversion == 'x' || conversion == 'X';
    }

    boolean isSigned() {
        return conversion == 'd';
    }

    /** Returns a regular expression for every number in this format. */
    String wildcard() {
        String letters = conversion == 'x' ? "a-f" : conversion == 'X' ? "A-F" : "";
        String digit = "[0-9" + letters + "]";
        String digits = precision == 0
                ? digit + "+"
                : "(?:[1-9" + letters + "]" + digit + "*)?" + digit + "{" + precision + "}";
        return (isSigned() ? "-?" : "") + (prefixed ? "0x" : "") + digits;
    }

    String print(BigInteger value) {
        String digits = value.abs().toString(radix());
        String padded = "0".repeat(Math.max(0, precision - digits.length())) + digits;
        return (value.signum() < 0 ? "-" : "")
                + (prefixed ? "0x" : "")
                + (conversion == 'X' ? padded.toUpperCase(Locale.ROOT) : padded);
    }

    BigInteger parse(String text) {
        return new BigInteger(prefixed ? text.substring(2) : text, radix());
    }

    private int radix() {
        return isHexadecimal() ? 16 : 10;
    }

    @Override
    public String toString() {
        return "%" + (prefixed ? "#" : "") + (precision == 0 ? "" : "." + precision) + conversion;
    }
}
