package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.arithmetic.ByteFunctions;
import org.jspecify.annotations.Nullable;

/** Vector moves, selection, logic, shifts and bit fields. */
final class VectorBits {
    private VectorBits() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case V_NOP, V_PIPEFLUSH, V_CLREXCP -> _ -> {};
            case V_MOV_B16, V_MOV_B32, V_MOV_B64, V_ACCVGPR_MOV_B32, V_ACCVGPR_READ_B32, V_ACCVGPR_WRITE_B32 ->
                move(o.source(0), o.result());
            case V_SWAP_B32, V_SWAP_B16 -> swap(o);
            case V_CNDMASK_B32, V_CNDMASK_B16 -> select(o);

            case V_NOT_B32, V_NOT_B16 -> LaneWise.unsigned(o, (a, _, _) -> ~a);
            case V_AND_B32, V_AND_B16 -> LaneWise.unsigned(o, (a, b, _) -> a & b);
            case V_OR_B32, V_OR_B16 -> LaneWise.unsigned(o, (a, b, _) -> a | b);
            case V_XOR_B32, V_XOR_B16 -> LaneWise.unsigned(o, (a, b, _) -> a ^ b);
            case V_XNOR_B32 -> LaneWise.unsigned(o, (a, b, _) -> ~(a ^ b));
            case V_OR3_B32 -> LaneWise.unsigned(o, (a, b, c) -> a | b | c);
            case V_XOR3_B32 -> LaneWise.unsigned(o, (a, b, c) -> a ^ b ^ c);
            case V_BITOP3_B16, V_BITOP3_B32 ->
                byTruthTable(o, o.instruction().fields().truthTable());
            case V_AND_OR_B32 -> LaneWise.unsigned(o, (a, b, c) -> (a & b) | c);
            case V_LSHL_OR_B32 -> LaneWise.unsigned(o, (a, b, c) -> a << (b & 31) | c);
            case V_BFI_B32 -> LaneWise.unsigned(o, (a, b, c) -> (a & b) | (~a & c));

            case V_BFE_U32 -> LaneWise.unsigned(o, (a, b, c) -> BitFields.extract(a, b & 31, c & 31, false));
            case V_BFE_I32 -> LaneWise.signed(o, (a, b, c) -> BitFields.extract(a, b & 31, c & 31, true));
            case V_BFM_B32 -> LaneWise.unsigned(o, (a, b, _) -> ((1L << (a & 31)) - 1) << (b & 31));
            case V_ALIGNBIT_B32 -> LaneWise.unsigned(o, (a, b, c) -> (a << 32 | b) >>> (c & 31));
            case V_ALIGNBYTE_B32 -> LaneWise.unsigned(o, (a, b, c) -> (a << 32 | b) >>> (8 * (c & 3)));
            case V_PERM_B32 -> LaneWise.unsigned(o, (a, b, c) -> ByteFunctions.permute((int) a, (int) b, (int) c));
            case V_BFREV_B32 -> LaneWise.unsigned(o, (a, _, _) -> Integer.reverse((int) a));
            case V_BCNT_U32_B32 -> LaneWise.unsigned(o, (a, b, _) -> Long.bitCount(a) + b);
            case V_CLZ_I32_U32 -> LaneWise.unsigned(o, (a, _, _) -> BitFields.leadingZeros(a, Integer.SIZE));
            case V_CLS_I32 -> LaneWise.signed(o, (a, _, _) -> BitFields.leadingSigns(a, Integer.SIZE));
            case V_CTZ_I32_B32 -> LaneWise.unsigned(o, (a, _, _) -> BitFields.trailingZeros(a));
            default -> shift(o);
        };
    }

    private static @Nullable WaveAction shift(WaveOperands o) {
        int mask = o.width(o.opcode().operand(0).type()) - 1;
        return switch (o.opcode()) {
            case V_LSHLREV_B16, V_LSHLREV_B32, V_LSHLREV_B64, V_PK_LSHLREV_B16 ->
                LaneWise.unsigned(o, (a, b, _) -> b << (a & mask));
            case V_LSHRREV_B16, V_LSHRREV_B32, V_LSHRREV_B64, V_PK_LSHRREV_B16 ->
                LaneWise.unsigned(o, (a, b, _) -> b >>> (a & mask));
            case V_ASHRREV_I16, V_ASHRREV_I32, V_ASHRREV_I64, V_PK_ASHRREV_I16 ->
                LaneWise.signed(o, (a, b, _) -> b >> (a & mask));
            case V_LSHL_B32, V_LSHL_B64 -> LaneWise.unsigned(o, (a, b, _) -> a << (b & mask));
            case V_LSHR_B32, V_LSHR_B64 -> LaneWise.unsigned(o, (a, b, _) -> a >>> (b & mask));
            case V_ASHR_I32, V_ASHR_I64 -> LaneWise.signed(o, (a, b, _) -> a >> (b & mask));
            default -> null;
        };
    }

    private static WaveAction byTruthTable(WaveOperands operands, int table) {
        return LaneWise.unsigned(operands, (a, b, c) -> {
            long bits = 0;
            for (int row = 0; row < Byte.SIZE; row++) {
                long matches = ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
                bits |= (table >> row & 1) != 0 ? matches : 0;
            }
            return bits;
        });
    }

    private static WaveAction move(VectorSource source, VectorResult result) {
        return wave -> result.writeBits(wave, source.unsigned(wave));
    }

    private static WaveAction swap(WaveOperands operands) {
        int first = operands.register(Slot.DST);
        int second = operands.register(Slot.SRC0);
        SubDword firstPart = swappedPart(operands, WaveOperands.RESULT_BIT);
        SubDword secondPart = swappedPart(operands, 0);
        return wave -> {
            int[] a = wave.vector(first);
            int[] b = wave.vector(second);
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                int difference = firstPart.extract(a[lane], false) ^ secondPart.extract(b[lane], false);
                a[lane] ^= firstPart.place(difference, false);
                b[lane] ^= secondPart.place(difference, false);
            }
        };
    }

    private static SubDword swappedPart(WaveOperands operands, int bit) {
        if (operands.opcode() == GpuOpcode.V_SWAP_B32) {
            return SubDword.DWORD;
        }
        return operands.bit(Field.OP_SEL, bit) ? SubDword.WORD_1 : SubDword.WORD_0;
    }

    private static WaveAction select(WaveOperands operands) {
        VectorSource ifClear = operands.source(0);
        VectorSource ifSet = operands.source(1);
        ScalarSource condition = operands.scalar(2);
        VectorResult result = operands.result();
        return wave -> {
            long[] lanes = ifClear.unsigned(wave);
            long[] others = ifSet.unsigned(wave);
            long mask = condition.unsigned(wave);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] ^= (lanes[lane] ^ others[lane]) & -(mask >>> lane & 1);
            }
            result.writeBits(wave, lanes);
        };
    }
}
