package dev.wavesmith.run.check;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which of a kernel's code has run in the launches on which the machine code agreed. It leaves out what only leads to a
 * trap, and what a branch on constants never takes.
 */
final class Coverage {
    /**
     * So much plain arithmetic may stay unchecked in a kernel that passes, which the verdict then says. Maths libraries
     * have short paths for arguments that no search finds, and they would make most kernels inconclusive.
     */
    private static final int TOLERATED_PERCENT = 5;

    private final Function kernel;
    private final Set<Instruction> ran = new HashSet<>();
    private List<Instruction> missed = List.of();
    private int total;

    Coverage(Function kernel) {
        this.kernel = kernel;
        survey();
    }

    /** Whether a run has carried out something that is still missed. */
    boolean wouldGain(Set<Instruction> path) {
        return missed.stream().anyMatch(path::contains);
    }

    void add(Set<Instruction> path) {
        ran.addAll(path);
        survey();
    }

    boolean isComplete() {
        return missed.isEmpty();
    }

    boolean sufficesToPass() {
        return missed.size() * 100L <= (long) total * TOLERATED_PERCENT
                && missed.stream().noneMatch(Coverage::isWork);
    }

    /** The branches that have run but never led to one of their blocks, and the accesses that ran to no effect. */
    List<Instruction> frontier() {
        Set<Instruction> frontier = new LinkedHashSet<>();
        for (Instruction instruction : missed) {
            Block block = instruction.block();
            if (ran.contains(block.terminator())) {
                frontier.add(instruction);
            } else if (instruction == block.terminator()) {
                block.predecessors().stream()
                        .map(Block::terminator)
                        .filter(ran::contains)
                        .forEach(frontier::add);
            }
        }
        return List.copyOf(frontier);
    }

    @Override
    public String toString() {
        if (missed.isEmpty()) {
            return "all of the code ran";
        }
        Instruction first = missed.stream().filter(Coverage::isWork).findFirst().orElse(missed.getFirst());
        String what = first.calledFunction() instanceof Function callee
                ? callee.toString()
                : "'" + first.opcode().keyword() + "'";
        String where = first.position() instanceof SourcePosition place
                ? "line " + place.line()
                : first.function().toString();
        return (total - missed.size()) * 100L / total + "% of the code ran; the rest, such as the " + what + " in "
                + where + ", is unchecked";
    }

    /** What a kernel is there to do: to write memory, to call, and to compute across lanes. */
    private static boolean isWork(Instruction instruction) {
        boolean isPrivate =
                instruction.is(Opcode.STORE) && instruction.pointer().is(Opcode.ALLOCA);
        return (instruction.mayWriteMemory()
                        && !isPrivate
                        && !instruction.intrinsic().isHint())
                || instruction.isConvergent();
    }

    private void survey() {
        missed = new ArrayList<>();
        total = 0;
        Set<Block> seen = new HashSet<>();
        Set<Function> entered = new HashSet<>(Set.of(kernel));
        Set<Block> returning = returning(kernel);
        Deque<Block> pending = new ArrayDeque<>(List.of(kernel.entry()));
        while (!pending.isEmpty()) {
            Block block = pending.remove();
            if (!returning.contains(block) || !seen.add(block)) {
                continue;
            }
            for (Instruction instruction : block) {
                count(instruction);
                if (instruction.calledFunction() instanceof Function callee
                        && !callee.isDeclaration()
                        && entered.add(callee)) {
                    returning.addAll(returning(callee));
                    pending.add(callee.entry());
                }
            }
            boolean isDecided = ran.contains(block.terminator())
                    && block.successorCount() > 1
                    && Influences.of(block.terminator()).isConstant();
            block.successors().stream()
                    .filter(next -> !isDecided || ran.contains(next.terminator()))
                    .forEach(pending::add);
        }
    }

    private void count(Instruction instruction) {
        if (!instruction.is(Opcode.PHI)) {
            total++;
            if (!ran.contains(instruction)) {
                missed.add(instruction);
            }
        }
    }

    /** The blocks from which a function can return without a trap. */
    private static Set<Block> returning(Function function) {
        Set<Block> blocks = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>();
        function.instructions(Opcode.RET).forEach(ret -> pending.add(ret.block()));
        while (!pending.isEmpty()) {
            Block block = pending.remove();
            if (block.instructions().stream().noneMatch(instruction -> instruction.is(Intrinsic.TRAP))
                    && blocks.add(block)) {
                pending.addAll(block.predecessors());
            }
        }
        return blocks;
    }
}
