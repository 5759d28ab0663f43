package dev.wavesmith.run.device;

import dev.wavesmith.run.memory.ByteStorage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** OpenCL's {@code printf}: C's, with vectors. */
public final class Printf {
    private static final Pattern CONVERSION = Pattern.compile(
            "%([-+ #0]*)(\\d{0,4})(?:\\.(\\d{0,4}))?(?:v(2|3|4|8|16))?(hh|hl|h|ll|l|z)?([diouxXfFeEgGaAcsp%])");
    private static final int DEFAULT_PRECISION = 6;
    private static final int LEAST_FIXED_EXPONENT = -4;

    private final String flags;
    private final int width;
    private final int precision;
    private final int lanes;
    private final String length;
    private final char letter;

    private Printf(MatchResult conversion) {
        flags = conversion.group(1);
        width = Integer.parseInt("0" + conversion.group(2));
        precision = conversion.group(3) == null ? -1 : Integer.parseInt("0" + conversion.group(3));
        lanes = conversion.group(4) == null ? 1 : Integer.parseInt(conversion.group(4));
        length = Objects.requireNonNullElse(conversion.group(5), "");
        letter = conversion.group(6).charAt(0);
    }

    /** For each argument that the format takes, whether it is a string. */
    public static List<Boolean> takesStrings(String format) {
        return CONVERSION
                .matcher(format)
                .results()
                .map(found -> found.group(6))
                .filter(letter -> !letter.equals("%"))
                .map("s"::equals)
                .toList();
    }

    /**
     * The text of one call. A conversion that is not valid, or has no argument, is printed as it stands.
     *
     * @param arguments each as it lies in memory, where three lanes take the room of four; for a string, its characters
     */
    public static String format(String format, List<byte[]> arguments) {
        Iterator<byte[]> next = arguments.iterator();
        return CONVERSION
                .matcher(format)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().endsWith("%")
                                ? "%"
                                : next.hasNext() ? new Printf(found).convert(next.next()) : found.group()));
    }

    private String convert(byte[] argument) {
        if (letter == 's') {
            String text = new String(argument, StandardCharsets.UTF_8).split("\0", -1)[0];
            return padded("", precision < 0 ? text : text.substring(0, Math.min(precision, text.length())), false);
        }
        int size = argument.length / (lanes == 3 ? 4 : lanes);
        if (Integer.bitCount(size) != 1 || size > Long.BYTES) {
            return "?";
        }
        ByteStorage bytes = new ByteStorage(argument);
        return IntStream.range(0, lanes)
                .mapToObj(lane -> scalar(bytes.load((long) lane * size, size), size))
                .collect(Collectors.joining(","));
    }

    private String scalar(long bits, int size) {
        return switch (letter) {
            case 'c' -> padded("", Character.toString(Byte.toUnsignedInt((byte) bits)), false);
            case 'p' -> padded("0x", Long.toHexString(bits), false);
            case 'd', 'i', 'o', 'u', 'x', 'X' ->
                integer(bits, Math.min(size, length.equals("hh") ? 1 : length.equals("h") ? 2 : size));
            default ->
                floating(
                        size == Double.BYTES
                                ? Double.longBitsToDouble(bits)
                                : size == Float.BYTES
                                        ? Float.intBitsToFloat((int) bits)
                                        : Float.float16ToFloat((short) bits));
        };
    }

    private String integer(long bits, int size) {
        int unused = Long.SIZE - size * Byte.SIZE;
        boolean isSigned = letter == 'd' || letter == 'i';
        long value = isSigned ? bits << unused >> unused : bits << unused >>> unused;
        int radix = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
        String digits =
                value == 0 && precision == 0 ? "" : Long.toUnsignedString(isSigned ? Math.abs(value) : value, radix);
        digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
        String prefix = isSigned ? sign(value < 0) : "";
        if (flags.contains("#")) {
            prefix += radix == 16 && value != 0 ? "0x" : radix == 8 && !digits.startsWith("0") ? "0" : "";
        }
        return padded(prefix, digits, precision < 0);
    }

    private String floating(double value) {
        String sign = sign(Double.doubleToRawLongBits(value) < 0);
        if (!Double.isFinite(value)) {
            return padded(sign, Double.isNaN(value) ? "nan" : "inf", false);
        }
        BigDecimal magnitude = new BigDecimal(Math.abs(value));
        int places = precision < 0 ? DEFAULT_PRECISION : precision;
        return switch (Character.toLowerCase(letter)) {
            case 'f' -> padded(sign, fixed(magnitude, places), true);
            case 'e' -> padded(sign, scientific(magnitude, places), true);
            case 'g' -> padded(sign, general(magnitude, Math.max(1, places)), true);
            default -> padded(sign + "0x", hexadecimal(Math.abs(value)), true);
        };
    }

    private String fixed(BigDecimal magnitude, int places) {
        return magnitude.setScale(places, RoundingMode.HALF_EVEN).toPlainString()
                + (places == 0 && flags.contains("#") ? "." : "");
    }

    /** The power of ten of the first digit, once the number is rounded to so many. */
    private static int exponent(BigDecimal magnitude, int digits) {
        BigDecimal rounded = magnitude.round(new MathContext(digits, RoundingMode.HALF_EVEN));
        return rounded.precision() - rounded.scale() - 1;
    }

    private String scientific(BigDecimal magnitude, int places) {
        int exponent = exponent(magnitude, places + 1);
        return fixed(magnitude.scaleByPowerOfTen(-exponent), places) + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private String general(BigDecimal magnitude, int digits) {
        int exponent = exponent(magnitude, digits);
        String text = exponent >= LEAST_FIXED_EXPONENT && exponent < digits
                ? fixed(magnitude, digits - 1 - exponent)
                : scientific(magnitude, digits - 1);
        return flags.contains("#") || !text.contains(".") ? text : text.replaceFirst("\\.?0*(e.*)?$", "$1");
    }

    private String hexadecimal(double magnitude) {
        String text = precision > 0
                ? String.format(Locale.ROOT, "%." + precision + "a", magnitude)
                : Double.toHexString(magnitude).replace(".0p", flags.contains("#") ? ".p" : "p");
        return text.substring("0x".length()).replaceFirst("p(?!-)", "p+");
    }

    private String sign(boolean isNegative) {
        return isNegative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    }

    private String padded(String prefix, String body, boolean takesZeros) {
        int missing = Math.max(0, width - prefix.length() - body.length());
        String text = flags.contains("-")
                ? prefix + body + " ".repeat(missing)
                : takesZeros && flags.contains("0")
                        ? prefix + "0".repeat(missing) + body
                        : " ".repeat(missing) + prefix + body;
        return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
    }
}
