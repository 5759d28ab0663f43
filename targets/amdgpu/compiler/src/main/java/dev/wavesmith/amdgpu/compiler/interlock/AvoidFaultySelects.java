package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;

/**
 * gfx950 now and then drops the low half of packed single-precision arithmetic if that half reads the high register of the
 * second source but not of the first, or, in a multiply-add, of any source but the first. Such an instruction has its
 * sources exchanged, or else becomes two plain ones. Expects virtual registers, so a source of one
 * register, which both halves read, may yet turn out to be the high one of its pair.
 */
public final class AvoidFaultySelects implements MachinePass {
    private static final int FIRST_SOURCE = 0b001;
    private static final int SECOND_SOURCE = 0b010;

    @Override
    public void run(MachineFunction function) {
        if (!function.target().has(Feature.HAZARD_PACKED_SINGLES_SELECT)) {
            return;
        }
        for (MachineBlock block : function.blocks()) {
            if (!hasFaulty(block)) {
                continue;
            }
            InstructionList out = new InstructionList(block.instructions().size());
            for (MachineInstruction instruction : block.code()) {
                if (isFaulty(instruction)) {
                    exchangeSources(instruction);
                }
                if (isFaulty(instruction)) {
                    split(instruction, function, out);
                } else {
                    out.add(instruction);
                }
            }
            block.setInstructions(out);
        }
    }

    private static boolean hasFaulty(MachineBlock block) {
        for (MachineInstruction instruction : block.code()) {
            if (instruction.unit() == Unit.VALU && isFaulty(instruction)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFaulty(MachineInstruction instruction) {
        if (!instruction.is(Flag.PACKED_SINGLES)) {
            return false;
        }
        boolean isExempt =
                instruction.opcode().operandIndex(Slot.SRC2) < 0 && (instruction.get(Field.OP_SEL) & FIRST_SOURCE) != 0;
        return !isExempt && (mayReadHigh(instruction) & ~FIRST_SOURCE) != 0;
    }

    /** The sources, a bit each, whose high register the low half may read. */
    private static int mayReadHigh(MachineInstruction packed) {
        int sources = packed.get(Field.OP_SEL);
        for (int index = 1; index < packed.operandCount(); index++) {
            sources |= packed.operand(index) instanceof Registers source && source.dwords() == 1 ? 1 << (index - 1) : 0;
        }
        return sources;
    }

    private static void exchangeSources(MachineInstruction packed) {
        Operand first = packed.operand(1);
        packed.setOperand(1, packed.operand(2));
        packed.setOperand(2, first);
        packed.set(Field.OP_SEL_HI, highSelects(packed));
        for (Field field : List.of(Field.OP_SEL, Field.OP_SEL_HI, Field.NEG, Field.NEG_HI)) {
            int bits = packed.get(field);
            int others = bits & ~(FIRST_SOURCE | SECOND_SOURCE);
            packed.set(field, others | (bits & FIRST_SOURCE) << 1 | (bits & SECOND_SOURCE) >> 1);
        }
    }

    private static int highSelects(MachineInstruction packed) {
        return packed.fields().has(Field.OP_SEL_HI) ? packed.get(Field.OP_SEL_HI) : 0b111;
    }

    private static void split(MachineInstruction packed, MachineFunction function, InstructionList out) {
        Registers result = packed.registers(0);
        MachineInstruction high = half(packed, result.dword(1), highSelects(packed), Field.NEG_HI);
        Registers low = high.reads(result.dword(0))
                ? function.frame().markLike(function.newRegisters(Bank.VGPR, 1), result)
                : result.dword(0);
        out.add(half(packed, low, packed.get(Field.OP_SEL), Field.NEG));
        out.add(high);
        if (!low.equals(result.dword(0))) {
            out.add(new MachineInstruction(GpuOpcode.COPY, result.dword(0), low).setOrigin(packed.origin()));
        }
    }

    private static MachineInstruction half(MachineInstruction packed, Registers result, int selects, Field negations) {
        Operand[] operands = new Operand[packed.operandCount()];
        operands[0] = result;
        GpuOpcode plain = switch (packed.opcode()) {
            case V_PK_ADD_F32 -> GpuOpcode.V_ADD_F32;
            case V_PK_MUL_F32 -> GpuOpcode.V_MUL_F32;
            default -> GpuOpcode.V_FMA_F32;
        };
        for (int index = 1; index < operands.length; index++) {
            Operand source = packed.operand(index);
            operands[index] = source instanceof Registers pair && pair.dwords() == 2
                    ? pair.dword(selects >> (index - 1) & 1)
                    : source;
        }
        return new MachineInstruction(plain, operands)
                .set(Field.NEG, packed.get(negations))
                .set(Field.CLAMP, packed.get(Field.CLAMP))
                .setLaneMode(packed.laneMode())
                .setOrigin(packed.origin());
    }
}
