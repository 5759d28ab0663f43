package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Register numbers that M0 is added to: the {@code movrel} moves, and gfx9's indexing mode. Such an instruction is
 * rewritten to the registers that it names at that moment, so the rules see those too.
 */
public final class RegisterIndexing {
    private static final int INDEX_MASK = 0xFF;
    private static final int MODE_SHIFT = 12;
    private static final int MODE_MASK = 0xF;
    private static final int RESULT = 1 << WaveOperands.RESULT_BIT;
    private static final int FIRST_SOURCE = 1;

    private RegisterIndexing() {}

    /** The instructions that set the indexing mode, and the relative moves, which never run as they stand. */
    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case S_SET_GPR_IDX_ON -> setIndex(o.scalar(0)).then(setOperands(o.constant(1) & MODE_MASK));
            case S_SET_GPR_IDX_IDX -> setIndex(o.scalar(0));
            case S_SET_GPR_IDX_MODE -> setOperands(o.constant(0) & MODE_MASK);
            case S_SET_GPR_IDX_OFF -> wave -> wave.setIndexedOperands(0);
            case S_MOVRELS_B32,
                    S_MOVRELS_B64,
                    S_MOVRELD_B32,
                    S_MOVRELD_B64,
                    V_MOVRELS_B32,
                    V_MOVRELD_B32,
                    V_MOVRELSD_B32 ->
                _ -> {
                    throw new IllegalStateException("a relative move was not resolved");
                };
            default -> null;
        };
    }

    private static WaveAction setIndex(ScalarSource index) {
        return wave -> {
            int rest = wave.scalar(WaveRegisters.M0) & ~INDEX_MASK;
            wave.setScalar(WaveRegisters.M0, rest | ((int) index.unsigned(wave) & INDEX_MASK));
        };
    }

    private static WaveAction setOperands(int operands) {
        return wave -> {
            wave.setScalar(
                    WaveRegisters.M0,
                    (wave.scalar(WaveRegisters.M0) & ~(MODE_MASK << MODE_SHIFT)) | operands << MODE_SHIFT);
            wave.setIndexedOperands(operands);
        };
    }

    /** The instruction with the present index added to its relative operands. */
    public static GpuInstruction resolve(GpuInstruction instruction, Wave wave) {
        int index = wave.scalar(WaveRegisters.M0);
        return switch (instruction.opcode()) {
            case S_MOVRELS_B32 -> shifted(instruction, GpuOpcode.S_MOV_B32, FIRST_SOURCE, index, wave);
            case S_MOVRELS_B64 -> shifted(instruction, GpuOpcode.S_MOV_B64, FIRST_SOURCE, index, wave);
            case S_MOVRELD_B32 -> shifted(instruction, GpuOpcode.S_MOV_B32, RESULT, index, wave);
            case S_MOVRELD_B64 -> shifted(instruction, GpuOpcode.S_MOV_B64, RESULT, index, wave);
            case V_MOVRELS_B32 -> shifted(instruction, GpuOpcode.V_MOV_B32, FIRST_SOURCE, index, wave);
            case V_MOVRELD_B32 -> shifted(instruction, GpuOpcode.V_MOV_B32, RESULT, index, wave);
            case V_MOVRELSD_B32 -> shifted(instruction, GpuOpcode.V_MOV_B32, FIRST_SOURCE | RESULT, index, wave);
            default ->
                instruction.opcode().unit() == Unit.VALU
                        ? shifted(instruction, instruction.opcode(), wave.indexedOperands(), index & INDEX_MASK, wave)
                        : instruction;
        };
    }

    /**
     * An element index that is out of range is poison in the IR and no error, so a source beyond the wave's registers
     * reads register 0, as in hardware. A result there is a fault.
     */
    private static GpuInstruction shifted(
            GpuInstruction instruction, GpuOpcode opcode, int relative, int index, Wave wave) {
        boolean isVector = opcode.unit() == Unit.VALU;
        int count = isVector ? wave.vgprCount() : WaveRegisters.VCC;
        List<GpuOperand> operands = new ArrayList<>(instruction.operands());
        for (int position = 0; position < operands.size(); position++) {
            OperandSpec spec = opcode.operand(position);
            int bit = spec.slot() == Slot.DST ? WaveOperands.RESULT_BIT : spec.sourceNumber();
            if (bit >= 0
                    && (relative >> bit & 1) != 0
                    && operands.get(position) instanceof Register register
                    && register.isVector() == isVector) {
                boolean isInRange = register.end() + Integer.toUnsignedLong(index) <= count;
                if (!isInRange && spec.isResult()) {
                    throw new Fault(Fault.Kind.REGISTER, "the index " + index + " lies beyond the wave's registers");
                }
                operands.set(position, register.part(isInRange ? index : -register.index(), register.dwords()));
            }
        }
        return new GpuInstruction(opcode, instruction.encoding(), operands, instruction.fields());
    }
}
