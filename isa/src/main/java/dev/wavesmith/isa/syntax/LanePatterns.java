package dev.wavesmith.isa.syntax;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Generation;

/** The notations for which lane reads which: DPP controls, and the offset of {@code ds_swizzle_b32}. */
final class LanePatterns {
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
        if (offset < ROTATE || generation == Generation.GFX7) {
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
