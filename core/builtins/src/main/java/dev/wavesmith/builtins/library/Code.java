package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Writes the code that takes the place of one call, with structured control flow. */
final class Code {
    final Builder b;
    final Primitives primitives;

    /** New instructions go before this one. */
    private Instruction anchor;

    /** The test of a loop, on its variables. */
    interface Condition {
        Term holds(List<Term> variables);
    }

    Code(Instruction call, Primitives primitives) {
        this.b = Builder.before(call);
        this.primitives = primitives;
        this.anchor = call;
    }

    Term term(Value value) {
        return new Term(this, value);
    }

    Term i32(int value) {
        return term(b.i32(value));
    }

    Term vector(List<Term> lanes) {
        return lanes.size() == 1
                ? lanes.getFirst()
                : term(b.vector(lanes.stream().map(Term::value).toList()));
    }

    /** The results of {@code body}, which runs only where the condition holds, and else the values of {@code otherwise}. */
    List<Term> when(Term condition, Supplier<List<Term>> body, List<Term> otherwise) {
        Instruction after = anchor;
        Block head = after.block();
        Block join = head.splitBefore(after, "");
        Instruction end = branchInto(head, condition, join, join);
        List<Term> results = body.get();
        placeBefore(after);
        List<Term> merged = phis(otherwise, head);
        addIncoming(merged, results, end.block());
        return merged;
    }

    void onlyWhen(Term condition, Runnable body) {
        when(
                condition,
                () -> {
                    body.run();
                    return List.of();
                },
                List.of());
    }

    /** Applies {@code step} to the variables while the condition holds, and returns their last values. */
    List<Term> repeat(List<Term> initial, Condition condition, UnaryOperator<List<Term>> step) {
        Instruction after = anchor;
        Block preheader = after.block();
        Block header = preheader.splitBefore(after, "");
        placeBefore(after);
        List<Term> variables = phis(initial, preheader);
        Term goesOn = condition.holds(variables);
        Block test = after.block();
        Instruction end = branchInto(test, goesOn, test.splitBefore(after, ""), header);
        List<Term> next = step.apply(variables);
        addIncoming(variables, next, end.block());
        placeBefore(after);
        return variables;
    }

    /** Ends a block with a branch to a new one or to {@code otherwise}, and goes on in the new one, which leads to {@code then}. */
    private Instruction branchInto(Block head, Term condition, Block otherwise, Block then) {
        Block body = head.function().addBlockAfter(head, "");
        head.terminator().erase();
        b.placeAtEnd(head).condBr(condition.value(), body, otherwise);
        placeBefore(b.placeAtEnd(body).br(then));
        return anchor;
    }

    private List<Term> phis(List<Term> values, Block from) {
        return values.stream()
                .map(value -> term(b.phi(value.type()).addIncoming(value.value(), from)))
                .toList();
    }

    private static void addIncoming(List<Term> phis, List<Term> values, Block from) {
        for (int i = 0; i < phis.size(); i++) {
            ((Instruction) phis.get(i).value()).addIncoming(values.get(i).value(), from);
        }
    }

    private void placeBefore(Instruction instruction) {
        anchor = instruction;
        b.placeBefore(instruction);
    }
}
