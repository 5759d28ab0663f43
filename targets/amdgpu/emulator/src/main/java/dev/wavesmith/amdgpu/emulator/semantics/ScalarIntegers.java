package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The scalar unit's integer and bit operations. Unless a case says otherwise, SCC tells whether the result is not zero. */
final class ScalarIntegers {
    private static final int FIELD_WIDTH_SHIFT = 16;
    private static final int FIELD_WIDTH_MASK = 0x7F;

    private ScalarIntegers() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case S_MOV_B32, S_MOV_B64, S_MOVK_I32 -> unsigned(o, (a, _) -> a);
            case S_CMOV_B32, S_CMOV_B64, S_CMOVK_I32, S_CSELECT_B32, S_CSELECT_B64 -> select(o);

            case S_ADD_U32 -> withCarry(o, 1, 1, 0);
            case S_ADDC_U32 -> withCarry(o, 1, 1, 1);
            case S_SUB_U32 -> withCarry(o, 1, -1, 0);
            case S_SUBB_U32 -> withCarry(o, 1, -1, -1);
            case S_LSHL1_ADD_U32 -> withCarry(o, 2, 1, 0);
            case S_LSHL2_ADD_U32 -> withCarry(o, 4, 1, 0);
            case S_LSHL3_ADD_U32 -> withCarry(o, 8, 1, 0);
            case S_LSHL4_ADD_U32 -> withCarry(o, 16, 1, 0);
            case S_ADD_I32, S_ADDK_I32 -> withOverflow(o, 1);
            case S_SUB_I32 -> withOverflow(o, -1);
            case S_ADD_NC_U64 -> unsigned(o, (a, b) -> a + b);
            case S_SUB_NC_U64 -> unsigned(o, (a, b) -> a - b);
            case S_MUL_I32, S_MULK_I32, S_MUL_U64 -> signed(o, (a, b) -> a * b);
            case S_MUL_HI_I32 -> signed(o, (a, b) -> (a * b) >> 32);
            case S_MUL_HI_U32 -> unsigned(o, (a, b) -> (a * b) >>> 32);
            case S_ABS_I32 -> signed(o, (a, _) -> Math.abs(a));
            case S_ABSDIFF_I32 -> signed(o, (a, b) -> Math.abs((long) (int) (a - b)));
            case S_MIN_I32 -> extreme(o, true, -1);
            case S_MIN_U32 -> extreme(o, false, -1);
            case S_MAX_I32 -> extreme(o, true, 1);
            case S_MAX_U32 -> extreme(o, false, 1);
            case S_SEXT_I32_I8 -> signed(o, (a, _) -> (byte) a);
            case S_SEXT_I32_I16 -> signed(o, (a, _) -> (short) a);

            case S_PACK_LL_B32_B16 -> unsigned(o, ConversionSemantics::halves);
            case S_PACK_LH_B32_B16 -> unsigned(o, (a, b) -> ConversionSemantics.halves(a, b >>> 16));
            case S_PACK_HL_B32_B16 -> unsigned(o, (a, b) -> ConversionSemantics.halves(a >>> 16, b));
            case S_PACK_HH_B32_B16 -> unsigned(o, (a, b) -> ConversionSemantics.halves(a >>> 16, b >>> 16));
            default -> logic(o);
        };
    }

    private static @Nullable WaveAction logic(WaveOperands o) {
        return switch (o.opcode()) {
            case S_NOT_B32, S_NOT_B64 -> unsigned(o, (a, _) -> ~a);
            case S_AND_B32, S_AND_B64 -> unsigned(o, (a, b) -> a & b);
            case S_OR_B32, S_OR_B64 -> unsigned(o, (a, b) -> a | b);
            case S_XOR_B32, S_XOR_B64 -> unsigned(o, (a, b) -> a ^ b);
            case S_NAND_B32, S_NAND_B64 -> unsigned(o, (a, b) -> ~(a & b));
            case S_NOR_B32, S_NOR_B64 -> unsigned(o, (a, b) -> ~(a | b));
            case S_XNOR_B32, S_XNOR_B64 -> unsigned(o, (a, b) -> ~(a ^ b));
            case S_AND_NOT1_B32, S_AND_NOT1_B64 -> unsigned(o, (a, b) -> a & ~b);
            case S_OR_NOT1_B32, S_OR_NOT1_B64 -> unsigned(o, (a, b) -> a | ~b);

            case S_AND_SAVEEXEC_B32, S_AND_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> a & exec);
            case S_OR_SAVEEXEC_B32, S_OR_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> a | exec);
            case S_XOR_SAVEEXEC_B32, S_XOR_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> a ^ exec);
            case S_NAND_SAVEEXEC_B32, S_NAND_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> ~(a & exec));
            case S_NOR_SAVEEXEC_B32, S_NOR_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> ~(a | exec));
            case S_XNOR_SAVEEXEC_B32, S_XNOR_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> ~(a ^ exec));
            case S_AND_NOT0_SAVEEXEC_B32, S_AND_NOT0_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> ~a & exec);
            case S_AND_NOT1_SAVEEXEC_B32, S_AND_NOT1_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> a & ~exec);
            case S_OR_NOT0_SAVEEXEC_B32, S_OR_NOT0_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> ~a | exec);
            case S_OR_NOT1_SAVEEXEC_B32, S_OR_NOT1_SAVEEXEC_B64 -> onExec(o, true, (a, exec) -> a | ~exec);
            case S_AND_NOT0_WREXEC_B32, S_AND_NOT0_WREXEC_B64 -> onExec(o, false, (a, exec) -> ~a & exec);
            case S_AND_NOT1_WREXEC_B32, S_AND_NOT1_WREXEC_B64 -> onExec(o, false, (a, exec) -> a & ~exec);
            default -> bits(o);
        };
    }

    private static @Nullable WaveAction bits(WaveOperands o) {
        int width = o.scalar(0).width();
        int last = width - 1;
        long all = -1L >>> (Long.SIZE - width);
        return switch (o.opcode()) {
            case S_LSHL_B32, S_LSHL_B64 -> unsigned(o, (a, b) -> a << (b & last));
            case S_LSHR_B32, S_LSHR_B64 -> unsigned(o, (a, b) -> a >>> (b & last));
            case S_ASHR_I32, S_ASHR_I64 -> signed(o, (a, b) -> a >> (b & last));
            case S_BFE_U32, S_BFE_U64 -> unsigned(o, (a, b) -> BitFields.extract(a, b & last, fieldWidth(b), false));
            case S_BFE_I32, S_BFE_I64 -> signed(o, (a, b) -> BitFields.extract(a, b & last, fieldWidth(b), true));
            case S_BFM_B32 -> unsigned(o, (a, b) -> ((1L << (a & 31)) - 1) << (b & 31));
            case S_BFM_B64 -> unsigned(o, (a, b) -> ((1L << a) - 1) << b);
            case S_BITSET0_B32 -> unsigned(o, (bit, old) -> old & ~(1L << (bit & 31)));
            case S_BITSET1_B32 -> unsigned(o, (bit, old) -> old | 1L << (bit & 31));
            case S_BITSET0_B64 -> unsigned(o, (bit, old) -> old & ~(1L << bit));
            case S_BITSET1_B64 -> unsigned(o, (bit, old) -> old | 1L << bit);
            case S_BITCMP0_B32, S_BITCMP0_B64 -> testBit(o, 0);
            case S_BITCMP1_B32, S_BITCMP1_B64 -> testBit(o, 1);
            case S_BREV_B32, S_BREV_B64 -> unsigned(o, (a, _) -> Long.reverse(a) >>> (Long.SIZE - width));
            case S_BCNT0_I32_B32, S_BCNT0_I32_B64 -> unsigned(o, (a, _) -> width - Long.bitCount(a));
            case S_BCNT1_I32_B32, S_BCNT1_I32_B64 -> unsigned(o, (a, _) -> Long.bitCount(a));
            case S_CTZ_I32_B32, S_CTZ_I32_B64 -> unsigned(o, (a, _) -> BitFields.trailingZeros(a));
            case S_FF0_I32_B32, S_FF0_I32_B64 -> unsigned(o, (a, _) -> BitFields.trailingZeros(~a & all));
            case S_CLZ_I32_U32, S_CLZ_I32_U64 -> unsigned(o, (a, _) -> BitFields.leadingZeros(a, width));
            case S_CLS_I32, S_CLS_I32_I64 -> signed(o, (a, _) -> BitFields.leadingSigns(a, width));
            case S_WQM_B32, S_WQM_B64 -> unsigned(o, (a, _) -> occupiedQuads(a) * 0xF);
            case S_QUADMASK_B32, S_QUADMASK_B64 ->
                unsigned(o, (a, _) -> Long.compress(occupiedQuads(a), occupiedQuads(-1)));
            case S_BITREPLICATE_B64_B32 -> unsigned(o, (a, _) -> Long.expand(a, 0x5555_5555_5555_5555L) * 3);
            default -> null;
        };
    }

    private static long fieldWidth(long control) {
        return control >>> FIELD_WIDTH_SHIFT & FIELD_WIDTH_MASK;
    }

    /** The lowest bit of each group of four that has any bit set. */
    private static long occupiedQuads(long mask) {
        return (mask | mask >>> 1 | mask >>> 2 | mask >>> 3) & 0x1111_1111_1111_1111L;
    }

    private static WaveAction unsigned(WaveOperands operands, LongBinaryOperator function) {
        return compute(operands, false, function);
    }

    private static WaveAction signed(WaveOperands operands, LongBinaryOperator function) {
        return compute(operands, true, function);
    }

    private static WaveAction compute(WaveOperands operands, boolean signed, LongBinaryOperator function) {
        ScalarSource first = operands.scalar(0);
        ScalarSource second = operands.scalar(1);
        ScalarResult result = operands.scalarResult(0);
        boolean setsScc = setsScc(operands.opcode());
        return wave -> {
            long a = signed ? first.signed(wave) : first.unsigned(wave);
            long b = signed ? second.signed(wave) : second.unsigned(wave);
            boolean isNonZero = result.write(wave, function.applyAsLong(a, b));
            if (setsScc) {
                wave.setScc(isNonZero);
            }
        };
    }

    /** Stated here, and not read from the instruction table, so that a mistake in the table shows as a wrong result. */
    private static boolean setsScc(GpuOpcode opcode) {
        return switch (Mnemonics.words(opcode).get(1)) {
            case "MOV", "MOVK", "MUL", "MULK", "SEXT", "PACK", "BFM", "BITSET0", "BITSET1" -> false;
            case "ADD", "SUB", "BREV", "CTZ", "FF0", "CLZ", "CLS", "BITREPLICATE" -> false;
            default -> true;
        };
    }

    private static WaveAction select(WaveOperands operands) {
        ScalarSource ifSet = operands.scalar(0);
        ScalarSource ifClear = operands.scalar(1);
        ScalarResult result = operands.scalarResult(0);
        return wave -> result.write(wave, (wave.scc() ? ifSet : ifClear).unsigned(wave));
    }

    /** Adds the sources and SCC, each times its factor. SCC becomes the carry or the borrow. */
    private static WaveAction withCarry(WaveOperands operands, int firstFactor, int secondFactor, int carryFactor) {
        ScalarSource a = operands.scalar(0);
        ScalarSource b = operands.scalar(1);
        ScalarResult result = operands.scalarResult(0);
        return wave -> {
            long sum =
                    firstFactor * a.unsigned(wave) + secondFactor * b.unsigned(wave) + (wave.scc() ? carryFactor : 0);
            result.write(wave, sum);
            wave.setScc(sum >>> Integer.SIZE != 0);
        };
    }

    /** SCC becomes the signed overflow. */
    private static WaveAction withOverflow(WaveOperands operands, int secondSign) {
        ScalarSource a = operands.scalar(0);
        ScalarSource b = operands.scalar(1);
        ScalarResult result = operands.scalarResult(0);
        return wave -> {
            long sum = a.signed(wave) + secondSign * b.signed(wave);
            result.write(wave, sum);
            wave.setScc(sum != (int) sum);
        };
    }

    /** SCC tells whether the first source won outright. */
    private static WaveAction extreme(WaveOperands operands, boolean signed, int direction) {
        ScalarSource first = operands.scalar(0);
        ScalarSource second = operands.scalar(1);
        ScalarResult result = operands.scalarResult(0);
        return wave -> {
            long a = signed ? first.signed(wave) : first.unsigned(wave);
            long b = signed ? second.signed(wave) : second.unsigned(wave);
            wave.setScc(direction * (a - b) > 0);
            result.write(wave, wave.scc() ? a : b);
        };
    }

    private static WaveAction testBit(WaveOperands operands, int expected) {
        ScalarSource value = operands.scalar(0);
        ScalarSource bit = operands.scalar(1);
        return wave ->
                wave.setScc((value.unsigned(wave) >>> (bit.unsigned(wave) & (value.width() - 1)) & 1) == expected);
    }

    /** Changes EXEC, and leaves its old or its new value in the result. SCC tells whether any lane is left. */
    private static WaveAction onExec(WaveOperands operands, boolean savesOld, LongBinaryOperator function) {
        ScalarSource source = operands.scalar(0);
        ScalarResult result = operands.scalarResult(0);
        ScalarResult exec = new ScalarResult(WaveRegisters.EXEC, result.width());
        return wave -> {
            long old = exec.read(wave);
            long changed = function.applyAsLong(source.unsigned(wave), old);
            result.write(wave, savesOld ? old : changed);
            wave.setScc(exec.write(wave, changed));
        };
    }
}
