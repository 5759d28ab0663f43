package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Capacities;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The numbers that stand for registers in a 9-bit source field. Narrower fields hold a part of that range. */
@SuppressWarnings("EnumOrdinal")
final class RegisterCodes {
    static final int LITERAL = 255;
    static final int FIRST_VGPR = 256;
    static final int NONE = -1;

    private static final RegisterFile[] FILES = RegisterFile.values();

    /** The count of a file that has one code, whatever the operand's width. */
    private static final int ANY_WIDTH = -1;

    private final int[] firstCodes = new int[FILES.length];
    private final int vectorAlignment;
    private final int[] counts = new int[FILES.length];
    /** One more than the ordinal of the file that has a code, or 0. */
    private final byte[] filesByCode = new byte[FIRST_VGPR + Target.ADDRESSABLE_VGPRS];

    RegisterCodes(Target target) {
        Generation generation = target.gpu().generation();
        boolean oldest = generation.compareTo(Generation.GFX9) < 0;
        boolean nullFirst = generation.compareTo(Generation.GFX11) >= 0;
        int sgprs = generation == Generation.GFX8
                ? Capacities.GFX8_NAMED_SGPRS
                : target.capacities().addressableSgprs();
        add(RegisterFile.SGPR, 0, sgprs);
        vectorAlignment = target.has(Feature.ALIGNED_VECTOR_TUPLES) ? 2 : 1;
        if (target.has(Feature.AGPRS)) {
            // They have the codes of the VGPRs, and a bit elsewhere says which is meant.
            add(RegisterFile.AGPR, FIRST_VGPR, Target.ADDRESSABLE_VGPRS);
        }
        add(RegisterFile.VGPR, FIRST_VGPR, Target.ADDRESSABLE_VGPRS);
        add(RegisterFile.VCC, 106, 2);
        add(RegisterFile.TTMP, oldest ? 112 : 108, oldest ? 12 : 16);
        add(RegisterFile.M0, nullFirst ? 125 : 124, 1);
        add(RegisterFile.EXEC, 126, 2);
        add(RegisterFile.VCCZ, 251, ANY_WIDTH);
        add(RegisterFile.EXECZ, 252, ANY_WIDTH);
        add(RegisterFile.SCC, 253, ANY_WIDTH);
        add(RegisterFile.LDS_DIRECT, 254, 1);
        if (target.has(Feature.NULL_REGISTER)) {
            add(RegisterFile.NULL, nullFirst ? 124 : 125, ANY_WIDTH);
        }
        if (target.has(Feature.FLAT_INSTRUCTIONS) && !target.has(Feature.FLAT_SCRATCH_IN_HARDWARE_REGISTER)) {
            add(RegisterFile.FLAT_SCRATCH, sgprs, 2);
        }
        if (target.has(Feature.XNACK) && !target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            add(RegisterFile.XNACK_MASK, 104, 2);
        }
        if (target.has(Feature.APERTURE_REGISTERS)) {
            add(RegisterFile.SHARED_BASE, 235, ANY_WIDTH);
            add(RegisterFile.SHARED_LIMIT, 236, ANY_WIDTH);
            add(RegisterFile.PRIVATE_BASE, 237, ANY_WIDTH);
            add(RegisterFile.PRIVATE_LIMIT, 238, ANY_WIDTH);
            add(RegisterFile.POPS_EXITING_WAVE_ID, 239, ANY_WIDTH);
        }
    }

    private void add(RegisterFile file, int first, int count) {
        firstCodes[file.ordinal()] = first;
        counts[file.ordinal()] = count;
        Arrays.fill(filesByCode, first, first + Math.max(count, 1), (byte) (file.ordinal() + 1));
    }

    /** Whether the register fits an operand of any width. */
    boolean hasAnyWidth(Register register) {
        return counts[register.file().ordinal()] == ANY_WIDTH;
    }

    /** The register's code, or {@link #NONE} if the GPU lacks it or it is a misaligned tuple. */
    int code(Register register) {
        int file = register.file().ordinal();
        if (hasAnyWidth(register)) {
            return register.index() == 0 ? firstCodes[file] : NONE;
        }
        int alignment = register.isVector()
                ? Math.min(register.dwords(), vectorAlignment)
                : register.dwords() > 2 ? 4 : register.dwords();
        boolean exists = register.index() >= 0 && register.dwords() > 0 && register.end() <= counts[file];
        return exists && (register.index() & (alignment - 1)) == 0 ? firstCodes[file] + register.index() : NONE;
    }

    @Nullable
    Register register(int code, int dwords) {
        if (filesByCode[code] == 0) {
            return null;
        }
        RegisterFile file = FILES[filesByCode[code] - 1];
        Register register = file == RegisterFile.NULL
                ? Register.NULL
                : new Register(file, code - firstCodes[file.ordinal()], dwords);
        return code(register) == code ? register : null;
    }
}
