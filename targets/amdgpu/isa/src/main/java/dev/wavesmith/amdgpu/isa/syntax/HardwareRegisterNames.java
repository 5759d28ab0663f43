package dev.wavesmith.amdgpu.isa.syntax;

import static dev.wavesmith.amdgpu.isa.Generation.GFX10;
import static dev.wavesmith.amdgpu.isa.Generation.GFX101;
import static dev.wavesmith.amdgpu.isa.Generation.GFX11;
import static dev.wavesmith.amdgpu.isa.Generation.GFX12;
import static dev.wavesmith.amdgpu.isa.Generation.GFX6;
import static dev.wavesmith.amdgpu.isa.Generation.GFX9;
import static dev.wavesmith.amdgpu.isa.Generation.GFX942;
import static dev.wavesmith.amdgpu.isa.Generation.GFX950;

import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.HardwareField;

/** The {@code hwreg(…)} operand of {@code s_getreg_b32} and {@code s_setreg_b32}. */
final class HardwareRegisterNames {
    private static final NamedCode[] NAMES = {
        new NamedCode(1, "MODE", GFX6, GFX11),
        new NamedCode(2, "STATUS", GFX6, GFX11),
        new NamedCode(3, "TRAPSTS", GFX6, GFX11),
        new NamedCode(4, "HW_ID", GFX6, GFX950),
        new NamedCode(5, "GPR_ALLOC", GFX6, GFX11),
        new NamedCode(6, "LDS_ALLOC", GFX6, GFX11),
        new NamedCode(7, "IB_STS", GFX6),
        new NamedCode(15, "SH_MEM_BASES", GFX9, GFX11),
        new NamedCode(16, "TBA_LO", GFX9, GFX10),
        new NamedCode(17, "TBA_HI", GFX9, GFX10),
        new NamedCode(18, "TMA_LO", GFX9, GFX10),
        new NamedCode(19, "TMA_HI", GFX9, GFX10),
        new NamedCode(20, "XCC_ID", GFX942, GFX950),
        new NamedCode(21, "SQ_PERF_SNAPSHOT_DATA", GFX942, GFX950),
        new NamedCode(22, "SQ_PERF_SNAPSHOT_DATA1", GFX942, GFX950),
        new NamedCode(23, "SQ_PERF_SNAPSHOT_PC_LO", GFX942, GFX950),
        new NamedCode(24, "SQ_PERF_SNAPSHOT_PC_HI", GFX942, GFX950),
        new NamedCode(18, "PERF_SNAPSHOT_PC_LO", GFX11, GFX11),
        new NamedCode(19, "PERF_SNAPSHOT_PC_HI", GFX11, GFX11),
        new NamedCode(20, "FLAT_SCR_LO", GFX101, GFX11),
        new NamedCode(21, "FLAT_SCR_HI", GFX101, GFX11),
        new NamedCode(22, "XNACK_MASK", GFX101, GFX101),
        new NamedCode(23, "HW_ID1", GFX101, GFX11),
        new NamedCode(24, "HW_ID2", GFX101, GFX11),
        new NamedCode(25, "POPS_PACKER", GFX101, GFX10),
        new NamedCode(27, "PERF_SNAPSHOT_DATA", GFX11, GFX11),
        new NamedCode(29, "SHADER_CYCLES", GFX10, GFX11),
        new NamedCode(1, "WAVE_MODE", GFX12),
        new NamedCode(2, "WAVE_STATUS", GFX12),
        new NamedCode(4, "WAVE_STATE_PRIV", GFX12),
        new NamedCode(5, "WAVE_GPR_ALLOC", GFX12),
        new NamedCode(6, "WAVE_LDS_ALLOC", GFX12),
        new NamedCode(10, "PERF_SNAPSHOT_DATA", GFX12),
        new NamedCode(11, "PERF_SNAPSHOT_PC_LO", GFX12),
        new NamedCode(12, "PERF_SNAPSHOT_PC_HI", GFX12),
        new NamedCode(15, "PERF_SNAPSHOT_DATA1", GFX12),
        new NamedCode(16, "PERF_SNAPSHOT_DATA2", GFX12),
        new NamedCode(17, "WAVE_EXCP_FLAG_PRIV", GFX12),
        new NamedCode(18, "WAVE_EXCP_FLAG_USER", GFX12),
        new NamedCode(19, "WAVE_TRAP_CTRL", GFX12),
        new NamedCode(20, "WAVE_SCRATCH_BASE_LO", GFX12),
        new NamedCode(21, "WAVE_SCRATCH_BASE_HI", GFX12),
        new NamedCode(23, "WAVE_HW_ID1", GFX12),
        new NamedCode(24, "WAVE_HW_ID2", GFX12),
        new NamedCode(26, "WAVE_SCHED_MODE", GFX12),
        new NamedCode(29, "SHADER_CYCLES_LO", GFX12),
        new NamedCode(30, "SHADER_CYCLES_HI", GFX12),
        new NamedCode(31, "WAVE_DVGPR_ALLOC_LO", GFX12),
        new NamedCode(32, "WAVE_DVGPR_ALLOC_HI", GFX12)
    };

    private HardwareRegisterNames() {}

    /** Reads what follows {@code hwreg}. */
    static int parse(Line line, Expressions expressions, Generation generation) {
        line.expect("(");
        int id = NamedCode.parse(NAMES, "HW_REG_", 0x3f, line, expressions, generation);
        int offset = 0;
        int size = Integer.SIZE;
        if (line.accept(",")) {
            offset = expressions.number(0, Integer.SIZE - 1);
            line.expect(",");
            size = expressions.number(1, Integer.SIZE);
        }
        line.expect(")");
        return new HardwareField(id, offset, size).operand();
    }

    static void print(int bits, Generation generation, StringBuilder out) {
        HardwareField field = HardwareField.ofOperand(bits);
        String name = NamedCode.find(NAMES, field.register(), generation);
        out.append("hwreg(").append(name == null ? Integer.toString(field.register()) : "HW_REG_" + name);
        if (field.firstBit() != 0 || field.width() != Integer.SIZE) {
            out.append(", ").append(field.firstBit()).append(", ").append(field.width());
        }
        out.append(')');
    }
}
