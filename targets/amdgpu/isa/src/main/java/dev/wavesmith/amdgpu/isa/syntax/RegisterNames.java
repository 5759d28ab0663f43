package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;

/** The names of registers in assembly. */
public final class RegisterNames {
    private RegisterNames() {}

    public static String of(Register register) {
        StringBuilder name = new StringBuilder();
        print(register, name);
        return name.toString();
    }

    public static void print(Register register, StringBuilder out) {
        out.append(of(register.file()));
        switch (register.file()) {
            case SGPR, VGPR, AGPR, TTMP -> {
                if (register.dwords() == 1) {
                    out.append(register.index());
                } else {
                    out.append('[')
                            .append(register.index())
                            .append(':')
                            .append(register.end() - 1)
                            .append(']');
                }
            }
            case VCC, EXEC, FLAT_SCRATCH, XNACK_MASK -> {
                if (register.dwords() == 1) {
                    out.append(register.index() == 0 ? "_lo" : "_hi");
                }
            }
            default -> {}
        }
    }

    static String of(RegisterFile file) {
        return switch (file) {
            case SGPR -> "s";
            case VGPR -> "v";
            case AGPR -> "a";
            case TTMP -> "ttmp";
            case VCC -> "vcc";
            case EXEC -> "exec";
            case M0 -> "m0";
            case NULL -> "null";
            case FLAT_SCRATCH -> "flat_scratch";
            case XNACK_MASK -> "xnack_mask";
            case MODE -> "mode";
            case SCC -> "src_scc";
            case VCCZ -> "src_vccz";
            case EXECZ -> "src_execz";
            case SHARED_BASE -> "src_shared_base";
            case SHARED_LIMIT -> "src_shared_limit";
            case PRIVATE_BASE -> "src_private_base";
            case PRIVATE_LIMIT -> "src_private_limit";
            case POPS_EXITING_WAVE_ID -> "src_pops_exiting_wave_id";
            case LDS_DIRECT -> "src_lds_direct";
        };
    }
}
