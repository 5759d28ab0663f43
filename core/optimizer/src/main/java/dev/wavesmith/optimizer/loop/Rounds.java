package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import dev.wavesmith.optimizer.controlflow.Edges;
import dev.wavesmith.optimizer.fold.Simplifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A row of copies of one loop's body, each of which leads to the next. It starts at the loop's preheader, and until it is
 * closed its open end branches to the old header. Expects a simplified loop in loop-closed SSA.
 */
final class Rounds {
    /** What a copy does at the loop's counted test. */
    enum Outcome {
        TESTS,
        GOES_ON,
        LEAVES
    }

    /** One entry of a phi behind the loop, for an edge out of it. */
    private record Escape(Instruction phi, Value value, Block from) {}

    private final Loop loop;
    private final Block header;
    private final Block latch;
    private final Block preheader;
    private final List<Instruction> phis;
    private final List<Escape> escapes = new ArrayList<>();
    private final Simplifier simplifier;
    private final List<Value> initial = new ArrayList<>();
    private Block entering;
    private Block end;
    /** What the header's phis are in the next round. */
    private List<Value> carried = new ArrayList<>();

    Rounds(Loop loop, Simplifier simplifier) {
        this.loop = loop;
        this.header = loop.header();
        this.latch = loop.latches().getFirst();
        this.preheader = Objects.requireNonNull(loop.preheader());
        this.phis = header.phis();
        this.simplifier = simplifier;
        this.entering = preheader;
        this.end = preheader;
        phis.forEach(phi -> carried.add(phi.incomingValue(preheader)));
        for (Block exit : loop.exitBlocks()) {
            for (Instruction phi : exit.phis()) {
                for (int i = 0; i < phi.operandCount(); i++) {
                    if (loop.contains(phi.incomingBlock(i))) {
                        escapes.add(new Escape(phi, phi.operand(i), phi.incomingBlock(i)));
                    }
                }
            }
        }
    }

    Block end() {
        return end;
    }

    void append(Outcome outcome, Block test) {
        BlockCopier copier = new BlockCopier(simplifier);
        for (int i = 0; i < phis.size(); i++) {
            copier.substitute(phis.get(i), carried.get(i));
        }
        copier.copy(loop.blocks(), Objects.requireNonNull(header.previous(), "a header is not the entry"));
        end.terminator().replaceOperand(header, copier.copyOf(header));
        end = copier.copyOf(latch);
        end.terminator().setMetadata(LoopHints.KIND, null).replaceOperand(copier.copyOf(header), header);
        carried = new ArrayList<>(phis.size());
        for (Instruction phi : phis) {
            carried.add(copier.copyOf(phi.incomingValue(latch)));
        }
        for (Escape escape : escapes) {
            escape.phi.addIncoming(copier.copyOf(escape.value), copier.copyOf(escape.from));
        }
        if (outcome != Outcome.TESTS) {
            int side = loop.contains(test.successor(0)) == (outcome == Outcome.GOES_ON) ? 0 : 1;
            Instruction branch = copier.copyOf(test).terminator();
            Edges.foldTo(branch, branch.successor(side));
        }
    }

    /** Starts a new loop here, and returns its header, whose first phis stand for those of the old one. */
    Block openLoop() {
        Block start = header.function().addBlockAfter(header.previous(), header.name());
        // The phis stay empty until they are whole, so that nothing takes them for their first values.
        entering = end;
        Builder b = Builder.atEnd(start).locateAt(header.terminator());
        for (int i = 0; i < phis.size(); i++) {
            Instruction phi = b.insert(new Instruction(Opcode.PHI, phis.get(i).type()));
            phi.setName(phis.get(i).name());
            initial.add(carried.set(i, phi));
        }
        b.br(header);
        end.terminator().replaceOperand(header, start);
        end = start;
        return start;
    }

    /** Gives the new loop's phis their entries for an edge from the open end. The caller makes that edge. */
    void carryInto(Block start) {
        List<Instruction> targets = start.phis();
        for (int i = 0; i < phis.size(); i++) {
            targets.get(i).addIncoming(initial.get(i), entering).addIncoming(carried.get(i), end);
        }
        LoopHints.markUnrolled(end.terminator(), latch.terminator().metadata(LoopHints.KIND));
    }

    /** Gives the old loop's phis their entries for an edge that comes after the last copy. */
    void carryIntoOldLoop(Block from) {
        for (int i = 0; i < phis.size(); i++) {
            phis.get(i).addIncoming(carried.get(i), from);
        }
    }
}
