package dev.wavesmith.isa.syntax;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX7;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Generation;

/** The {@code hwreg(…)} operand of {@code s_getreg_b32} and {@code s_setreg_b32}. */
final class HardwareRegisterNames {
    private static final NamedCode[] NAMES = {
        new NamedCode(1, "MODE", GFX7),
        new NamedCode(2, "STATUS", GFX7),
        new NamedCode(3, "TRAPSTS", GFX7),
        new NamedCode(4, "HW_ID", GFX7, GFX9),
        new NamedCode(5, "GPR_ALLOC", GFX7),
        new NamedCode(6, "LDS_ALLOC", GFX7),
        new NamedCode(7, "IB_STS", GFX7),
        new NamedCode(15, "SH_MEM_BASES", GFX9),
        new NamedCode(16, "TBA_LO", GFX9, GFX10),
        new NamedCode(17, "TBA_HI", GFX9, GFX10),
        new NamedCode(18, "TMA_LO", GFX9, GFX10),
        new NamedCode(19, "TMA_HI", GFX9, GFX10),
        new NamedCode(18, "PERF_SNAPSHOT_PC_LO", GFX11),
        new NamedCode(19, "PERF_SNAPSHOT_PC_HI", GFX11),
        new NamedCode(20, "FLAT_SCR_LO", GFX10),
        new NamedCode(21, "FLAT_SCR_HI", GFX10),
        new NamedCode(23, "HW_ID1", GFX10),
        new NamedCode(24, "HW_ID2", GFX10),
        new NamedCode(25, "POPS_PACKER", GFX10, GFX10),
        new NamedCode(27, "PERF_SNAPSHOT_DATA", GFX11),
        new NamedCode(29, "SHADER_CYCLES", GFX10)
    };

    private HardwareRegisterNames() {}

    static void print(int bits, Generation generation, StringBuilder out) {
        int id = bits & 0x3f;
        int offset = (bits >> 6) & 0x1f;
        int size = (bits >> 11) + 1;
        String name = NamedCode.find(NAMES, id, generation);
        out.append("hwreg(").append(name == null ? Integer.toString(id) : "HW_REG_" + name);
        if (offset != 0 || size != Integer.SIZE) {
            out.append(", ").append(offset).append(", ").append(size);
        }
        out.append(')');
    }
}
