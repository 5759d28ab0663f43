package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes to the edges between blocks that keep the phis right. */
public final class Edges {
    private Edges() {}

    /** The predecessors of a block, each once. */
    public static List<Block> distinctPredecessors(Block block) {
        return new ArrayList<>(new LinkedHashSet<>(block.predecessors()));
    }

    /** Routes all edges from the given predecessors to {@code target} through one new block, and returns that. */
    public static Block splitPredecessors(Block target, List<Block> predecessors, String suffix) {
        Function function = target.function();
        String name = target.name().isEmpty() ? "" : target.name() + suffix;
        Block joint = function.addBlockAfter(predecessors.getLast(), name);
        Builder b = Builder.atEnd(joint).locateAt(predecessors.getFirst().terminator());
        Set<Block> moved = new HashSet<>();
        for (Block predecessor : predecessors) {
            moved.add(predecessor);
            predecessor.terminator().replaceOperand(target, joint);
        }
        for (Instruction phi : target.phis()) {
            phi.addIncoming(moveEntries(phi, moved, b), joint);
        }
        b.br(target);
        return joint;
    }

    /** Replaces a terminator with a branch to one of its successors. */
    public static void foldTo(Instruction terminator, Block target) {
        boolean kept = false;
        for (Block successor : terminator.block().successors()) {
            if (successor == target && !kept) {
                kept = true;
            } else {
                successor.removePhiPredecessor(terminator.block());
            }
        }
        Builder.after(terminator).br(target).setMetadata("llvm.loop", terminator.metadata("llvm.loop"));
        terminator.erase();
    }

    /** Gives the phis of {@code target} an entry for a new edge, with the values of an edge that it has already. */
    public static void copyPhiEntries(Block target, Block existing, Block added) {
        for (Instruction phi = target.first(); phi != null && phi.opcode() == Opcode.PHI; phi = phi.next()) {
            phi.addIncoming(phi.incomingValue(existing), added);
        }
    }

    /** The one value that a phi merges besides itself; null if there are several or none. */
    public static @Nullable Value onlyIncomingValue(Instruction phi) {
        Value only = null;
        for (int i = 0; i < phi.operandCount(); i++) {
            Value value = phi.operand(i);
            if (value != phi && value != only) {
                if (only != null) {
                    return null;
                }
                only = value;
            }
        }
        return only;
    }

    /** Takes some entries out of a phi, and merges them in the builder's block. */
    private static Value moveEntries(Instruction phi, Set<Block> moved, Builder b) {
        Instruction merged = b.phi(phi.type());
        for (int i = 0; i < phi.operandCount(); i++) {
            if (moved.contains(phi.incomingBlock(i))) {
                merged.addIncoming(phi.operand(i), phi.incomingBlock(i));
            }
        }
        for (int i = phi.operandCount() - 1; i >= 0; i--) {
            if (moved.contains(phi.incomingBlock(i))) {
                phi.removeIncoming(i);
            }
        }
        Value only = onlyIncomingValue(merged);
        if (only == null) {
            return merged;
        }
        merged.erase();
        return only;
    }
}
