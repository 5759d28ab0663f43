package dev.wavesmith.amdgpu.compiler.peephole;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BRANCH;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_EXECNZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_EXECZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_SCC0;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_SCC1;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ENDPGM;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B64;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes the jumps and EXEC writes that the layout makes needless, and the blocks that only jump.
 *
 * <p>Expects every block to end in a jump, as selection leaves it. Afterwards a block may fall into the next.
 */
public final class SimplifyBranches implements MachinePass {
    /** Running so many instructions for no lane costs less than a branch around them. */
    private static final int LONGEST_UNSKIPPED = 6;

    @Override
    public void run(MachineFunction function) {
        if (function.blocks().size() == 1) {
            return;
        }
        for (MachineBlock block : function.blocks().reversed()) {
            dropOverwrittenExec(block);
            threadJumps(block);
        }
        function.setBlocks(stillReached(function));
        List<MachineBlock> blocks = function.blocks();
        for (int index = blocks.size() - 2; index >= 0; index--) {
            MachineBlock block = blocks.get(index);
            MachineBlock next = blocks.get(index + 1);
            fallThrough(block.instructions(), next);
            dropShortSkip(block, blocks);
            connect(block, next);
        }
    }

    /** A block that only restores EXEC need not, if the next does so too or the program ends there. */
    private static void dropOverwrittenExec(MachineBlock block) {
        List<MachineInstruction> code = block.instructions();
        if (code.size() != 2 || !restoresExec(code.getFirst())) {
            return;
        }
        MachineBlock destination =
                code.getLast().opcode() == S_BRANCH ? code.getLast().branchTarget() : null;
        MachineInstruction following = destination == null
                ? code.getLast()
                : destination.instructions().getFirst();
        if (restoresExec(following) || following.opcode() == S_ENDPGM) {
            code.removeFirst();
        }
    }

    private static boolean restoresExec(MachineInstruction instruction) {
        return (instruction.opcode() == S_MOV_B32 || instruction.opcode() == S_MOV_B64) && instruction.writesExec();
    }

    private static void threadJumps(MachineBlock block) {
        List<MachineInstruction> code = block.instructions();
        for (int index = code.size() - 1; index >= 0 && code.get(index).is(Flag.TERMINATOR); index--) {
            MachineBlock destination = code.get(index).branchTarget();
            if (destination != null && destination.instructions().getFirst().opcode() == S_BRANCH) {
                code.get(index)
                        .setOperand(0, destination.instructions().getFirst().operand(0));
            }
        }
    }

    /** Layout order will not do for this walk: after threading, only a back edge may lead to a block. */
    private static List<MachineBlock> stillReached(MachineFunction function) {
        boolean[] isReached = new boolean[function.blocks().size()];
        isReached[0] = true;
        List<MachineBlock> pending = new ArrayList<>(List.of(function.entry()));
        while (!pending.isEmpty()) {
            MachineBlock block = pending.removeLast();
            connect(block, null);
            block.laneSuccessors().clear();
            for (MachineBlock successor : block.waveSuccessors()) {
                if (!isReached[successor.index()]) {
                    isReached[successor.index()] = true;
                    pending.add(successor);
                }
            }
        }
        List<MachineBlock> reached = new ArrayList<>(function.blocks());
        reached.removeIf(block -> !isReached[block.index()]);
        return reached;
    }

    private static void fallThrough(List<MachineInstruction> code, MachineBlock next) {
        MachineInstruction jump = code.getLast();
        if (jump.opcode() != S_BRANCH) {
            return;
        }
        MachineInstruction conditional = code.size() > 1 ? code.get(code.size() - 2) : jump;
        if (conditional != jump && conditional.branchTarget() == next) {
            conditional.become(opposite(conditional.opcode()), jump.operand(0));
            code.removeLast();
        } else if (jump.branchTarget() == next) {
            code.removeLast();
        }
        if (!code.isEmpty() && code.getLast().branchTarget() == next) {
            code.removeLast();
        }
    }

    static GpuOpcode opposite(GpuOpcode branch) {
        return switch (branch) {
            case S_CBRANCH_SCC0 -> S_CBRANCH_SCC1;
            case S_CBRANCH_SCC1 -> S_CBRANCH_SCC0;
            case S_CBRANCH_EXECZ -> S_CBRANCH_EXECNZ;
            case S_CBRANCH_EXECNZ -> S_CBRANCH_EXECZ;
            default -> throw new IllegalArgumentException(branch + " has no opposite");
        };
    }

    /** Vector arithmetic and LDS do nothing without lanes, and what scalar arithmetic writes there is read only there. */
    private static void dropShortSkip(MachineBlock block, List<MachineBlock> blocks) {
        List<MachineInstruction> code = block.instructions();
        MachineBlock destination = code.isEmpty() ? null : code.getLast().branchTarget();
        if (destination == null
                || code.getLast().opcode() != S_CBRANCH_EXECZ
                || destination.index() != block.index() + 2) {
            return;
        }
        List<MachineInstruction> skipped = blocks.get(block.index() + 1).instructions();
        if (skipped.size() > LONGEST_UNSKIPPED) {
            return;
        }
        for (MachineInstruction instruction : skipped) {
            boolean isArithmetic = instruction.unit() == Unit.VALU || instruction.unit() == Unit.SALU;
            boolean isLocalAccess = instruction.unit() == Unit.LDS
                    && instruction.memory() instanceof AccessedMemory memory
                    && memory.kind() == AccessedMemory.Kind.PLAIN;
            if (!(isArithmetic || isLocalAccess) || instruction.isBarrier() || instruction.is(Flag.CROSS_LANE)) {
                return;
            }
        }
        code.removeLast();
    }

    /** Reads a block's successors off its branches. */
    private static void connect(MachineBlock block, @Nullable MachineBlock next) {
        List<MachineInstruction> code = block.instructions();
        block.waveSuccessors().clear();
        if (next != null && (code.isEmpty() || !code.getLast().is(Flag.NO_FALL_THROUGH))) {
            block.addWaveSuccessor(next);
        }
        for (int index = code.size() - 1; index >= 0 && code.get(index).is(Flag.TERMINATOR); index--) {
            MachineBlock destination = code.get(index).branchTarget();
            if (destination != null) {
                block.addWaveSuccessor(destination);
            }
        }
    }
}
