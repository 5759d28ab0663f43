package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;

/** DPP: each lane takes its first source from another lane, and lanes that have none to take may be left unwritten. */
final class DataParallel {
    private static final int NONE = -1;
    private static final int ROW = 16;

    private static final int ROW_SHIFT_LEFT = 0x100;
    private static final int ROW_SHIFT_RIGHT = 0x110;
    private static final int ROW_ROTATE_RIGHT = 0x120;
    private static final int WAVE_SHIFT_LEFT = 0x130;
    private static final int WAVE_ROTATE_LEFT = 0x134;
    private static final int WAVE_SHIFT_RIGHT = 0x138;
    private static final int WAVE_ROTATE_RIGHT = 0x13C;
    private static final int ROW_MIRROR = 0x140;
    private static final int ROW_HALF_MIRROR = 0x141;
    private static final int ROW_BROADCAST_15 = 0x142;
    private static final int ROW_BROADCAST_31 = 0x143;
    private static final int ROW_SHARE = 0x150;
    private static final int ROW_XOR = 0x160;

    private DataParallel() {}

    /** Wraps an operation that reads its first source from {@link WaveRegisters#SHUFFLED_SOURCE}. */
    static WaveAction of(WaveOperands operands, WaveAction operation) {
        Encoding encoding = operands.instruction().encoding();
        boolean inEights = encoding == Encoding.DPP8 || encoding == Encoding.E64_DPP8;
        int[] sourceLanes = new int[operands.target().waveSize()];
        for (int lane = 0; lane < sourceLanes.length; lane++) {
            sourceLanes[lane] = inEights
                    ? (lane & ~7) + (operands.get(Field.LANE_SELECTS) >>> (3 * (lane & 7)) & 7)
                    : sourceLane(operands.get(Field.DPP_CTRL), lane, sourceLanes.length);
        }
        long unmasked = unmaskedLanes(operands);
        int source = operands.register(Slot.SRC0);
        int dwords = ((Register) operands.instruction().operand(Slot.SRC0)).dwords();
        boolean fetchesInactive = operands.get(Field.FETCH_INACTIVE) != 0;
        boolean readsZero = inEights || operands.get(Field.BOUND_CTRL) != 0;
        return wave -> {
            long readable = fetchesInactive ? -1 : wave.exec();
            long enabled = unmasked;
            for (int lane = 0; lane < sourceLanes.length; lane++) {
                int from = sourceLanes[lane];
                boolean isValid = from != NONE && (readable >>> from & 1) != 0;
                for (int dword = 0; dword < dwords; dword++) {
                    wave.vector(WaveRegisters.SHUFFLED_SOURCE + dword)[lane] =
                            isValid ? wave.vector(source + dword)[from] : 0;
                }
                enabled &= isValid || readsZero ? -1 : ~(1L << lane);
            }
            wave.setLaneFilter(enabled);
            operation.execute(wave);
            wave.setLaneFilter(-1);
        };
    }

    private static long unmaskedLanes(WaveOperands operands) {
        long lanes = 0;
        for (int lane = 0; lane < Long.SIZE; lane++) {
            if (operands.bit(Field.ROW_MASK, lane / ROW) && operands.bit(Field.BANK_MASK, lane % ROW / 4)) {
                lanes |= 1L << lane;
            }
        }
        return lanes;
    }

    private static int sourceLane(int control, int lane, int waveSize) {
        if (control < ROW_SHIFT_LEFT) {
            return (lane & ~3) + (control >> (2 * (lane & 3)) & 3);
        }
        int row = lane & -ROW;
        int column = lane % ROW;
        int amount = control % ROW;
        return switch (control - amount) {
            case ROW_SHIFT_LEFT -> column + amount < ROW ? lane + amount : NONE;
            case ROW_SHIFT_RIGHT -> column >= amount ? lane - amount : NONE;
            case ROW_ROTATE_RIGHT -> row + Math.floorMod(column - amount, ROW);
            case ROW_SHARE -> row + amount;
            case ROW_XOR -> lane ^ amount;
            default -> sourceLaneWithoutAmount(control, lane, waveSize);
        };
    }

    private static int sourceLaneWithoutAmount(int control, int lane, int waveSize) {
        return switch (control) {
            case WAVE_SHIFT_LEFT -> lane + 1 < waveSize ? lane + 1 : NONE;
            case WAVE_ROTATE_LEFT -> (lane + 1) % waveSize;
            case WAVE_SHIFT_RIGHT -> lane > 0 ? lane - 1 : NONE;
            case WAVE_ROTATE_RIGHT -> Math.floorMod(lane - 1, waveSize);
            case ROW_MIRROR -> lane ^ (ROW - 1);
            case ROW_HALF_MIRROR -> lane ^ (ROW / 2 - 1);
            case ROW_BROADCAST_15 -> lane >= ROW ? (lane & -ROW) - 1 : NONE;
            case ROW_BROADCAST_31 -> lane >= 2 * ROW ? 2 * ROW - 1 : NONE;
            default -> throw Semantics.unsupported();
        };
    }
}
