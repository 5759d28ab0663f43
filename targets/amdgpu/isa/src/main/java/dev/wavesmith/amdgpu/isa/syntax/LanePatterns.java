package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.Target;

/** The notations for which lane reads which: DPP controls, and the offset of {@code ds_swizzle_b32}. */
public final class LanePatterns {
    private static final int LANE_BITS = 5;
    private static final int LANE_MASK = 0x1f;
    private static final int QUAD_PERMUTE = 0x8000;
    private static final int ROTATE = 0xc000;
    private static final int FFT = 0xe000;

    private LanePatterns() {}

    static void printDppControl(int control, Target target, StringBuilder out) {
        int amount = control & 0xf;
        if (control <= 0xff) {
            Numbers.list(control, 4, 2, out.append("quad_perm:["));
            out.append(']');
            return;
        }
        out.append(
                switch (control) {
                    case 0x130 -> "wave_shl:1";
                    case 0x134 -> "wave_rol:1";
                    case 0x138 -> "wave_shr:1";
                    case 0x13c -> "wave_ror:1";
                    case 0x140 -> "row_mirror";
                    case 0x141 -> "row_half_mirror";
                    case 0x142 -> "row_bcast:15";
                    case 0x143 -> "row_bcast:31";
                    default ->
                        switch (control - amount) {
                            case 0x100 -> "row_shl:" + amount;
                            case 0x110 -> "row_shr:" + amount;
                            case 0x120 -> "row_ror:" + amount;
                            case 0x150 -> (target.has(Feature.DPP_ROW_SHARE) ? "row_share:" : "row_newbcast:") + amount;
                            case 0x160 -> "row_xmask:" + amount;
                            default -> "/* Invalid dpp_ctrl value */";
                        };
                });
    }

    /** The control beyond the quad permutations that is written so on the target, or -1. */
    static int dppControl(String text, Target target) {
        boolean crossesRows = text.startsWith("wave_") || text.startsWith("row_bcast");
        boolean shares = text.startsWith("row_xmask");
        if ((crossesRows && !target.has(Feature.DPP_WAVE_SHIFTS))
                || (shares && !target.has(Feature.DPP_ROW_SHARE))
                || text.matches("row_(shl|shr|ror):0")) {
            return -1;
        }
        int end = target.has(Feature.DPP_ROW_SHARE) || target.has(Feature.ALIGNED_VECTOR_TUPLES) ? 0x170 : 0x150;
        for (int control = 0x100; control < end; control++) {
            StringBuilder printed = new StringBuilder();
            printDppControl(control, target, printed);
            if (text.contentEquals(printed)) {
                return control;
            }
        }
        return -1;
    }

    /** Whether a value of {@link Field#DPP_CTRL} means something on the target. */
    public static boolean isDppControl(int control, Target target) {
        StringBuilder text = new StringBuilder();
        printDppControl(control, target, text);
        return control >>> Byte.SIZE == 0 || dppControl(text.toString(), target) == control;
    }

    /** Reads what follows {@code swizzle}. */
    static int parseSwizzle(Line line, Expressions expressions) {
        line.expect("(");
        int start = line.position();
        String mode = line.word("a swizzle mode");
        int offset = switch (mode) {
            case "QUAD_PERM" ->
                QUAD_PERMUTE
                        | next(line, expressions, 3)
                        | next(line, expressions, 3) << 2
                        | next(line, expressions, 3) << 4
                        | next(line, expressions, 3) << 6;
            case "SWAP" -> LANE_MASK | groupSize(line, expressions, LANE_MASK) << (2 * LANE_BITS);
            case "REVERSE" -> LANE_MASK | (groupSize(line, expressions, LANE_MASK + 1) - 1) << (2 * LANE_BITS);
            case "BROADCAST" -> {
                int group = groupSize(line, expressions, LANE_MASK + 1);
                yield (LANE_MASK - group + 1) | next(line, expressions, group - 1) << LANE_BITS;
            }
            case "BITMASK_PERM" -> parseBitwise(line);
            case "FFT" -> FFT | next(line, expressions, LANE_MASK);
            case "ROTATE" ->
                ROTATE
                        | next(line, expressions, 1) << (2 * LANE_BITS)
                        | next(line, expressions, LANE_MASK) << LANE_BITS;
            default -> throw new SyntaxException(start, "there is no swizzle mode '" + mode + "'");
        };
        line.expect(")");
        return offset;
    }

    private static int next(Line line, Expressions expressions, int greatest) {
        line.expect(",");
        return expressions.number(0, greatest);
    }

    private static int groupSize(Line line, Expressions expressions, int greatest) {
        int size = next(line, expressions, greatest);
        if (Integer.bitCount(size) != 1) {
            throw line.error("the size of a group must be a power of two");
        }
        return size;
    }

    private static int parseBitwise(Line line) {
        line.expect(",");
        String pattern = line.name();
        if (!pattern.matches("[01pi]{5}")) {
            throw line.error("expected five of the characters 0, 1, p and i");
        }
        int offset = 0;
        for (int i = 0; i < LANE_BITS; i++) {
            offset = offset << 1
                    | switch (pattern.charAt(i)) {
                        case '1' -> 1 << LANE_BITS;
                        case 'p' -> 1;
                        case 'i' -> 1 | 1 << (2 * LANE_BITS);
                        default -> 0;
                    };
        }
        return offset;
    }

    static String swizzle(int offset, Generation generation) {
        if (offset < QUAD_PERMUTE) {
            return "swizzle("
                    + bitwise(offset & LANE_MASK, (offset >> LANE_BITS) & LANE_MASK, offset >> (2 * LANE_BITS)) + ")";
        }
        if ((offset & ~0xff) == QUAD_PERMUTE) {
            StringBuilder text = new StringBuilder("swizzle(QUAD_PERM,");
            Numbers.list(offset, 4, 2, text);
            return text.append(')').toString();
        }
        if (offset < ROTATE || generation.compareTo(Generation.GFX9) < 0) {
            return Integer.toString(offset);
        }
        return offset >= FFT
                ? "swizzle(FFT," + (offset & LANE_MASK) + ")"
                : "swizzle(ROTATE," + ((offset >> (2 * LANE_BITS)) & 1) + "," + ((offset >> LANE_BITS) & LANE_MASK)
                        + ")";
    }

    /** Each lane reads lane {@code ((own & and) | or) ^ xor}. */
    private static String bitwise(int and, int or, int xor) {
        if (and == LANE_MASK && or == 0 && Integer.bitCount(xor) == 1) {
            return "SWAP," + xor;
        }
        if (and == LANE_MASK && or == 0 && xor > 0 && Integer.bitCount(xor + 1) == 1) {
            return "REVERSE," + (xor + 1);
        }
        int group = LANE_MASK - and + 1;
        if (group > 1 && Integer.bitCount(group) == 1 && or < group && xor == 0) {
            return "BROADCAST," + group + "," + or;
        }
        int fromZeros = or ^ xor;
        int fromOnes = (and | or) ^ xor;
        StringBuilder text = new StringBuilder("BITMASK_PERM,\"");
        for (int bit = LANE_BITS - 1; bit >= 0; bit--) {
            // Always 0, preserved, inverted or always 1.
            text.append("0pi1".charAt(((fromZeros >> bit) & 1) * 2 + ((fromOnes >> bit) & 1)));
        }
        return text.append('"').toString();
    }
}
