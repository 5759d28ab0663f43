package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.run.arithmetic.ByteFunctions;
import org.jspecify.annotations.Nullable;

/** Vector integer arithmetic. Each function gives the exact result, which the clamp modifier can then saturate. */
final class VectorIntegers {
    private VectorIntegers() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case V_ADD_NC_U32, V_ADD_NC_U16, V_PK_ADD_U16 -> LaneWise.unsigned(o, (a, b, _) -> a + b);
            case V_ADD_NC_I32, V_ADD_NC_I16, V_PK_ADD_I16 -> LaneWise.signed(o, (a, b, _) -> a + b);
            case V_SUB_NC_U32, V_SUB_NC_U16, V_PK_SUB_U16 -> LaneWise.unsigned(o, (a, b, _) -> a - b);
            case V_SUB_NC_I32, V_SUB_NC_I16, V_PK_SUB_I16 -> LaneWise.signed(o, (a, b, _) -> a - b);
            case V_SUBREV_NC_U32, V_SUBREV_U16 -> LaneWise.unsigned(o, (a, b, _) -> b - a);
            case V_ADD_CO_U32, V_ADD_CO_CI_U32 -> withCarry(o, 1, 1);
            case V_SUB_CO_U32, V_SUB_CO_CI_U32 -> withCarry(o, 1, -1);
            case V_SUBREV_CO_U32, V_SUBREV_CO_CI_U32 -> withCarry(o, -1, 1);
            case V_ADD3_U32 -> LaneWise.unsigned(o, (a, b, c) -> a + b + c);
            case V_XAD_U32 -> LaneWise.unsigned(o, (a, b, c) -> (a ^ b) + c);
            case V_LSHL_ADD_U32 -> LaneWise.unsigned(o, (a, b, c) -> (a << (b & 31)) + c);
            case V_LSHL_ADD_U64 -> LaneWise.unsigned(o, (a, b, c) -> (a << (b & 7)) + c);
            case V_ADD_LSHL_U32 -> LaneWise.unsigned(o, (a, b, c) -> (a + b) << (c & 31));

            case V_MUL_LO_U32, V_MUL_LO_I32, V_MUL_LO_U16, V_PK_MUL_LO_U16 -> LaneWise.unsigned(o, (a, b, _) -> a * b);
            case V_MUL_HI_U32 -> LaneWise.unsigned(o, (a, b, _) -> (a * b) >>> 32);
            case V_MUL_HI_I32 -> LaneWise.signed(o, (a, b, _) -> (a * b) >> 32);
            case V_MUL_U32_U24 -> LaneWise.unsigned(o, (a, b, _) -> u24(a) * u24(b));
            case V_MUL_I32_I24 -> LaneWise.signed(o, (a, b, _) -> i24(a) * i24(b));
            case V_MUL_HI_U32_U24 -> LaneWise.unsigned(o, (a, b, _) -> (u24(a) * u24(b)) >>> 32);
            case V_MUL_HI_I32_I24 -> LaneWise.signed(o, (a, b, _) -> (i24(a) * i24(b)) >> 32);
            case V_MAD_U32_U24 -> LaneWise.unsigned(o, (a, b, c) -> u24(a) * u24(b) + c);
            case V_MAD_I32_I24 -> LaneWise.signed(o, (a, b, c) -> i24(a) * i24(b) + c);
            case V_MAD_U16, V_MAD_LEGACY_U16, V_PK_MAD_U16, V_MAD_U32_U16 ->
                LaneWise.unsigned(o, (a, b, c) -> a * b + c);
            case V_MAD_I16, V_MAD_LEGACY_I16, V_PK_MAD_I16, V_MAD_I32_I16 -> LaneWise.signed(o, (a, b, c) -> a * b + c);
            case V_MAD_U64_U32 -> wideMultiplyAdd(o, false);
            case V_MAD_I64_I32 -> wideMultiplyAdd(o, true);

            case V_MIN_U32, V_MIN_U16, V_PK_MIN_U16 -> LaneWise.unsigned(o, (a, b, _) -> Math.min(a, b));
            case V_MIN_I32, V_MIN_I16, V_PK_MIN_I16 -> LaneWise.signed(o, (a, b, _) -> Math.min(a, b));
            case V_MAX_U32, V_MAX_U16, V_PK_MAX_U16 -> LaneWise.unsigned(o, (a, b, _) -> Math.max(a, b));
            case V_MAX_I32, V_MAX_I16, V_PK_MAX_I16 -> LaneWise.signed(o, (a, b, _) -> Math.max(a, b));
            case V_MIN3_U32, V_MIN3_U16 -> LaneWise.unsigned(o, (a, b, c) -> Math.min(Math.min(a, b), c));
            case V_MIN3_I32, V_MIN3_I16 -> LaneWise.signed(o, (a, b, c) -> Math.min(Math.min(a, b), c));
            case V_MAX3_U32, V_MAX3_U16 -> LaneWise.unsigned(o, (a, b, c) -> Math.max(Math.max(a, b), c));
            case V_MAX3_I32, V_MAX3_I16 -> LaneWise.signed(o, (a, b, c) -> Math.max(Math.max(a, b), c));
            case V_MED3_U32, V_MED3_U16 -> LaneWise.unsigned(o, VectorIntegers::median);
            case V_MED3_I32, V_MED3_I16 -> LaneWise.signed(o, VectorIntegers::median);
            case V_MAXMIN_U32 -> LaneWise.unsigned(o, (a, b, c) -> Math.min(Math.max(a, b), c));
            case V_MAXMIN_I32 -> LaneWise.signed(o, (a, b, c) -> Math.min(Math.max(a, b), c));
            case V_MINMAX_U32 -> LaneWise.unsigned(o, (a, b, c) -> Math.max(Math.min(a, b), c));
            case V_MINMAX_I32 -> LaneWise.signed(o, (a, b, c) -> Math.max(Math.min(a, b), c));

            case V_SAD_U32 -> LaneWise.unsigned(o, (a, b, c) -> Math.abs(a - b) + c);
            case V_SAD_U16 -> LaneWise.unsigned(o, (a, b, c) -> differences(a, b, Short.SIZE, false) + c);
            case V_SAD_U8 -> LaneWise.unsigned(o, (a, b, c) -> differences(a, b, Byte.SIZE, false) + c);
            case V_SAD_HI_U8 -> LaneWise.unsigned(o, (a, b, c) -> (differences(a, b, Byte.SIZE, false) << 16) + c);
            case V_MSAD_U8 -> LaneWise.unsigned(o, (a, b, c) -> differences(a, b, Byte.SIZE, true) + c);
            case V_QSAD_PK_U16_U8 -> LaneWise.unsigned(o, (a, b, c) -> slidingDifferences(a, b, c, false));
            case V_MQSAD_PK_U16_U8 -> LaneWise.unsigned(o, (a, b, c) -> slidingDifferences(a, b, c, true));
            case V_LERP_U8 -> LaneWise.unsigned(o, (a, b, c) -> ByteFunctions.average((int) a, (int) b, (int) c));
            default -> null;
        };
    }

    private static long u24(long value) {
        return value & 0xFF_FFFF;
    }

    private static long i24(long value) {
        return value << 40 >> 40;
    }

    private static long median(long a, long b, long c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }

    private static long differences(long a, long b, int fieldBits, boolean masked) {
        return ByteFunctions.sumOfDifferences((int) a, (int) b, fieldBits, masked);
    }

    private static long slidingDifferences(long bytes, long reference, long sums, boolean masked) {
        long result = 0;
        for (int step = 0; step < 4; step++) {
            long sum = differences(bytes >>> (8 * step), reference, Byte.SIZE, masked) + (sums >>> (16 * step));
            result |= (sum & 0xFFFF) << (16 * step);
        }
        return result;
    }

    /** Adds the sources with these signs. A carry-in counts against the result if either is subtracted. */
    private static WaveAction withCarry(WaveOperands operands, int firstSign, int secondSign) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        ScalarSource carryIn = operands.scalar(2);
        VectorResult result = operands.result();
        ScalarResult carryOut = operands.scalarResult(1);
        int carrySign = firstSign * secondSign;
        return wave -> {
            long[] a = first.unsigned(wave);
            long[] b = second.unsigned(wave);
            long carries = carryIn.unsigned(wave);
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            long overflows = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = firstSign * a[lane] + secondSign * b[lane] + carrySign * (carries >>> lane & 1);
                overflows |= (lanes[lane] >>> Integer.SIZE & 1) << lane;
            }
            result.writeIntegers(wave, lanes, false);
            carryOut.write(wave, overflows & wave.enabledLanes());
        };
    }

    /** The second result is bit 64 of the sum. */
    private static WaveAction wideMultiplyAdd(WaveOperands operands, boolean signed) {
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource addend = operands.source(2);
        VectorResult result = operands.result();
        ScalarResult carryOut = operands.scalarResult(1);
        return wave -> {
            long[] a = signed ? first.signed(wave) : first.unsigned(wave);
            long[] b = signed ? second.signed(wave) : second.unsigned(wave);
            long[] c = addend.unsigned(wave);
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            long topBits = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                long product = a[lane] * b[lane];
                lanes[lane] = product + c[lane];
                long carry = Long.compareUnsigned(lanes[lane], product) < 0 ? 1 : 0;
                topBits |= (signed ? carry ^ (product ^ c[lane]) >>> 63 : carry) << lane;
            }
            result.writeBits(wave, lanes);
            carryOut.write(wave, topBits & wave.enabledLanes());
        };
    }
}
