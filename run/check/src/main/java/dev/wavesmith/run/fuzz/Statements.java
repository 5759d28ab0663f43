package dev.wavesmith.run.fuzz;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Random structured statements over a few variables, in SSA form from the start. Every loop has a counter. */
final class Statements {

    /** Deep enough that the lane masks of several levels are live at once. */
    private static final int MAXIMUM_DEPTH = 5;

    /** With the trips, this lets a statement run 64 times, which keeps a check to milliseconds. */
    private static final int MAXIMUM_LOOP_DEPTH = 3;

    private static final int MAXIMUM_TRIPS = 4;

    /** Enough to spill on any GPU. */
    private static final int MAXIMUM_LIVE_WORDS = 300;

    private final Builder b;
    private final Dice dice;
    private final RandomExpressions expressions;
    private final RandomAccesses accesses;
    private final List<Function> callees;

    /** Where a statement may jump to: the ends and the exits of the loops around it, and the function's end. */
    private final List<PendingBlock> exits = new ArrayList<>();

    /** The counters of the enclosing loops follow the variables that statements may assign. */
    private List<Value> variables = new ArrayList<>();

    private final int assignable;
    private int budget;
    private int depth;
    private int loopDepth;
    private boolean hasPressure;

    Statements(Builder b, Dice dice, RandomExpressions expressions, RandomAccesses accesses, List<Function> callees) {
        this.b = b;
        this.dice = dice;
        this.expressions = expressions;
        this.accesses = accesses;
        this.callees = callees;
        assignable = 1 + dice.below(6);
        while (variables.size() < assignable) {
            variables.add(expressions.operand(variables.isEmpty() ? Type.I32 : dice.type()));
        }
    }

    List<Value> variables() {
        return variables;
    }

    /** About {@code size} statements. All work-items that start them reach their end. */
    void generate(int size) {
        budget = size;
        PendingBlock end = label();
        if (dice.has(Dice.Feature.EARLY_RETURNS)) {
            exits.add(end);
        }
        int scope = expressions.scopeSize();
        while (budget > 0) {
            statement();
        }
        exits.clear();
        jump(end);
        enter(end, scope, false);
    }

    /** Lets a value affect a variable. */
    void assign(Value value) {
        int index = dice.below(assignable);
        Value converted = expressions.convert(value, variables.get(index).type());
        variables.set(
                index,
                expressions.keep(dice.percent(25) ? converted : expressions.mix(variables.get(index), converted)));
    }

    private void statement() {
        budget--;
        int choice = dice.below(depth < MAXIMUM_DEPTH ? 24 : 17);
        boolean mayLoop = loopDepth < MAXIMUM_LOOP_DEPTH;
        if (choice >= 17 && choice < 20) {
            conditional();
        } else if (choice >= 20 && choice < 22 && mayLoop && dice.has(Dice.Feature.LOOPS)) {
            loop(dice.has(Dice.Feature.IRREDUCIBLE_LOOPS) && dice.percent(40));
        } else if (choice == 22 && dice.has(Dice.Feature.SWITCHES)) {
            switchOn();
        } else if (choice == 23 && loopDepth == 0 && !hasPressure && dice.has(Dice.Feature.PRESSURE)) {
            pressure();
        } else if (choice < 2 && !exits.isEmpty()) {
            branch(expressions.condition(), dice.oneOf(exits));
        } else {
            use(expressions.keep(simpleValue(choice)));
        }
    }

    private Value simpleValue(int choice) {
        return switch (choice) {
            case 2, 3 -> accesses.loadInput(dice.type());
            case 4, 5 -> accesses.useOwnMemory();
            case 6 -> callees.isEmpty() ? expressions.operation(dice.type()) : call(dice.oneOf(callees));
            default -> expressions.operation(dice.type());
        };
    }

    private void use(Value value) {
        if (dice.percent(25)) {
            accesses.observe(value);
        } else if (dice.percent(70)) {
            assign(value);
        }
    }

    private Value call(Function callee) {
        List<Value> arguments = new ArrayList<>(List.of(accesses.input(), accesses.nextCell()));
        callee.arguments().stream()
                .skip(arguments.size())
                .forEach(parameter -> arguments.add(expressions.operand(parameter.type())));
        return b.call(callee, arguments.toArray(new Value[0]));
    }

    private void block() {
        depth++;
        for (int count = dice.below(5); count >= 0 && budget > 0; count--) {
            statement();
        }
        depth--;
    }

    private void conditional() {
        Value condition = expressions.condition();
        int scope = expressions.scopeSize();
        PendingBlock join = label();
        PendingBlock otherwise = dice.percent(50) ? label() : join;
        branch(condition, otherwise);
        block();
        jump(join);
        if (otherwise != join) {
            enter(otherwise, scope, false);
            block();
            jump(join);
        }
        enter(join, scope, false);
    }

    /** Cases may share a target, and may fall through. */
    private void switchOn() {
        Value selector = expressions.below(8);
        int scope = expressions.scopeSize();
        List<PendingBlock> targets = new ArrayList<>(List.of(label()));
        Instruction instruction = b.switchOn(selector, targets.getFirst().target(b.block(), variables));
        for (int value = dice.below(2); value < 8; value += 1 + dice.below(3)) {
            if (dice.percent(70)) {
                targets.add(label());
            }
            instruction.addCase(b.i32(value), targets.getLast().target(b.block(), variables));
        }
        PendingBlock join = label();
        for (int index = 0; index < targets.size(); index++) {
            enter(targets.get(index), scope, false);
            block();
            jump(index + 1 < targets.size() && dice.percent(25) ? targets.get(index + 1) : join);
        }
        enter(join, scope, false);
    }

    /** An irreducible loop has a second entry in its middle. */
    private void loop(boolean irreducible) {
        Value trips = dice.percent(20) ? b.i32(dice.below(MAXIMUM_TRIPS)) : expressions.below(MAXIMUM_TRIPS);
        Value skipsFirstHalf = irreducible ? expressions.condition() : b.bool(false);
        int scope = expressions.scopeSize();
        PendingBlock exit = label();
        int counter = variables.size();
        variables.add(b.i32(0));
        PendingBlock header = label();
        PendingBlock latch = label();
        PendingBlock middle = irreducible ? label() : latch;
        if (irreducible) {
            branch(skipsFirstHalf, middle);
        }
        jump(header);
        enter(header, scope, true);
        loopDepth++;
        exits.addAll(List.of(exit, latch));
        block();
        if (irreducible) {
            jump(middle);
            enter(middle, scope, false);
            block();
        }
        exits.subList(exits.size() - 2, exits.size()).clear();
        loopDepth--;
        jump(latch);
        enter(latch, scope, false);
        Value again = b.icmp(Predicate.ULT, variables.get(counter), trips);
        variables.set(counter, b.add(variables.get(counter), 1));
        b.condBr(again, header.target(b.block(), variables), exit.target(b.block(), variables));
        enter(exit, scope, false);
    }

    private void pressure() {
        hasPressure = true;
        List<Value> values = accesses.loadMany(1 + dice.below(MAXIMUM_LIVE_WORDS), dice.percent(40));
        block();
        Value total = expressions.operand(values.getFirst().type());
        for (Value value : values.reversed()) {
            total = expressions.mix(dice.percent(20) ? b.mul(total, 3) : total, value);
        }
        accesses.observe(total);
    }

    private PendingBlock label() {
        return new PendingBlock(b.block().function().addBlock(""), variables.size());
    }

    private void jump(PendingBlock target) {
        b.br(target.target(b.block(), variables));
    }

    /** Goes to the label on one value of the condition, and on in a new block on the other. */
    private void branch(Value condition, PendingBlock target) {
        Block taken = target.target(b.block(), variables);
        Block rest = b.block().function().addBlockAfter(b.block(), "");
        boolean onTrue = dice.percent(50);
        b.condBr(condition, onTrue ? taken : rest, onTrue ? rest : taken);
        b.placeAtEnd(rest);
    }

    private void enter(PendingBlock label, int scope, boolean moreEdgesFollow) {
        variables = label.enter(b, moreEdgesFollow);
        expressions.restoreScope(scope);
        variables.stream().filter(variable -> !(variable instanceof Constant)).forEach(expressions::keep);
    }
}
