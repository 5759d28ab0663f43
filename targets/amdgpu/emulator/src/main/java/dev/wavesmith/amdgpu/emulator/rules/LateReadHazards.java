package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The hazards of gfx10: mostly registers that one unit overwrites before another has read them. */
final class LateReadHazards {
    private static final int MEMORY_SOURCES = 0x001c;
    private static final int SGPRS_FROM_SALU = 0x0001;
    private static final int ATOMIC_TO_DENORM_MODE = 3;

    /** Whether the rules of gfx101x hold; gfx103x has only that about atomics. */
    private final boolean hasAll;

    private final boolean isStrict;
    private final BitSet readByVectorMemory = new BitSet();
    private final BitSet readByScalarMemory = new BitSet();
    private boolean execIsUnread;

    /** The last LDS or vector memory instruction since a wait for stores, and whether a branch has followed it. */
    private @Nullable AccessedRegisters lastAccess;

    private boolean hasBranched;
    private int statesSinceFloatAtomic = ATOMIC_TO_DENORM_MODE;

    LateReadHazards(Target target, boolean isStrict) {
        this.isStrict = isStrict;
        hasAll = target.has(Feature.HAZARD_VMEM_TO_SCALAR_WRITE);
    }

    void issue(AccessedRegisters instruction) {
        followFloatAtomics(instruction);
        if (hasAll) {
            checkWrites(instruction);
            followReads(instruction);
            followBranches(instruction);
        }
    }

    private void followFloatAtomics(AccessedRegisters instruction) {
        GpuOpcode opcode = instruction.opcode;
        if (opcode == GpuOpcode.S_DENORM_MODE) {
            WaitStateRules.require(
                    statesSinceFloatAtomic, ATOMIC_TO_DENORM_MODE, "a floating-point atomic and s_denorm_mode");
        }
        if (instruction.unit.isVectorMemory()
                && opcode.is(Flag.ATOMIC)
                && opcode.name().replace("BUFFER", "").contains("_F")) {
            statesSinceFloatAtomic = 0;
        } else if (instruction.unit == Unit.VALU || instruction.wait != null) {
            statesSinceFloatAtomic = ATOMIC_TO_DENORM_MODE;
        } else if (statesSinceFloatAtomic < ATOMIC_TO_DENORM_MODE) {
            statesSinceFloatAtomic += opcode == GpuOpcode.S_NOP ? instruction.immediate() + 1 : 1;
        }
    }

    private void checkWrites(AccessedRegisters instruction) {
        boolean isValu = instruction.unit == Unit.VALU;
        // LLVM overlooks a write of EXEC that no operand names.
        boolean overlooksExec = !isStrict && instruction.opcode.is(Flag.WRITES_EXEC);
        for (int register : instruction.scalarWrites) {
            boolean isOverlooked = overlooksExec && register >= WaveRegisters.EXEC;
            if (!isOverlooked && (isValu ? readByScalarMemory : readByVectorMemory).get(register)) {
                throw Rules.hazard(
                        WaveRegisters.scalarName(register) + " is overwritten before a memory instruction has read it");
            }
        }
        if (isValu && instruction.writesExec && execIsUnread) {
            throw Rules.hazard("a VALU instruction overwrites exec before another unit has read it");
        }
    }

    private void followReads(AccessedRegisters instruction) {
        Wait wait = instruction.wait;
        boolean isValu = instruction.unit == Unit.VALU;
        if (isValu || instruction.drains(MEMORY_SOURCES) || (wait != null && wait.loads() == 0 && wait.local() == 0)) {
            readByVectorMemory.clear();
        }
        if (instruction.unit == Unit.SALU || (wait != null && wait.scalars() == 0)) {
            readByScalarMemory.clear();
        }
        if ((isValu && instruction.scalarWrites.length > 0) || instruction.drains(SGPRS_FROM_SALU)) {
            execIsUnread = false;
        }
        for (int register : instruction.scalarReads) {
            if (instruction.unit.isMemory()) {
                (instruction.unit == Unit.SMEM ? readByScalarMemory : readByVectorMemory).set(register);
            }
            execIsUnread |= !isValu && register == WaveRegisters.EXEC;
        }
        if (instruction.unit.isMemory() && instruction.unit != Unit.SMEM) {
            readByVectorMemory.set(WaveRegisters.EXEC, WaveRegisters.EXEC + 2);
        }
        execIsUnread |= !isValu && instruction.opcode.is(Flag.READS_EXEC);
    }

    /** Flat instructions are left out, and so are calls and returns: LLVM's code has no wait across those. */
    private void followBranches(AccessedRegisters instruction) {
        if (instruction.unit == Unit.LDS || (instruction.unit.isVectorMemory() && instruction.unit != Unit.FLAT)) {
            if (hasBranched && lastAccess != null && (lastAccess.unit == Unit.LDS) != (instruction.unit == Unit.LDS)) {
                throw Rules.hazard(
                        "LDS and vector memory are used on the two sides of a branch; s_waitcnt_vscnt is missing");
            }
            lastAccess = instruction;
            hasBranched = false;
        } else if (instruction.unit == Unit.FLAT
                || instruction.opcode == GpuOpcode.S_SWAPPC_B64
                || instruction.opcode == GpuOpcode.S_SETPC_B64
                || (instruction.wait != null && instruction.wait.stores() == 0)) {
            lastAccess = null;
        } else {
            hasBranched |= instruction.unit == Unit.BRANCH;
        }
    }
}
