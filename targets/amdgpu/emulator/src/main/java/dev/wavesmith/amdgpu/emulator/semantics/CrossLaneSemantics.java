package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import org.jspecify.annotations.Nullable;

/** Vector instructions that move values between lanes, or between a lane and a scalar register. */
final class CrossLaneSemantics {
    private static final int ROW = 16;
    private static final int HALF_WAVE = 32;

    private CrossLaneSemantics() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case V_READFIRSTLANE_B32 -> readFirstLane(o.register(Slot.SRC0), o.scalarResult(0));
            case V_READLANE_B32 -> readLane(o.register(Slot.SRC0), o.scalar(1), o.scalarResult(0));
            case V_WRITELANE_B32 -> writeLane(o.register(Slot.DST), o.scalar(0), o.scalar(1));
            case V_MBCNT_LO_U32_B32 -> countLanesBelow(o, 0);
            case V_MBCNT_HI_U32_B32 -> countLanesBelow(o, HALF_WAVE);
            case V_PERMLANE16_B32 -> permuteRows(o, 0);
            case V_PERMLANEX16_B32 -> permuteRows(o, ROW);
            case V_PERMLANE64_B32 -> o.target().isWave32() ? _ -> {} : swapHalves(o.register(Slot.SRC0), o.result());
            case V_PERMLANE16_SWAP_B32 -> swapRows(o, ROW);
            case V_PERMLANE32_SWAP_B32 -> swapRows(o, HALF_WAVE);
            default -> RegisterIndexing.of(o);
        };
    }

    private static WaveAction readFirstLane(int vgpr, ScalarResult result) {
        return wave -> result.write(wave, wave.vector(vgpr)[Long.numberOfTrailingZeros(wave.exec()) % Long.SIZE]);
    }

    private static WaveAction readLane(int vgpr, ScalarSource lane, ScalarResult result) {
        return wave -> result.write(wave, wave.vector(vgpr)[(int) lane.unsigned(wave) & (wave.size() - 1)]);
    }

    private static WaveAction writeLane(int vgpr, ScalarSource value, ScalarSource lane) {
        return wave -> wave.vector(vgpr)[(int) lane.unsigned(wave) & (wave.size() - 1)] = (int) value.unsigned(wave);
    }

    private static WaveAction countLanesBelow(WaveOperands operands, int firstLane) {
        VectorSource mask = operands.source(0);
        VectorSource addend = operands.source(1);
        VectorResult result = operands.result();
        return wave -> {
            long[] masks = mask.unsigned(wave);
            long[] lanes = addend.unsigned(wave);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] += Long.bitCount(masks[lane] << firstLane & ((1L << lane) - 1));
            }
            result.writeBits(wave, lanes);
        };
    }

    /** The first two bits of OP_SEL allow reading inactive lanes, and make an inactive lane give zero. */
    private static WaveAction permuteRows(WaveOperands operands, int rowFlip) {
        int source = operands.register(Slot.SRC0);
        int previous = operands.register(Slot.DST);
        ScalarSource lowSelectors = operands.scalar(1);
        ScalarSource highSelectors = operands.scalar(2);
        boolean fetchesInactive = operands.bit(Field.OP_SEL, 0);
        boolean zeroesInactive = operands.bit(Field.OP_SEL, 1);
        VectorResult result = operands.result();
        return wave -> {
            long selectors = lowSelectors.unsigned(wave) | highSelectors.unsigned(wave) << Integer.SIZE;
            long readable = fetchesInactive ? -1 : wave.exec();
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                int from = ((lane & -ROW) ^ rowFlip) + (int) (selectors >>> (4 * (lane % ROW)) & 0xF);
                int otherwise = zeroesInactive ? 0 : wave.vector(previous)[lane];
                lanes[lane] = (readable >>> from & 1) != 0 ? wave.vector(source)[from] : otherwise;
            }
            result.writeBits(wave, lanes);
        };
    }

    private static WaveAction swapHalves(int source, VectorResult result) {
        return wave -> {
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0; lane < wave.size(); lane++) {
                lanes[lane] = wave.vector(source)[lane ^ HALF_WAVE];
            }
            result.writeBits(wave, lanes);
        };
    }

    /** The odd rows of the first register change places with the even rows of the second. */
    private static WaveAction swapRows(WaveOperands operands, int row) {
        int first = operands.register(Slot.DST);
        int second = operands.register(Slot.SRC0);
        boolean fetchesInactive = operands.get(Field.FETCH_INACTIVE) != 0;
        boolean zeroesInactive = operands.get(Field.BOUND_CTRL) != 0;
        return wave -> {
            int[][] before = {wave.vector(first).clone(), wave.vector(second).clone()};
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                boolean isOdd = (lane & row) != 0;
                boolean isReadable = fetchesInactive || (wave.exec() >>> (lane ^ row) & 1) != 0;
                if (isReadable || zeroesInactive) {
                    wave.vector(isOdd ? first : second)[lane] = isReadable ? before[isOdd ? 1 : 0][lane ^ row] : 0;
                }
            }
        };
    }
}
