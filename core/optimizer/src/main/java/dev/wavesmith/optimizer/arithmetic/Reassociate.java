package dev.wavesmith.optimizer.arithmetic;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.Divergence;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Regroups a tree of one associative operation so that the operands which are cheapest to combine come first: those from
 * outside the loop, which can then be hoisted, and those that are uniform, which the scalar unit adds. The constant of an
 * address comes last, where the access folds it. A tree changes only if that lowers its cost. After Briggs and Cooper,
 * "Effective Partial Redundancy Elimination" (PLDI 1994).
 */
public record Reassociate(TargetModel target) implements FunctionPass {
    /** A larger tree is regrouped in parts. */
    private static final int MAX_LEAVES = 16;
    /** A loop is taken to run four times, and nests deeper than this are all alike. */
    private static final int MAX_WEIGHED_DEPTH = 6;

    private static final int FLOAT_LICENCE = Flags.REASSOC | Flags.NSZ;

    @Override
    public void run(Function function) {
        RemoveUnreachableBlocks.remove(function);
        LoopForest loops = SimplifyLoops.simplify(function);
        if (loops.isIrreducible()) {
            return;
        }
        Trees trees = new Trees(function, target, loops);
        for (Block block : ControlFlow.of(function).order().blocks()) {
            for (Instruction instruction : block) {
                if (familyOf(instruction) != null && !isInner(instruction)) {
                    trees.regroup(instruction);
                }
            }
        }
    }

    private static @Nullable Opcode familyOf(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (!opcode.isCommutative() || (opcode.isFloatBinary() && !instruction.has(FLOAT_LICENCE))) {
            return null;
        }
        return Patterns.isAddition(instruction) ? Opcode.ADD : opcode;
    }

    private static boolean isInner(Instruction instruction) {
        return instruction.hasOneUse()
                && instruction.user(0).block() == instruction.block()
                && familyOf(instruction.user(0)) == familyOf(instruction);
    }

    private static final class Trees {
        private final Function function;
        private final TargetModel target;
        private final LoopForest loops;
        private final List<Value> leaves = new ArrayList<>();
        private final List<Instruction> nodes = new ArrayList<>();
        private @Nullable Divergence divergence;

        Trees(Function function, TargetModel target, LoopForest loops) {
            this.function = function;
            this.target = target;
            this.loops = loops;
        }

        void regroup(Instruction root) {
            leaves.clear();
            nodes.clear();
            collect(root);
            if (leaves.size() < 3 || needsItsFlags(root)) {
                return;
            }
            Loop loop = loops.loopOf(root.block());
            boolean foldsConstant = familyOf(root) == Opcode.ADD && isOffset(root);
            int before = 0;
            for (Instruction node : nodes) {
                before += foldsConstant && node == root && root.operand(1) instanceof Constant
                        ? 0
                        : weight(treeRank(node, loop));
            }
            leaves.sort(Comparator.comparingInt(
                    leaf -> leaf instanceof Constant ? (foldsConstant ? Integer.MAX_VALUE : -1) : rank(leaf, loop)));
            int after = 0;
            int rank = rank(leaves.getFirst(), loop);
            boolean isConstant = leaves.getFirst() instanceof Constant;
            for (Value leaf : leaves.subList(1, leaves.size())) {
                rank = join(rank, rank(leaf, loop));
                isConstant &= leaf instanceof Constant;
                after += isConstant || (foldsConstant && leaf instanceof Constant) ? 0 : weight(rank);
            }
            if (after < before) {
                rebuild(root);
            }
        }

        private void collect(Instruction node) {
            nodes.add(node);
            for (int i = 0; i < 2; i++) {
                if (node.operand(i) instanceof Instruction inner
                        && nodes.size() < MAX_LEAVES - 1
                        && familyOf(inner) != null
                        && isInner(inner)) {
                    collect(inner);
                } else {
                    leaves.add(node.operand(i));
                }
            }
        }

        /** An index that is widened can only be taken apart while its sums promise not to wrap. */
        private static boolean needsItsFlags(Instruction root) {
            for (int i = 0;
                    i < root.useCount() && (root.flags() & (Flags.NSW | Flags.NUW | Flags.DISJOINT)) != 0;
                    i++) {
                Instruction user = root.user(i);
                if (user.is(Opcode.SEXT)
                        || user.is(Opcode.ZEXT)
                        || (user.is(Opcode.GETELEMENTPTR) && isWidened(root, user))) {
                    return true;
                }
            }
            return false;
        }

        private static boolean isWidened(Instruction index, Instruction gep) {
            return index.type().scalar().bits()
                    < gep.module().dataLayout().indexBits(gep.type().addressSpace());
        }

        private static boolean isOffset(Instruction root) {
            Instruction user = root.hasUses() ? root.user(0) : root;
            return (user.is(Opcode.GETELEMENTPTR) && !isWidened(root, user))
                    || (user.is(Opcode.CALL) && user.memoryEffect() != MemoryEffect.NONE);
        }

        /** Twice the depth of the innermost loop around the tree in which a value changes, plus one if it diverges. */
        private int rank(Value value, @Nullable Loop loop) {
            if (!(value instanceof LocalValue)) {
                return 0;
            }
            Loop changing = loop;
            while (changing != null && changing.isInvariant(value)) {
                changing = changing.parent();
            }
            return 2 * (changing == null ? 0 : changing.depth()) + (divergence().isDivergent(value) ? 1 : 0);
        }

        private int treeRank(Value value, @Nullable Loop loop) {
            return value instanceof Instruction node && nodes.contains(node)
                    ? join(treeRank(node.operand(0), loop), treeRank(node.operand(1), loop))
                    : rank(value, loop);
        }

        private static int join(int first, int second) {
            return Math.max(first, second) | ((first | second) & 1);
        }

        private static int weight(int rank) {
            return 1 << (2 * Math.min(rank / 2, MAX_WEIGHED_DEPTH) + rank % 2);
        }

        private Divergence divergence() {
            if (divergence == null) {
                divergence = Analyses.of(function, target).divergence();
            }
            return divergence;
        }

        private void rebuild(Instruction root) {
            Opcode opcode = Objects.requireNonNull(familyOf(root));
            int flags = Flags.FAST & ~Flags.POISON_GENERATING;
            for (Instruction node : nodes) {
                flags &= node.flags();
            }
            Builder b = Builder.before(root).setFastMath(flags);
            Value result = leaves.getFirst();
            for (Value leaf : leaves.subList(1, leaves.size())) {
                Instruction step = b.binary(opcode, result, leaf);
                divergence().add(step);
                result = step;
            }
            root.replaceAllUsesWith(result);
            nodes.forEach(Instruction::erase);
        }
    }
}
