package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that run one after another. Only the last few may branch; otherwise the next block follows. */
public final class MachineBlock implements Operand {
    private final List<MachineBlock> waveSuccessors = new ArrayList<>(2);
    private final List<MachineBlock> laneSuccessors = new ArrayList<>(2);
    private final @Nullable String name;
    private final int loopDepth;
    private InstructionList instructions = new InstructionList(0);
    private int index = -1;
    private boolean isNested;

    /** A block that is in no function yet; {@code name} is that of the IR block that it stands for. */
    public MachineBlock(@Nullable String name, int loopDepth) {
        this.name = name;
        this.loopDepth = loopDepth;
    }

    public @Nullable String name() {
        return name;
    }

    /** Its position in the function's layout. */
    public int index() {
        return index;
    }

    void setIndex(int position) {
        index = position;
    }

    /** Whether it lies where lanes have parted, so that masks are kept which a later block makes EXEC again. */
    public boolean isNested() {
        return isNested;
    }

    public void setNested(boolean nested) {
        isNested = nested;
    }

    public int loopDepth() {
        return loopDepth;
    }

    /** The instructions, which may be changed in place. */
    public InstructionList instructions() {
        return instructions;
    }

    /** The same as an array, which is quicker to walk. It is the block's own until one is added or removed. */
    public MachineInstruction[] code() {
        return instructions.array();
    }

    /** Whether any of its instructions runs on this unit. */
    public boolean has(Unit unit) {
        for (MachineInstruction instruction : code()) {
            if (instruction.unit() == unit) {
                return true;
            }
        }
        return false;
    }

    public void setInstructions(InstructionList replacement) {
        instructions = replacement;
    }

    /** Where the program counter may go next, the block that it falls into included. */
    public List<MachineBlock> waveSuccessors() {
        return waveSuccessors;
    }

    /** Where a lane that is active here runs next. It means nothing once registers are assigned. */
    public List<MachineBlock> laneSuccessors() {
        return laneSuccessors;
    }

    /** The graph along which values of a bank flow. */
    public List<MachineBlock> successors(Bank bank) {
        return bank == Bank.SGPR ? waveSuccessors : laneSuccessors;
    }

    public void addWaveSuccessor(MachineBlock successor) {
        if (!waveSuccessors.contains(successor)) {
            waveSuccessors.add(successor);
        }
    }
}
