package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import org.jspecify.annotations.Nullable;

/** What may stand under an {@code s_clause}: instructions of one type, and no wait. */
final class Clauses {
    /** RDNA 3 and 4 can hang on a longer one. */
    private static final int LONGEST_SAFE = 32;

    private final Target target;
    private final boolean hasFineTypes;
    private int left;
    private @Nullable ClauseKind type;

    /** gfx10 goes by the unit alone. */
    private record ClauseKind(Unit unit, boolean loads, boolean stores, boolean samples, boolean tracesRay) {}

    Clauses(Target target) {
        this.target = target;
        hasFineTypes = target.has(Feature.DELAY_ALU);
    }

    void issue(AccessedRegisters instruction) {
        if (left > 0) {
            left--;
            if (instruction.opcode != GpuOpcode.S_NOP) {
                check(instruction);
            }
        } else if (instruction.opcode == GpuOpcode.S_CLAUSE) {
            left = (instruction.immediate() & 0x3f) + 1;
            type = null;
            if (hasFineTypes && left > LONGEST_SAFE) {
                throw Rules.hazard("a clause may have at most " + LONGEST_SAFE + " instructions");
            }
        }
    }

    private void check(AccessedRegisters instruction) {
        ClauseKind own = typeOf(instruction);
        if ((!instruction.unit.isMemory() && instruction.unit != Unit.VALU) || (type != null && !type.equals(own))) {
            throw Rules.hazard("this instruction does not belong in the clause that it is in");
        } else if (instruction.listedAddresses() > 1 && target.has(Feature.HAZARD_NSA)) {
            throw Rules.hazard("an image instruction with separate addresses must not be in a clause");
        }
        type = own;
    }

    private ClauseKind typeOf(AccessedRegisters instruction) {
        Unit unit = instruction.unit;
        if (!unit.isVectorMemory() || !hasFineTypes) {
            return new ClauseKind(
                    unit.isVectorMemory() && unit != Unit.FLAT ? Unit.BUFFER : unit, false, false, false, false);
        }
        return new ClauseKind(
                unit == Unit.GLOBAL || unit == Unit.SCRATCH ? Unit.BUFFER : unit,
                instruction.opcode.is(Flag.MAY_LOAD),
                instruction.opcode.is(Flag.MAY_STORE),
                instruction.usesSampler(),
                instruction.tracesRay());
    }
}
