package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;

/** The limits on an ALU instruction's sources that span several operands, and so are not in the instruction table. */
public final class OperandRules {
    private OperandRules() {}

    /** How many different SGPRs and literals a vector ALU instruction may read. */
    public static int constantBusLimit(GpuOpcode opcode, Target target) {
        return opcode.is(Flag.ONE_SCALAR_SOURCE) ? 1 : target.capacities().constantBusLimit();
    }

    /** Whether no result may share a register with a source. */
    public static boolean clobbersEarly(GpuOpcode opcode, Target target) {
        // A wide scalar load may straddle two pages, deliver its first part, fault, and be issued again.
        boolean mayBeReplayed = opcode.unit() == Unit.SMEM
                && target.xnack().mayBeOn()
                && opcode.resultCount() > 0
                && opcode.operand(0).dwords() > 1;
        return mayBeReplayed
                || opcode.is(Flag.EARLY_CLOBBER)
                || opcode.is(Flag.MATRIX)
                || ((opcode == GpuOpcode.V_MAD_U64_U32 || opcode == GpuOpcode.V_MAD_I64_I32)
                        && target.has(Feature.HAZARD_MAD_64_FORWARDING));
    }

    public static boolean isVgpr(Operand operand) {
        return operand instanceof Registers registers && registers.isVector();
    }

    /** Exchanges the first two sources, with their modifiers, if the target has an opcode for that. */
    public static boolean commute(MachineInstruction instruction, Target target) {
        GpuOpcode swapped = instruction.opcode().swapped();
        if (swapped == null || !swapped.existsOn(target)) {
            return false;
        }
        int first = instruction.resultCount();
        Operand moved = instruction.operand(first);
        instruction.setOperand(first, instruction.operand(first + 1));
        instruction.setOperand(first + 1, moved);
        instruction.setOpcode(swapped);
        if (!instruction.fields().isEmpty()) {
            instruction.set(Field.NEG, exchangeLowBits(instruction.get(Field.NEG)));
            instruction.set(Field.ABS, exchangeLowBits(instruction.get(Field.ABS)));
        }
        return true;
    }

    private static int exchangeLowBits(int bits) {
        return (bits & ~3) | (bits & 1) << 1 | (bits & 2) >> 1;
    }
}
