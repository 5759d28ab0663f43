package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Turns a kernel whose graph is too tangled to nest into one loop that runs a block in each round, chosen by a
 * variable (Harel, "On folk theorems", 1980). Nesting such a graph takes quadratic time and space, and SPIR-V allows a
 * depth of 1023. Values that cross blocks go through private memory.
 *
 * <p>Work-items would reach a barrier in different rounds, so a kernel with convergent calls stays as it is.
 */
public final class FlattenControlFlow implements FunctionPass {
    /** The limit for each measure of {@link #isTangled}. Code that people write stays far below it. */
    private static final int MOST_TANGLES = 200;

    private static final int DONE = -1;

    @Override
    public void run(Function function) {
        ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
        if (order.blocks().size() > MOST_TANGLES
                && isTangled(ControlFlow.of(function))
                && function.instructions().stream().noneMatch(Instruction::isConvergent)) {
            flatten(function, order.blocks());
        }
    }

    /** Measures how deep blocks nest, how many edges enter cycles from the side, and how many joins are awaited. */
    private static boolean isTangled(ControlFlow flow) {
        DominatorTree dominators = flow.dominators();
        ReversePostOrder order = dominators.order();
        LoopForest loops = flow.loops();
        int[] depths = new int[order.blocks().size()];
        Set<Block> awaited = new HashSet<>();
        int sideEntries = 0;
        for (Block block : order.blocks()) {
            awaited.remove(block);
            for (Block successor : block.successors()) {
                if (order.indexOf(successor) <= order.indexOf(block)) {
                    sideEntries += dominators.dominates(successor, block) ? 0 : 1;
                } else if (successor.predecessorCount() > 1) {
                    awaited.add(successor);
                }
            }
            int depth = 0;
            if (dominators.immediateDominator(block) instanceof Block parent) {
                Loop loop = loops.loopOf(parent);
                boolean staysInLoop =
                        loop == null || parent.successors().stream().allMatch(loop::contains);
                boolean isArm = block.predecessorCount() == 1 && parent.successorCount() > 1 && staysInLoop;
                depth = depths[order.indexOf(parent)] + (isArm ? 1 : 0);
            }
            depths[order.indexOf(block)] = depth;
            if (Math.max(depth + loops.depth(block), Math.max(sideEntries, awaited.size())) > MOST_TANGLES) {
                return true;
            }
        }
        return false;
    }

    private static void flatten(Function function, List<Block> order) {
        Block entry = order.getFirst();
        List<Block> cases = order.subList(1, order.size());
        Map<Block, Integer> numbers = new HashMap<>();
        cases.forEach(block -> numbers.put(block, numbers.size()));
        cases.forEach(block -> block.phis().forEach(FlattenControlFlow::demotePhi));
        cases.forEach(block -> block.instructions().forEach(FlattenControlFlow::demote));
        Value next = variable(function, Type.I32);
        for (Block block : order) {
            Instruction terminator = block.terminator();
            Builder b = Builder.before(terminator);
            b.store(successorOf(b, terminator, numbers), next);
            terminator.erase();
        }
        Block header = function.addBlock("dispatch");
        Block latch = function.addBlock("dispatched");
        Block exit = function.addBlock("done");
        Builder b = Builder.atEnd(entry);
        b.br(header);
        Value number = b.placeAtEnd(header).load(Type.I32, next);
        b.br(dispatch(number, cases, 0, latch));
        b.placeAtEnd(latch);
        b.condBr(b.icmp(Predicate.EQ, b.load(Type.I32, next), DONE), exit, header);
        b.placeAtEnd(exit).ret();
    }

    private static Value successorOf(Builder b, Instruction terminator, Map<Block, Integer> numbers) {
        IntFunction<Value> target = index -> b.i32(Objects.requireNonNull(numbers.get(terminator.successor(index))));
        if (terminator.is(Opcode.COND_BR)) {
            return b.select(terminator.operand(0), target.apply(0), target.apply(1));
        }
        Value chosen = terminator.successorCount() == 0 ? b.i32(DONE) : target.apply(0);
        for (int index = 1; index < terminator.successorCount(); index++) {
            Value matches = b.icmp(Predicate.EQ, terminator.operand(0), terminator.caseValue(index - 1));
            chosen = b.select(matches, target.apply(index), chosen);
        }
        return chosen;
    }

    /** The root of a balanced tree of tests, whose leaves are the cases from number {@code first} on. */
    private static Block dispatch(Value number, List<Block> cases, int first, Block after) {
        if (cases.size() == 1) {
            Builder.atEnd(cases.getFirst()).br(after);
            return cases.getFirst();
        }
        Block test = after.function().addBlock("");
        Block join = after.function().addBlock("");
        int half = cases.size() / 2;
        Builder b = Builder.atEnd(test);
        b.condBr(
                b.icmp(Predicate.SLT, number, first + half),
                dispatch(number, cases.subList(0, half), first, join),
                dispatch(number, cases.subList(half, cases.size()), first + half, join));
        b.placeAtEnd(join).br(after);
        return test;
    }

    private static void demotePhi(Instruction phi) {
        Value variable = variable(phi.function(), phi.type());
        for (int index = 0; index < phi.operandCount(); index++) {
            Builder.before(phi.incomingBlock(index).terminator()).store(phi.operand(index), variable);
        }
        phi.replaceWith(Builder.before(phi.block().firstNonPhi()).load(phi.type(), variable));
    }

    private static void demote(Instruction definition) {
        List<Instruction> strangers = definition.users().stream()
                .filter(user -> user.block() != definition.block())
                .distinct()
                .toList();
        if (!strangers.isEmpty()) {
            Value variable = variable(definition.function(), definition.type());
            Builder.after(definition).store(definition, variable);
            for (Instruction user : strangers) {
                user.replaceOperand(definition, Builder.before(user).load(definition.type(), variable));
            }
        }
    }

    private static Value variable(Function function, Type type) {
        return Builder.before(function.entry().first()).alloca(type);
    }
}
