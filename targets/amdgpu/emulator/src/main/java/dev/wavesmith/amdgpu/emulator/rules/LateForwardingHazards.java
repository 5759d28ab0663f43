package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import org.jspecify.annotations.Nullable;

/** What gfx942 and gfx950 add to {@link WaitStateRules} between two VALU instructions. */
final class LateForwardingHazards {
    private static final int HIGH_HALF_OF_RESULT = 1 << 3;

    private final long[] vectorWrittenByValu = new long[WaveRegisters.VECTORS];
    private final long[] scalarWrittenByValu = new long[WaveRegisters.SCALARS];
    private @Nullable AccessedRegisters previous;

    /** Checks an instruction that issues at this count of wait states. */
    void issue(AccessedRegisters instruction, long clock) {
        if (instruction.unit == Unit.VALU) {
            check(instruction, clock);
            for (int register : instruction.vectorWrites) {
                vectorWrittenByValu[register] = clock + 1;
            }
            for (int register : instruction.scalarWrites) {
                scalarWrittenByValu[register] = clock + 1;
            }
        }
        previous = instruction;
    }

    private void check(AccessedRegisters instruction, long clock) {
        for (int register : instruction.scalarReads) {
            WaitStateRules.require(clock - scalarWrittenByValu[register], 2, "a VALU write and a VALU read of an SGPR");
        }
        boolean readsLane =
                instruction.opcode == GpuOpcode.V_READLANE_B32 || instruction.opcode == GpuOpcode.V_READFIRSTLANE_B32;
        if (readsLane || instruction.opcode == GpuOpcode.V_WRITELANE_B32) {
            WaitStateRules.require(
                    clock - scalarWrittenByValu[WaveRegisters.EXEC],
                    4,
                    "a VALU write of EXEC and an access to one lane");
        }
        if (instruction.opcode == GpuOpcode.V_PERMLANE16_SWAP_B32
                || instruction.opcode == GpuOpcode.V_PERMLANE32_SWAP_B32) {
            WaitStateRules.require(
                    clock - scalarWrittenByValu[WaveRegisters.EXEC], 4, "a VALU write of EXEC and a swap of lanes");
            for (int register : instruction.vectorWrites) {
                WaitStateRules.require(clock - vectorWrittenByValu[register], 2, "a VALU write and a swap of lanes");
            }
        }
        String between = readsLane ? "a VALU write and a read of one lane" : whyLate(instruction);
        for (int index = 0; between != null && index < instruction.vectorReads.length; index++) {
            WaitStateRules.require(clock - vectorWrittenByValu[instruction.vectorReads[index]], 1, between);
        }
    }

    /** Why the result of the previous instruction is not ready for this one; null if it is. */
    private @Nullable String whyLate(AccessedRegisters instruction) {
        if (previous == null || previous.unit != Unit.VALU) {
            return null;
        } else if (previous.isTranscendental && !instruction.isTranscendental) {
            return "a transcendental and the use of its result";
        }
        boolean writesPart = previous.instruction.fields().has(Field.DST_SEL)
                || ((previous.instruction.get(Field.OP_SEL) & HIGH_HALF_OF_RESULT) != 0
                        && !previous.opcode.is(Flag.PACKED));
        return writesPart ? "a write of part of a VGPR and its use" : null;
    }
}
