package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import org.jspecify.annotations.Nullable;

/** The rules of RDNA that are about two instructions in a row. */
final class NeighbourHazards {
    private static final int DEALLOCATE_VGPRS = 3;
    private static final int ADDRESSES_IN_THREE_DWORDS = 5;

    private final Target target;
    private final boolean isStrict;
    private @Nullable AccessedRegisters previous;

    NeighbourHazards(Target target, boolean isStrict) {
        this.target = target;
        this.isStrict = isStrict;
    }

    void issue(AccessedRegisters next) {
        if (previous != null && next.unit != Unit.VALU) {
            check(previous, next);
        }
        if (previous != null
                && previous.unit == Unit.EXPORT
                && next.unit != Unit.EXPORT
                && target.has(Feature.EXPORT_PRIORITY_BUG)
                && (next.opcode != GpuOpcode.S_SETPRIO || next.immediate() != 0)
                && next.wait == null) {
            throw Rules.hazard("the priority must drop after a run of exports");
        }
        previous = next;
    }

    private void check(AccessedRegisters first, AccessedRegisters next) {
        if (next.opcode == GpuOpcode.S_SENDMSG
                && next.immediate() == DEALLOCATE_VGPRS
                && first.opcode != GpuOpcode.S_NOP
                && target.has(Feature.HAZARD_DEALLOCATION)) {
            throw Rules.hazard("s_nop must come before the message that gives the VGPRs back");
        } else if (!target.has(Feature.HAZARD_NSA)) {
            return;
        }
        if (first.listedAddresses() > ADDRESSES_IN_THREE_DWORDS
                && next.unit == Unit.BUFFER
                && (next.instruction.get(Field.OFFSET) & 6) != 0) {
            throw Rules.hazard("a buffer instruction with this offset must not follow a long image instruction");
        } else if (isStrict && first.opcode == GpuOpcode.V_WRITELANE_B32 && next.listedAddresses() > 1) {
            throw Rules.hazard("an image instruction with separate addresses must not follow v_writelane_b32");
        }
    }
}
