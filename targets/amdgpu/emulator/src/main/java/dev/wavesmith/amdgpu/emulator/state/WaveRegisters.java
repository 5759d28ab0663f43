package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.fault.Fault;

/** How a {@link Wave} numbers its registers. SGPRs and VGPRs have their own numbers, and special ones come after. */
public final class WaveRegisters {
    public static final int VCC = 106;
    public static final int TTMP = 108;
    public static final int M0 = 124;
    public static final int EXEC = 126;
    public static final int FLAT_SCRATCH = 128;
    public static final int XNACK_MASK = 130;

    /** Takes what is written to {@code null}, at any width. */
    public static final int DISCARD = 132;

    public static final int SCALARS = DISCARD + 16;

    /** The number of a0. */
    public static final int AGPR = Target.ADDRESSABLE_VGPRS;

    /** VGPRs that no instruction can name, for the values between the parts of one instruction. */
    public static final int SHUFFLED_SOURCE = 2 * Target.ADDRESSABLE_VGPRS;

    public static final int EARLY_RESULT = SHUFFLED_SOURCE + 2;
    public static final int VECTORS = EARLY_RESULT + 1;

    /** What memory holds, in every byte, before a kernel writes it. */
    public static final byte GARBAGE_BYTE = (byte) 0xBD;

    /** What registers hold before a kernel writes them: this, with the register's number in the low bits. */
    static final int GARBAGE = 0xBAD0_0000;

    private WaveRegisters() {}

    /** The number of the first dword of a scalar register that holds a value. */
    public static int scalarIndex(Register register) {
        int first = switch (register.file()) {
            case SGPR -> 0;
            case VCC -> VCC;
            case TTMP -> TTMP;
            case M0 -> M0;
            case EXEC -> EXEC;
            case FLAT_SCRATCH -> FLAT_SCRATCH;
            case XNACK_MASK -> XNACK_MASK;
            case NULL -> DISCARD;
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, register.file() + " cannot be used here");
        };
        return first + register.index();
    }

    /** The number of the first dword of a VGPR or an AGPR. */
    public static int vectorIndex(Register register) {
        return register.file() == RegisterFile.AGPR ? AGPR + register.index() : register.index();
    }

    public static String vectorName(int index) {
        return index < AGPR ? "v" + index : "a" + (index - AGPR);
    }

    /** How a message calls a scalar register. */
    public static String scalarName(int index) {
        if (index < VCC) {
            return "s" + index;
        }
        if (index >= TTMP && index < M0) {
            return "ttmp" + (index - TTMP);
        }
        return index == M0 ? "m0" : index < TTMP ? "vcc" : index < FLAT_SCRATCH ? "exec" : "flat_scratch";
    }
}
