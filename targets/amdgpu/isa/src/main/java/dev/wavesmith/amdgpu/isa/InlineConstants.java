package dev.wavesmith.amdgpu.isa;

/** The constants that fit in a source field, and those that fit in the 32-bit literal after an instruction. */
public final class InlineConstants {
    /** What {@link #code} gives for a value that is no inline constant. */
    public static final int NONE = -1;

    /** The code of 0.5, which -0.5, 1, -1, 2, -2, 4, -4 and 1/(2π) follow. */
    public static final int FIRST_FLOAT_CODE = 240;

    private static final int ZERO_CODE = 128;
    private static final int MAX_INTEGER = 64;
    private static final int MIN_INTEGER = -16;
    private static final long[] HALVES = {0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118};
    private static final long[] BFLOATS = {0x3f00, 0xbf00, 0x3f80, 0xbf80, 0x4000, 0xc000, 0x4080, 0xc080, 0x3e22};
    private static final long[] FLOATS = {
        0x3f000000L,
        0xbf000000L,
        0x3f800000L,
        0xbf800000L,
        0x40000000L,
        0xc0000000L,
        0x40800000L,
        0xc0800000L,
        0x3e22f983L
    };
    private static final long[] DOUBLES = {
        0x3fe0L << 48,
        0xbfe0L << 48,
        0x3ff0L << 48,
        0xbff0L << 48,
        0x4000L << 48,
        0xc000L << 48,
        0x4010L << 48,
        0xc010L << 48,
        0x3fc45f306dc9c882L
    };

    private InlineConstants() {}

    /** Whether an operand of this type can have these bits without a literal. */
    public static boolean isInline(long bits, ValueType type, Target target) {
        return code(bits, type, target) != NONE;
    }

    /** Whether a literal gives an operand of this type exactly these bits. */
    public static boolean fitsLiteral(long bits, ValueType type, Target target) {
        return switch (width(type, target)) {
            case Short.SIZE -> bits >= Short.MIN_VALUE && bits <= 0xffff;
            case Integer.SIZE -> bits >= Integer.MIN_VALUE && bits <= 0xffff_ffffL;
            default -> fromLiteral(toLiteral(bits, type), type) == bits;
        };
    }

    /** The literal for bits that {@linkplain #fitsLiteral fit} one. */
    public static int toLiteral(long bits, ValueType type) {
        if (type == ValueType.F64) {
            return (int) (bits >>> Integer.SIZE);
        }
        return type.bits() == Short.SIZE ? (int) bits & 0xffff : (int) bits;
    }

    /** The bits that an operand of this type gets from a literal. */
    public static long fromLiteral(int literal, ValueType type) {
        return switch (type) {
            case F64 -> (long) literal << Integer.SIZE;
            case I64 -> literal;
            default -> Integer.toUnsignedLong(literal);
        };
    }

    /** The source code of an inline constant, or {@link #NONE}. */
    public static int code(long bits, ValueType type, Target target) {
        int unused = Long.SIZE - width(type, target);
        long signed = bits << unused >> unused;
        long unsigned = bits << unused >>> unused;
        if ((bits != signed && bits != unsigned)
                || (type == ValueType.F16 && !target.has(Feature.INSTRUCTIONS_16_BIT))) {
            return NONE;
        }
        if (signed >= MIN_INTEGER && signed <= MAX_INTEGER) {
            return (int) (signed >= 0 ? ZERO_CODE + signed : ZERO_CODE + MAX_INTEGER - signed);
        }

        long[] floats = floats(type, target);
        for (int i = 0; i < floatCount(target); i++) {
            if (floats[i] == unsigned) {
                return FIRST_FLOAT_CODE + i;
            }
        }
        return NONE;
    }

    /** Whether a source code stands for an inline constant. */
    public static boolean isCode(int code, Target target) {
        return (code >= ZERO_CODE && code <= ZERO_CODE + MAX_INTEGER - MIN_INTEGER)
                || (code >= FIRST_FLOAT_CODE && code < FIRST_FLOAT_CODE + floatCount(target));
    }

    /** The bits of an inline constant: integers sign-extended, floats zero-extended. */
    public static long value(int code, ValueType type, Target target) {
        if (code >= FIRST_FLOAT_CODE) {
            return floats(type, target)[code - FIRST_FLOAT_CODE];
        }
        return code <= ZERO_CODE + MAX_INTEGER ? code - ZERO_CODE : ZERO_CODE + MAX_INTEGER - code;
    }

    private static int width(ValueType type, Target target) {
        return type == ValueType.LANE_MASK ? target.waveSize() : type.bits();
    }

    private static int floatCount(Target target) {
        return target.has(Feature.INLINE_INV_2PI) ? FLOATS.length : FLOATS.length - 1;
    }

    /** A 16-bit integer operand sees the low half of the single-precision constant, which no one can want. */
    private static long[] floats(ValueType type, Target target) {
        return switch (type) {
            case F16, PACKED_F16 -> HALVES;
            case BF16, PACKED_BF16 -> BFLOATS;
            default -> width(type, target) == Long.SIZE ? DOUBLES : FLOATS;
        };
    }
}
