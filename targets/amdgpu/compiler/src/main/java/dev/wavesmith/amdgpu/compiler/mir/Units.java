package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;

/** The numbering of physical 32-bit registers. Virtual registers take the units from {@link #FIRST_VIRTUAL} on. */
public final class Units {
    public static final int FIRST_SGPR = 0;
    public static final int VCC = 106;
    public static final int M0 = VCC + 2;
    public static final int EXEC = M0 + 2;
    public static final int SCC = EXEC + 2;

    /** SCC leaves its second unit free. */
    public static final int EXITING_WAVE = SCC + 1;

    public static final int MODE = SCC + 2;
    public static final int FLAT_SCRATCH = MODE + 2;
    public static final int SHARED_BASE = FLAT_SCRATCH + 2;
    public static final int PRIVATE_BASE = SHARED_BASE + 2;
    public static final int NULL = PRIVATE_BASE + 2;
    /** The trap temporaries from ttmp6 on, where some GPUs leave the work-group ids. */
    public static final int TTMP6 = NULL + 2;

    public static final int FIRST_VGPR = 128;
    public static final int FIRST_AGPR = FIRST_VGPR + Target.ADDRESSABLE_VGPRS;
    public static final int FIRST_VIRTUAL = FIRST_AGPR + Target.ADDRESSABLE_VGPRS;

    private static final int FIRST_NUMBERED_TTMP = 6;

    /** The files from {@link #VCC} on, two units each. */
    private static final List<RegisterFile> SPECIAL_FILES = List.of(
            RegisterFile.VCC,
            RegisterFile.M0,
            RegisterFile.EXEC,
            RegisterFile.SCC,
            RegisterFile.MODE,
            RegisterFile.FLAT_SCRATCH,
            RegisterFile.SHARED_BASE,
            RegisterFile.PRIVATE_BASE,
            RegisterFile.NULL);

    /** Nearly every operand is this narrow. */
    private static final int MOST_SHARED_DWORDS = 2;

    /** By unit and width. */
    private static final Register[] SHARED = new Register[FIRST_VIRTUAL * MOST_SHARED_DWORDS];

    static {
        for (int index = 0; index < SHARED.length; index++) {
            SHARED[index] = name(index / MOST_SHARED_DWORDS, index % MOST_SHARED_DWORDS + 1);
        }
    }

    private Units() {}

    /** Whether the registers of a file have units. */
    public static boolean has(RegisterFile file) {
        return file == RegisterFile.SGPR
                || file == RegisterFile.VGPR
                || file == RegisterFile.AGPR
                || SPECIAL_FILES.contains(file);
    }

    public static int first(Bank bank) {
        return bank == Bank.SGPR ? FIRST_SGPR : bank == Bank.VGPR ? FIRST_VGPR : FIRST_AGPR;
    }

    /** The bank of a physical unit. */
    public static Bank bank(int unit) {
        return unit < FIRST_VGPR ? Bank.SGPR : unit < FIRST_AGPR ? Bank.VGPR : Bank.AGPR;
    }

    static Register register(int unit, int dwords) {
        return dwords <= MOST_SHARED_DWORDS ? SHARED[unit * MOST_SHARED_DWORDS + dwords - 1] : name(unit, dwords);
    }

    private static Register name(int unit, int dwords) {
        if (unit >= FIRST_AGPR) {
            return new Register(RegisterFile.AGPR, unit - FIRST_AGPR, dwords);
        }
        if (unit >= FIRST_VGPR) {
            return Register.vgpr(unit - FIRST_VGPR, dwords);
        }
        if (unit >= TTMP6) {
            return new Register(RegisterFile.TTMP, FIRST_NUMBERED_TTMP + unit - TTMP6, dwords);
        }
        if (unit == EXITING_WAVE) {
            return new Register(RegisterFile.POPS_EXITING_WAVE_ID, 0, 1);
        }
        if (unit < VCC) {
            return Register.sgpr(unit - FIRST_SGPR, dwords);
        }
        return new Register(SPECIAL_FILES.get((unit - VCC) / 2), unit % 2, dwords);
    }

    static int of(Register register) {
        int special = SPECIAL_FILES.indexOf(register.file());
        int first = switch (register.file()) {
            case SGPR -> FIRST_SGPR;
            case VGPR -> FIRST_VGPR;
            case AGPR -> FIRST_AGPR;
            default -> special < 0 ? -1 : VCC + 2 * special;
        };
        if (first < 0) {
            throw new IllegalArgumentException("compiled code does not use " + register.file());
        }
        return first + register.index();
    }
}
