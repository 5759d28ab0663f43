package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.BitSet;
import java.util.List;

/** Replaces the units of all operands, and drops the copies that then move nothing. */
final class Renaming {
    private Renaming() {}

    /** {@code units} gives the new number of each unit, and must keep the dwords of a register together. */
    static void apply(MachineFunction function, int[] units) {
        function.forgetLiveness();
        rename(function, units);
    }

    /** The same where registers were joined across copies, which leaves their lives as they were. */
    static void merge(MachineFunction function, int[] units) {
        function.mergeLiveness(units);
        rename(function, units);
    }

    private static void rename(MachineFunction function, int[] units) {
        for (MachineBlock block : function.blocks()) {
            MachineInstruction[] code = block.code();
            int kept = 0;
            for (MachineInstruction instruction : code) {
                rename(function, instruction, units);
                if (!instruction.isCopy() || !instruction.operand(0).equals(instruction.operand(1))) {
                    code[kept++] = instruction;
                }
            }
            block.instructions().removeRange(kept, code.length);
        }
        function.valueOrigins().renameUnits(units);
    }

    static void rename(MachineFunction function, MachineInstruction instruction, int[] units) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers old && units[old.unit()] != old.unit()) {
                instruction.setOperand(index, function.registers(units[old.unit()], old.dwords()));
            }
        }
    }

    /** Gives each of these whole registers a new one in {@code bank}, and returns the new units. */
    static BitSet moveToBank(MachineFunction function, List<Registers> wholes, Bank bank) {
        int[] units = identity(function);
        BitSet moved = new BitSet();
        for (Registers whole : wholes) {
            Registers other = function.newRegisters(bank, whole.dwords());
            moved.set(other.unit(), other.end());
            for (int dword = 0; dword < whole.dwords(); dword++) {
                units[whole.unit() + dword] = other.unit() + dword;
            }
        }
        apply(function, units);
        return moved;
    }

    /** All units of the registers that these belong to. */
    static BitSet wholesOf(MachineFunction function, BitSet units) {
        BitSet wholes = new BitSet();
        units.stream().mapToObj(function::whole).forEach(whole -> wholes.set(whole.unit(), whole.end()));
        return wholes;
    }

    /** The root of a member of a union-find forest, whose path is halved on the way. */
    static int root(int[] parents, int member) {
        int root = member;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    static int[] identity(MachineFunction function) {
        int[] units = new int[function.unitCount()];
        for (int unit = 0; unit < units.length; unit++) {
            units[unit] = unit;
        }
        return units;
    }
}
