package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;

/**
 * Holds a kernel's instructions to the registers that its descriptor allocates. Before gfx10, VCC, XNACK_MASK and
 * FLAT_SCRATCH take the top of the SGPR allocation, in that order downwards, so using one of them leaves fewer SGPRs.
 */
public final class RegisterBudget {
    private static final int SGPRS_WITH_INIT_BUG = 96;

    private final Target target;
    private final int vgprs;
    private final int agprs;
    private final int sgprs;
    private int sgprsUsed;
    private int sgprsReserved;

    public RegisterBudget(Target target, int vgprs, int agprs, int sgprs) {
        this.target = target;
        this.vgprs = vgprs;
        this.agprs = agprs;
        this.sgprs = sgprs;
        if (target.has(Feature.SGPR_INIT_BUG) && sgprs != SGPRS_WITH_INIT_BUG) {
            throw Rules.hazard(target.gpu() + " starts a wave wrongly unless it has " + SGPRS_WITH_INIT_BUG + " SGPRs");
        }
    }

    public void check(AccessedRegisters instruction) {
        checkVectors(instruction.vectorReads);
        checkVectors(instruction.vectorWrites);
        checkUnpackedData(instruction);
        checkShiftAmount(instruction);
        checkScalars(instruction.scalarReads);
        checkScalars(instruction.scalarWrites);
    }

    /** The wave's VGPRs come in blocks of eight, and gfx90a reads a shift amount as if it were a pair. */
    private void checkShiftAmount(AccessedRegisters shift) {
        boolean isWide = shift.opcode == GpuOpcode.V_LSHLREV_B64
                || shift.opcode == GpuOpcode.V_LSHRREV_B64
                || shift.opcode == GpuOpcode.V_ASHRREV_I64;
        if (isWide
                && target.has(Feature.HAZARD_SHIFT_64_LAST_VGPR)
                && shift.instruction.operand(Slot.SRC0) instanceof Register amount
                && amount.isVector()
                && amount.index() % 8 == 7
                && amount.end() == vgprs + agprs) {
            throw Rules.hazard("the amount of a 64-bit shift must not be in the wave's last VGPR");
        }
    }

    /** Some GPUs take a D16 gather or store to have a register for each component. */
    private void checkUnpackedData(AccessedRegisters access) {
        if (access.unit != Unit.IMAGE || !access.instruction.isSet(Field.D16)) {
            return;
        }
        if (access.opcode.is(Flag.GATHERS) && target.has(Feature.IMAGE_D16_GATHER_BUG)) {
            checkVectors(new int[] {access.vectorWrites[0] + 3});
        } else if (target.has(Feature.IMAGE_D16_STORE_BUG)
                && access.instruction.operand(Slot.DATA) instanceof Register data) {
            checkVectors(new int[] {data.index() + Integer.bitCount(access.instruction.get(Field.DMASK)) - 1});
        }
    }

    private void checkVectors(int[] registers) {
        for (int index : registers) {
            boolean isAgpr = index >= WaveRegisters.AGPR;
            if (index >= (isAgpr ? WaveRegisters.AGPR + agprs : vgprs)) {
                throw beyond(WaveRegisters.vectorName(index), isAgpr ? agprs + " AGPRs" : vgprs + " VGPRs");
            }
        }
    }

    private void checkScalars(int[] registers) {
        for (int index : registers) {
            if (index < WaveRegisters.VCC) {
                sgprsUsed = Math.max(sgprsUsed, index + 1);
            } else if (index < WaveRegisters.TTMP) {
                sgprsReserved = Math.max(sgprsReserved, 2);
            } else if (index >= WaveRegisters.FLAT_SCRATCH) {
                sgprsReserved = Math.max(sgprsReserved, target.has(Feature.ROOM_FOR_XNACK_MASK) ? 6 : 4);
            }
        }
        if (sgprsUsed + sgprsReserved > sgprs) {
            String reserved = sgprsReserved == 0 ? "" : ", of which special registers take " + sgprsReserved;
            throw beyond("s" + (sgprsUsed - 1), sgprs + " SGPRs" + reserved);
        }
    }

    private static Fault beyond(String register, String allocation) {
        return new Fault(Fault.Kind.REGISTER, register + " lies beyond the kernel descriptor's " + allocation);
    }
}
