package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a tuple that found no room into the parts that are read apart, each a register of its own. A wide load of kernel
 * arguments then needs its many consecutive registers only for a moment, and its parts may be spilled one by one.
 */
final class TupleSplitter {
    private final MachineFunction function;
    /** The units that some instruction reads together with the one before. */
    private final BitSet joinedToPrevious = new BitSet();

    private final @Nullable Registers[] newDwords;

    TupleSplitter(MachineFunction function) {
        this.function = function;
        this.newDwords = new Registers[function.unitCount()];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers source) {
                        joinedToPrevious.set(source.unit() + 1, source.end());
                    }
                }
            }
        }
    }

    /** Returns whether any of the candidates could be cut. */
    boolean split(List<Candidate> candidates) {
        boolean isAnyCut = false;
        for (Candidate candidate : candidates) {
            isAnyCut |= !function.frame().isWaveWide(candidate.registers.unit()) && cut(candidate.registers);
        }
        if (!isAnyCut) {
            return false;
        }
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            for (MachineInstruction instruction : block.code()) {
                rewrite(instruction, code);
            }
            block.setInstructions(code);
        }
        return true;
    }

    private boolean cut(Registers tuple) {
        List<Registers> parts = new ArrayList<>();
        int end = tuple.dwords();
        for (int first = end - 1; first >= 0; first--) {
            // A part starts where it may by itself, so that what is read of it stays aligned.
            if (first % tuple.bank().alignment(end - first, function.target()) != 0) {
                joinedToPrevious.set(tuple.unit() + first);
            }
            if (!joinedToPrevious.get(tuple.unit() + first)) {
                parts.add(tuple.part(first, end - first));
                end = first;
            }
        }
        if (parts.size() == 1) {
            return false;
        }
        for (Registers part : parts) {
            Registers own = function.newRegisters(part.bank(), part.dwords());
            for (int dword = 0; dword < part.dwords(); dword++) {
                newDwords[part.unit() + dword] = own.dword(dword);
            }
        }
        return true;
    }

    private void rewrite(MachineInstruction instruction, List<MachineInstruction> code) {
        code.add(instruction);
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers old) || newDwords[old.unit()] == null) {
                continue;
            }
            if (joinedToPrevious.nextClearBit(old.unit() + 1) >= old.end()) {
                instruction.setOperand(index, moved(old.unit(), old.dwords()));
                continue;
            }
            Registers whole = function.newRegisters(old.bank(), old.dwords());
            instruction.setOperand(index, whole);
            for (int first = old.unit(), end; first < old.end(); first = end) {
                end = Math.min(joinedToPrevious.nextClearBit(first + 1), old.end());
                Registers part = whole.part(first - old.unit(), end - first);
                code.add(new MachineInstruction(COPY, moved(first, end - first), part).setOrigin(instruction.origin()));
            }
        }
    }

    private Registers moved(int unit, int dwords) {
        Registers first = requireNonNull(newDwords[unit]);
        return new Registers(first.bank(), first.unit(), dwords);
    }
}
