package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits the registers that were spilled: each <em>web</em>, a set of writes and reads that some value or operand connects,
 * becomes a register of its own, no wider than it needs to be. A constant that nothing reads any more is dropped.
 */
final class Webs {
    private final MachineFunction function;
    private final Bank bank;
    private final Lifetimes lives;

    /** The units of the whole registers that are split. */
    private final BitSet split;

    // By segment: its parent in a union-find forest. For a root: the units that the web spans, what its first must be
    // a multiple of, and its new register.
    private final int[] parents;
    private final int[] firsts;
    private final int[] ends;
    private final int[] alignments;
    private final @Nullable Registers[] renamed;
    private final BitSet isRead = new BitSet();

    /** What is done with each operand that is split. At {@code position} it holds the value in question. */
    private interface Visitor {
        void visit(MachineInstruction instruction, int index, int position);
    }

    Webs(MachineFunction function, Bank bank, BitSet spilled) {
        this.function = function;
        this.bank = bank;
        lives = new Lifetimes(function, bank);
        split = Renaming.wholesOf(function, spilled);
        parents = new int[lives.segmentCount()];
        Arrays.setAll(parents, segment -> segment);
        firsts = new int[parents.length];
        Arrays.fill(firsts, Integer.MAX_VALUE);
        ends = new int[parents.length];
        alignments = new int[parents.length];
        renamed = new Registers[parents.length];
    }

    void split() {
        IntLists predecessors = function.predecessors(bank);
        split.stream().forEach(unit -> joinAcrossEdges(unit, predecessors));
        forEachOperand(this::joinDwords);
        forEachOperand(this::measure);
        BitSet unread = new BitSet();
        forEachOperand((instruction, index, position) -> rename(instruction, index, position, unread));
        for (MachineBlock block : function.blocks()) {
            block.instructions()
                    .retain(instruction -> !NextUses.isConstant(instruction)
                            || !unread.get(instruction.registers(0).unit()));
        }
        function.forgetLiveness();
    }

    private void joinAcrossEdges(int unit, IntLists predecessors) {
        LiveIntervals intervals = lives.intervals;
        for (int segment = lives.firstSegment(unit); segment < lives.endSegment(unit); segment++) {
            int block = intervals.blockAt(lives.start(segment) - 1) + 1;
            for (; intervals.blockStart(block) < lives.end(segment); block++) {
                for (int link = predecessors.first(block); link != IntLists.END; link = predecessors.next(link)) {
                    int exit = intervals.blockStart(predecessors.element(link) + 1) - 1;
                    if (lives.isLive(unit, exit)) {
                        join(segment, lives.segmentAt(unit, exit));
                    }
                }
            }
        }
    }

    private void forEachOperand(Visitor visitor) {
        int position = 0;
        for (MachineBlock block : function.blocks()) {
            position += LiveIntervals.STEP;
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers operand && split.get(operand.unit())) {
                        visitor.visit(
                                instruction, index, index < instruction.resultCount() ? position + 1 : position - 1);
                    }
                }
                position += LiveIntervals.STEP;
            }
        }
    }

    /** A result stays with the source that it overwrites, to which it may be tied. */
    private void joinDwords(MachineInstruction instruction, int index, int position) {
        Registers operand = instruction.registers(index);
        int first = lives.segmentAt(operand.unit(), position);
        for (int unit = operand.unit(); unit < operand.end(); unit++) {
            join(first, lives.segmentAt(unit, position));
            if (index >= instruction.resultCount() && instruction.writes(operand.dword(unit - operand.unit()))) {
                join(first, lives.segmentAt(unit, position + LiveIntervals.STEP));
            }
        }
    }

    private void measure(MachineInstruction instruction, int index, int position) {
        Registers operand = instruction.registers(index);
        int web = find(lives.segmentAt(operand.unit(), position));
        firsts[web] = Math.min(firsts[web], operand.unit());
        ends[web] = Math.max(ends[web], operand.end());
        alignments[web] = Math.max(alignments[web], bank.alignment(operand.dwords(), function.target()));
        if (index >= instruction.resultCount()) {
            isRead.set(web);
        }
    }

    private void rename(MachineInstruction instruction, int index, int position, BitSet unread) {
        Registers operand = instruction.registers(index);
        int web = find(lives.segmentAt(operand.unit(), position));
        Registers own = renamed[web];
        if (own == null) {
            firsts[web] -= (firsts[web] - function.whole(operand.unit()).unit()) % alignments[web];
            own = function.newRegisters(bank, ends[web] - firsts[web]);
            renamed[web] = own;
            unread.set(own.unit(), own.end(), !isRead.get(web));
        }
        instruction.setOperand(index, own.part(operand.unit() - firsts[web], operand.dwords()));
    }

    private void join(int segment, int other) {
        parents[find(other)] = find(segment);
    }

    private int find(int segment) {
        return Renaming.root(parents, segment);
    }
}
