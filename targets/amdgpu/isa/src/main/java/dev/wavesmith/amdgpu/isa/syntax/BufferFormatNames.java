package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Generation;
import java.util.ArrayList;
import java.util.List;

/** The {@code format:[…]} of a typed buffer access: a data and a number format before gfx10, one code after. */
final class BufferFormatNames {
    private static final String[] DATA = {
        "INVALID",
        "8",
        "16",
        "8_8",
        "32",
        "16_16",
        "10_11_11",
        "11_11_10",
        "10_10_10_2",
        "2_10_10_10",
        "8_8_8_8",
        "32_32",
        "16_16_16_16",
        "32_32_32",
        "32_32_32_32",
        "RESERVED_15"
    };
    private static final String[] NUMBER = {
        "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "RESERVED_6", "FLOAT"
    };
    private static final int DEFAULT_DATA = 1;
    private static final int FORMATS = 128;

    /** For each data format, a bit for each number format that it has. The codes count through these in order. */
    private static final int[] GFX10_PAIRS = {
        0, 0x3f, 0xbf, 0x3f, 0xb0, 0xbf, 0xbf, 0xbf, 0x3f, 0x3f, 0x3f, 0xb0, 0xbf, 0xb0, 0xb0
    };

    private static final int[] GFX11_PAIRS = {
        0, 0x3f, 0xbf, 0x3f, 0xb0, 0xbf, 0x80, 0x80, 0x33, 0x3f, 0x3f, 0xb0, 0xbf, 0xb0, 0xb0
    };

    private BufferFormatNames() {}

    static String of(int format, Generation generation) {
        return switch (generation) {
            case GFX6, GFX7 -> split(format % DATA.length, format / DATA.length).replace("RESERVED_6", "SNORM_OGL");
            case GFX8, GFX9, GFX908, GFX90A, GFX942, GFX950 -> split(format % DATA.length, format / DATA.length);
            case GFX101, GFX10 -> unified(format, GFX10_PAIRS);
            case GFX11, GFX12 -> unified(format, GFX11_PAIRS);
        };
    }

    /** Reads a number, or names in brackets in any order. */
    static int parse(Line line, Expressions expressions, Generation generation) {
        int start = line.position();
        if (!line.accept("[")) {
            return expressions.number(0, FORMATS - 1);
        }
        List<String> names = new ArrayList<>();
        while (!line.accept("]")) {
            names.add(line.word("a format"));
            line.accept(",");
        }
        // The defaults need not be written, and are not printed.
        names.removeAll(List.of("BUF_DATA_FORMAT_" + DATA[DEFAULT_DATA], "BUF_NUM_FORMAT_" + NUMBER[0]));
        String wanted = "[" + String.join(",", names.stream().sorted().toList()) + "]";
        for (int format = 0; format < FORMATS; format++) {
            if (of(format, generation).equals(wanted)) {
                return format;
            }
        }
        throw new SyntaxException(start, "this GPU has no such format");
    }

    private static String split(int data, int number) {
        List<String> parts = new ArrayList<>();
        if (data != DEFAULT_DATA) {
            parts.add("BUF_DATA_FORMAT_" + DATA[data]);
        }
        if (number != 0) {
            parts.add("BUF_NUM_FORMAT_" + NUMBER[number % NUMBER.length]);
        }
        return "[" + String.join(",", parts) + "]";
    }

    private static String unified(int format, int[] pairs) {
        int code = 0;
        for (int data = 0; data < pairs.length; data++) {
            for (int number = 0; number < NUMBER.length; number++) {
                if (((pairs[data] >> number) & 1) != 0 && ++code == format) {
                    return "[BUF_FMT_" + DATA[data] + "_" + NUMBER[number] + "]";
                }
            }
        }
        return format == 0 ? "[BUF_FMT_INVALID]" : Integer.toString(format);
    }
}
