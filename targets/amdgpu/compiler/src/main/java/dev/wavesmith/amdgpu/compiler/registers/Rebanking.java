package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.UNDEFINED;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Moves virtual registers from VGPRs to AGPRs. An instruction that can take those names them directly: a
 * matrix product, a copy, and from gfx90a on the data of a load or store. Any other gets a stand-in, which is copied before
 * or after it.
 */
final class Rebanking {
    private final MachineFunction function;
    private final Target target;
    private final boolean isUnified;

    Rebanking(MachineFunction function) {
        this.function = function;
        this.target = function.target();
        this.isUnified = target.has(Feature.UNIFIED_VECTOR_REGISTERS);
    }

    void moveToAgprs(List<Registers> wholes) {
        BitSet moved = Renaming.moveToBank(function, wholes, Bank.AGPR);
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            for (MachineInstruction instruction : block.instructions()) {
                addLegally(instruction, moved, code);
            }
            block.setInstructions(code);
        }
    }

    private void addLegally(MachineInstruction instruction, BitSet moved, List<MachineInstruction> code) {
        List<MachineInstruction> after = new ArrayList<>(0);
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers own)
                    || !moved.get(own.unit())
                    || takesAgprs(instruction, index)) {
                continue;
            }
            Registers standIn = function.newRegisters(Bank.VGPR, own.dwords());
            if (LaneChanges.reachesWaitingLanes(function, instruction)) {
                function.frame().markWaveWide(standIn);
            }
            boolean isRead = false;
            for (int same = index; same < instruction.operandCount(); same++) {
                if (own.equals(instruction.operand(same))) {
                    instruction.setOperand(same, standIn);
                    isRead |= same >= instruction.resultCount();
                }
            }
            if (isRead) {
                code.add(new MachineInstruction(COPY, standIn, own).setOrigin(instruction.origin()));
            }
            if (index < instruction.resultCount()) {
                after.add(new MachineInstruction(COPY, own, standIn).setOrigin(instruction.origin()));
            }
        }
        code.add(instruction);
        code.addAll(after);
    }

    /** Whether an operand may be in AGPRs. The addend of a product must be in the bank of its result. */
    boolean takesAgprs(MachineInstruction instruction, int index) {
        if (instruction.is(Flag.MATRIX)) {
            boolean isFactor = !instruction.is(Flag.SPARSE)
                    && index <= instruction.opcode().operandIndex(Slot.SRC1);
            return isFactor || instruction.operand(index).equals(instruction.operand(0));
        } else if (instruction.isCopy()) {
            return (index == 1 && instruction.registers(0).bank() != Bank.AGPR)
                    || canWriteAccumulator(instruction.operand(1));
        }
        return instruction.opcode() == UNDEFINED || (isUnified && isOnlyData(instruction, index));
    }

    private boolean canWriteAccumulator(Operand source) {
        if (source instanceof Bits bits) {
            return InlineConstants.isInline(bits.low().value(), ValueType.B32, target)
                    && InlineConstants.isInline(bits.high().value(), ValueType.B32, target);
        }
        return source instanceof Registers registers
                && (registers.bank() == Bank.VGPR || (isUnified && registers.bank() == Bank.AGPR));
    }

    /** One bit puts all the data of an access in AGPRs, so this takes only those that have one such operand. */
    private static boolean isOnlyData(MachineInstruction access, int index) {
        if (!access.unit().isMemory()
                || access.unit() == Unit.IMAGE
                || access.is(Flag.ATOMIC)
                || access.get(Field.TFE) != 0
                || access.opcode().tiedOperand() >= 0
                || access.opcode().operandIndex(Slot.DATA1) >= 0) {
            return false;
        }
        int result = access.opcode().operandIndex(Slot.DST);
        int data = access.opcode().operandIndex(Slot.DATA);
        return Math.min(result, data) < 0 && index == Math.max(result, data);
    }
}
