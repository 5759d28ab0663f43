package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Saves some vector units after every write and restores them before every read, through registers that live only that
 * long. Each transfer then runs in just the lanes of its instruction, so this is right however a function changes EXEC.
 */
final class SpillAtEachAccess {
    private final MachineFunction function;
    private final BitSet victims;
    private final SpillCode spills;

    /** Whether all lanes are on, so that a restore must not touch a register of any ordinary value. */
    private boolean isWholeWave;

    SpillAtEachAccess(MachineFunction function, BitSet victims, SpillCode spills) {
        this.function = function;
        this.victims = victims;
        this.spills = spills;
    }

    void run() {
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            isWholeWave = false;
            for (MachineInstruction instruction : block.code()) {
                rewrite(instruction, code);
                isWholeWave = instruction.writesExec() ? LaneChanges.enablesAll(instruction) : isWholeWave;
            }
            block.setInstructions(code);
        }
    }

    private void rewrite(MachineInstruction instruction, List<MachineInstruction> code) {
        List<MachineInstruction> after = new ArrayList<>(0);
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers own) || !victims.get(own.unit())) {
                continue;
            }
            Registers standIn = function.newRegisters(own.bank(), own.dwords());
            if (isWholeWave || LaneChanges.reachesWaitingLanes(function, instruction)) {
                function.frame().markWaveWide(standIn);
            }
            boolean isRead = false;
            for (int same = index; same < instruction.operandCount(); same++) {
                if (own.equals(instruction.operand(same))) {
                    instruction.setOperand(same, standIn);
                    isRead |= same >= instruction.resultCount();
                }
            }
            for (int dword = 0; dword < own.dwords(); dword++) {
                if (isRead) {
                    spills.restore(own.unit() + dword, standIn.dword(dword), code, instruction.origin());
                }
                if (index < instruction.resultCount()) {
                    spills.save(own.unit() + dword, standIn.dword(dword), after, instruction.origin());
                }
            }
        }
        code.add(instruction);
        code.addAll(after);
    }
}
