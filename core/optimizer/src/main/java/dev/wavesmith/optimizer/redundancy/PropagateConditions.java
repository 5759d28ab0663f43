package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.IntegerRange;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/**
 * Uses what a branch or an assumption shows, in all the code that it dominates: the condition itself, a value that was
 * found equal to a constant, and comparisons that follow from it. A select that repeats an earlier branch becomes a phi.
 */
public final class PropagateConditions implements FunctionPass {
    /** Conditions are joined a few at a time, and a value is compared a few times. */
    private static final int MAX_DEPTH = 6;

    @Override
    public void run(Function function) {
        if (function.blocks().size() > 1) {
            new Propagation(function).run();
        }
    }

    /** {@code value predicate other} holds in all that {@code scope} dominates. */
    private record Fact(
            Block scope,
            Predicate predicate,
            Value other,
            @Nullable Fact earlier) {}

    private static final class Propagation {
        private final Constants constants;
        private final DominatorTree dominators;
        /** By value id, the latest first. */
        private final @Nullable Fact[] facts;

        Propagation(Function function) {
            constants = function.module().constants();
            dominators = ControlFlow.of(function).dominators();
            facts = new Fact[function.valueIdBound()];
        }

        void run() {
            for (Block block : dominators.preorder()) {
                if (block.predecessorCount() == 1 && block.user(0).is(Opcode.COND_BR)) {
                    learn(block.user(0).operand(0), block.user(0).successor(0) == block, block, 0);
                }
                for (Instruction instruction : block) {
                    if (!instruction.is(Opcode.PHI)) {
                        visit(instruction);
                    }
                }
            }
        }

        private void visit(Instruction instruction) {
            Block block = instruction.block();
            for (int i = 0; i < instruction.operandCount(); i++) {
                Fact fact = latest(instruction.operand(i), block);
                if (fact != null && fact.predicate == Predicate.EQ && fact.other instanceof ConstantInt constant) {
                    instruction.setOperand(i, constant);
                }
            }
            if (instruction.is(Intrinsic.ASSUME)) {
                learn(instruction.operand(0), true, block, 0);
            }
            Value simpler = instruction.is(Opcode.ICMP)
                    ? decide(instruction)
                    : instruction.is(Opcode.SELECT) ? asPhi(instruction) : null;
            if (simpler != null) {
                instruction.replaceWith(simpler);
            }
        }

        private void learn(Value condition, boolean holds, Block scope, int depth) {
            add(condition, Predicate.EQ, constants.bool(holds), scope);
            if (!(condition instanceof Instruction test) || depth == MAX_DEPTH) {
                return;
            }
            if (test.is(Opcode.ICMP) && KnownBits.tracks(test.operand(0).type())) {
                Predicate predicate =
                        holds ? test.predicate() : test.predicate().inverse();
                add(test.operand(0), predicate, test.operand(1), scope);
                add(test.operand(1), predicate.swapped(), test.operand(0), scope);
            } else if (Patterns.complemented(test) instanceof Value opposite) {
                learn(opposite, !holds, scope, depth + 1);
            } else if (Patterns.secondCondition(test, holds ? Opcode.AND : Opcode.OR) instanceof Value second) {
                learn(test.operand(0), holds, scope, depth + 1);
                learn(second, holds, scope, depth + 1);
            }
        }

        private void add(Value value, Predicate predicate, Value other, Block scope) {
            if (value instanceof LocalValue local && local.id() < facts.length) {
                facts[local.id()] = new Fact(scope, predicate, other, latest(value, scope));
            }
        }

        /** In a preorder, a fact that does not dominate this block never will again. */
        private @Nullable Fact latest(Value value, Block block) {
            if (!(value instanceof LocalValue local) || local instanceof Block || local.id() >= facts.length) {
                return null;
            }
            Fact fact = facts[local.id()];
            while (fact != null && !dominators.dominates(fact.scope, block)) {
                fact = fact.earlier;
                facts[local.id()] = fact;
            }
            return fact;
        }

        private @Nullable Value decide(Instruction compare) {
            Fact fact = latest(compare.operand(0), compare.block());
            for (int step = 0; fact != null && step < MAX_DEPTH; step++, fact = fact.earlier) {
                if (implies(fact, compare.predicate(), compare.operand(1))) {
                    return constants.bool(true);
                }
                if (implies(fact, compare.predicate().inverse(), compare.operand(1))) {
                    return constants.bool(false);
                }
            }
            return null;
        }

        private static boolean implies(Fact fact, Predicate predicate, Value other) {
            if (fact.other instanceof ConstantInt bound && other instanceof ConstantInt constant) {
                return IntegerRange.satisfying(fact.predicate, bound) instanceof IntegerRange known
                        && IntegerRange.satisfying(predicate, constant) instanceof IntegerRange wanted
                        && wanted.contains(known);
            }
            boolean mixesSigns = (fact.predicate.isSigned() && predicate.isUnsigned())
                    || (fact.predicate.isUnsigned() && predicate.isSigned());
            boolean follows = fact.other == other && !mixesSigns;
            for (int order = -1; order <= 1; order++) {
                follows &= !fact.predicate.holdsFor(order) || predicate.holdsFor(order);
            }
            return follows;
        }

        /** For a select between a phi and something older, on the condition of the branch whose sides the phi merges. */
        private @Nullable Value asPhi(Instruction select) {
            for (int arm = 1; arm <= 2; arm++) {
                if (select.operand(arm) instanceof Instruction phi && phi.is(Opcode.PHI) && phi.operandCount() == 2) {
                    Block head = dominators.immediateDominator(phi.block());
                    Instruction branch = head == null ? null : head.terminator();
                    Value other = select.operand(3 - arm);
                    if (branch != null
                            && branch.is(Opcode.COND_BR)
                            && branch.operand(0) == select.operand(0)
                            && dominators.isAvailableAt(other, branch)) {
                        return withOtherSide(phi, branch, arm - 1, other);
                    }
                }
            }
            return null;
        }

        private @Nullable Value withOtherSide(Instruction phi, Instruction branch, int keptSide, Value other) {
            for (int kept = 0; kept < 2; kept++) {
                if (comesBy(phi, kept, branch, keptSide) && comesBy(phi, 1 - kept, branch, 1 - keptSide)) {
                    return phi.operand(1 - kept) == other
                            ? phi
                            : Builder.before(phi)
                                    .insert(new Instruction(Opcode.PHI, phi.type()))
                                    .addIncoming(phi.operand(kept), phi.incomingBlock(kept))
                                    .addIncoming(other, phi.incomingBlock(1 - kept));
                }
            }
            return null;
        }

        private boolean comesBy(Instruction phi, int entry, Instruction branch, int side) {
            Block start = branch.successor(side);
            return start == phi.block()
                    ? phi.incomingBlock(entry) == branch.block() && branch.successor(1 - side) != start
                    : start.predecessorCount() == 1 && dominators.dominates(start, phi.incomingBlock(entry));
        }
    }
}
