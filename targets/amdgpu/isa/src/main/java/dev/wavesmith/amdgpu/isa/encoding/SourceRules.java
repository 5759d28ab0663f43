package dev.wavesmith.amdgpu.isa.encoding;

import static dev.wavesmith.amdgpu.isa.encoding.EncodingException.require;

import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** Limits on how a vector ALU instruction fetches its sources: bits could say more than the hardware can do. */
final class SourceRules {
    private static final int SOURCE_BANKS = 4;
    private static final int ACCUMULATOR_BANKS = 2;

    private SourceRules() {}

    static void checkConstantBus(GpuInstruction instruction, int literalReads, Target target) {
        List<Register> scalars = new ArrayList<>(2);
        collectScalars(instruction, target, scalars);
        if (instruction.second() != null) {
            collectScalars(instruction.second(), target, scalars);
        }
        int limit = instruction.opcode().is(Flag.ONE_SCALAR_SOURCE)
                ? 1
                : target.capacities().constantBusLimit();
        require(scalars.size() + literalReads <= limit, "it reads too many SGPRs and literals");
    }

    private static void collectScalars(GpuInstruction instruction, Target target, List<Register> scalars) {
        GpuOpcode opcode = instruction.opcode();
        if (opcode.is(Flag.READS_VCC)) {
            add(target.vcc(), scalars);
        }
        if (opcode.is(Flag.READS_M0)) {
            add(Register.M0, scalars);
        }
        for (int i = opcode.resultCount(); i < opcode.operandCount(); i++) {
            if (instruction.operand(i) instanceof Register register
                    && register.file().usesConstantBus()
                    && !isLaneSelectInM0(opcode, opcode.operand(i), register)) {
                add(register, scalars);
            }
        }
    }

    private static boolean isLaneSelectInM0(GpuOpcode opcode, OperandSpec spec, Register register) {
        return opcode == GpuOpcode.V_WRITELANE_B32 && spec.slot() == Slot.SRC1 && register.file() == RegisterFile.M0;
    }

    private static void add(Register register, List<Register> scalars) {
        if (!scalars.contains(register)) {
            scalars.add(register);
        }
    }

    /** The halves of a VOPD pair share the register file's ports, so each port must serve two different banks. */
    static void checkBanks(GpuInstruction x, GpuInstruction y) {
        checkPort(vgpr(x, Slot.DST), vgpr(y, Slot.DST), ACCUMULATOR_BANKS);
        checkPort(vgpr(x, Slot.SRC0), vgpr(y, Slot.SRC0), SOURCE_BANKS);
        checkPort(
                addsSecondSource(x) ? -1 : vgpr(x, Slot.SRC1),
                addsSecondSource(y) ? -1 : vgpr(y, Slot.SRC1),
                SOURCE_BANKS);
        checkPort(addend(x), addend(y), ACCUMULATOR_BANKS);
    }

    private static void checkPort(int first, int second, int banks) {
        require(first < 0 || second < 0 || first % banks != second % banks, "its halves use the same VGPR bank");
    }

    private static boolean addsSecondSource(GpuInstruction half) {
        return half.opcode() == GpuOpcode.V_FMAMK_F32;
    }

    private static int addend(GpuInstruction half) {
        return vgpr(half, addsSecondSource(half) ? Slot.SRC1 : Slot.SRC2);
    }

    private static int vgpr(GpuInstruction half, Slot slot) {
        return half.operand(slot) instanceof Register register && register.isVector() ? register.index() : -1;
    }
}
