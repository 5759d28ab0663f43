package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The registers that an innermost loop uses but never loads. A load into one of them is waited for before the loop: inside,
 * that wait would run in every round, and hold up the loop's own loads, which share its counter.
 */
final class LoopInputs {
    private static final BitSet NONE = new BitSet();

    private final List<MachineBlock> blocks;
    private final @Nullable BitSet[] byHeader;

    LoopInputs(MachineFunction function) {
        blocks = function.blocks();
        byHeader = new BitSet[blocks.size()];
    }

    /** The units of the loop that this block leads into and nowhere else; none if there is no such loop. */
    BitSet after(MachineBlock block) {
        if (block.waveSuccessors().size() != 1
                || block.waveSuccessors().getFirst().loopDepth() <= block.loopDepth()) {
            return NONE;
        }
        MachineBlock header = block.waveSuccessors().getFirst();
        BitSet inputs = byHeader[header.index()];
        if (inputs == null) {
            inputs = find(header);
            byHeader[header.index()] = inputs;
        }
        return inputs;
    }

    /** A loop's blocks lie together. */
    private BitSet find(MachineBlock header) {
        BitSet used = new BitSet();
        BitSet loaded = new BitSet();
        for (int index = header.index();
                index < blocks.size() && blocks.get(index).loopDepth() >= header.loopDepth();
                index++) {
            if (blocks.get(index).loopDepth() > header.loopDepth()) {
                return NONE;
            }
            for (MachineInstruction instruction : blocks.get(index).code()) {
                for (MachineInstruction half = instruction; half != null; half = half.second()) {
                    mark(half, used, loaded);
                }
            }
        }
        used.andNot(loaded);
        return used;
    }

    private static void mark(MachineInstruction instruction, BitSet used, BitSet loaded) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers registers) {
                (i < instruction.resultCount() && instruction.unit().isMemory() ? loaded : used)
                        .set(registers.unit(), registers.end());
            }
        }
    }
}
