package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Visits every reachable instruction of a function once, definitions first, and again whenever a change may have made
 * it simpler. Instructions that die on the way are erased.
 */
public final class Worklist {
    /** Changes or replaces one instruction. */
    public interface Rule {
        /** Returns null for no change, the instruction itself if it was changed in place, or its replacement. */
        @Nullable
        Value apply(Instruction instruction);
    }

    /** Keeps the time linear: limits the visits to one instruction, and how many are made for each original one. */
    private static final int MAX_VISITS = 32;

    /** Few rules look deeper into the operands of an instruction than this. */
    private static final byte REACH = 4;

    private final Function function;
    private final ReversePostOrder order;
    private final Rule rule;
    private final Deque<Instruction> pending = new ArrayDeque<>();

    private final int firstNewId;
    private final int settledAt;

    // By value id.
    /** For how many more steps from user to user a change counts. */
    private final byte[] nearness;

    private byte[] visits;
    private boolean[] queued;

    private Value[] oldOperands = new Value[4];

    private Worklist(Function function, ReversePostOrder order, Rule rule, int settledAt) {
        this.settledAt = settledAt;
        this.nearness = new byte[settledAt < 0 ? 0 : function.valueIdBound()];
        this.function = function;
        this.order = order;
        this.rule = rule;
        this.firstNewId = function.valueIdBound();
        this.visits = new byte[firstNewId];
        this.queued = new boolean[firstNewId];
    }

    public static void run(Function function, Rule rule) {
        run(function, rule, -1);
    }

    /** For a rule that had nothing left to do at some revision: starts only from what has changed since, and its users. */
    public static void run(Function function, Rule rule, int settledAt) {
        new Worklist(function, ControlFlow.of(function).order(), rule, settledAt).run();
    }

    private void run() {
        for (Block block : order.blocks()) {
            sweep(block);
        }
    }

    private void sweep(Block block) {
        for (Instruction instruction : block) {
            if (!isNearChange(instruction)) {
                visits[instruction.id()] = 1;
                continue;
            }
            visit(instruction);
            while (!pending.isEmpty()) {
                Instruction next = pending.removeFirst();
                queued[next.id()] = false;
                if (!next.isErased()) {
                    visit(next);
                }
            }
        }
    }

    private boolean isNearChange(Instruction instruction) {
        if (instruction.id() >= nearness.length) {
            return true;
        }
        // Losing a use does not start a revision, so one that equals the settled one may be later.
        int steps = instruction.revision() >= settledAt ? REACH : 0;
        for (int i = 0; i < instruction.operandCount() && steps < REACH - 1; i++) {
            if (instruction.operand(i) instanceof Instruction operand) {
                steps = Math.max(
                        steps,
                        operand.id() < nearness.length && operand.revision() < settledAt
                                ? nearness[operand.id()] - 1
                                : REACH - 1);
            }
        }
        nearness[instruction.id()] = (byte) steps;
        return steps > 0;
    }

    private void visit(Instruction instruction) {
        int count = instruction.operandCount();
        if (count > oldOperands.length) {
            oldOperands = new Value[2 * count];
        }
        for (int i = 0; i < count; i++) {
            oldOperands[i] = instruction.operand(i);
        }
        if (Patterns.isDead(instruction)) {
            instruction.erase();
        } else if (!countVisit(instruction) || !apply(instruction)) {
            return;
        }
        for (int i = 0; i < count; i++) {
            if (oldOperands[i] instanceof Instruction operand && !operand.isErased() && operand.useCount() <= 2) {
                // It may be dead now, or the rules for values with one use may apply to it.
                revisit(operand);
                if (operand.hasUses()) {
                    revisit(operand.user(0));
                }
            }
        }
    }

    private boolean countVisit(Instruction instruction) {

        if (visits[instruction.id()] == MAX_VISITS || instruction.id() / MAX_VISITS > firstNewId) {
            return false;
        }
        visits[instruction.id()]++;
        return true;
    }

    private boolean apply(Instruction instruction) {
        int firstMade = function.valueIdBound();
        Value result = rule.apply(instruction);
        if (function.valueIdBound() > visits.length) {
            visits = Arrays.copyOf(visits, function.valueIdBound() * 5 / 4);
            queued = Arrays.copyOf(queued, visits.length);
        }
        if (result == null) {
            return false;
        }
        if (result instanceof Instruction made) {
            visitMade(made, firstMade);
        }
        for (int i = 0; i < instruction.useCount(); i++) {
            revisit(instruction.user(i));
        }
        if (result instanceof Instruction made && made.id() >= firstMade) {
            instruction.replaceWith(result);
        } else if (result != instruction) {
            instruction.replaceAllUsesWith(result);
            instruction.erase();
        }
        return true;
    }

    /** Queues an instruction after those of its operands that a rule has just made, of which there are few. */
    private void visitMade(Instruction instruction, int firstMade) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Instruction operand
                    && operand.id() >= firstMade
                    && !queued[operand.id()]) {
                visitMade(operand, firstMade);
            }
        }
        revisit(instruction);
    }

    /** Queues an instruction, unless the first sweep has yet to reach it. */
    private void revisit(Instruction instruction) {
        int id = instruction.id();
        if ((id >= firstNewId || visits[id] > 0) && !queued[id] && order.isReachable(instruction.block())) {
            queued[id] = true;
            pending.addLast(instruction);
        }
    }
}
