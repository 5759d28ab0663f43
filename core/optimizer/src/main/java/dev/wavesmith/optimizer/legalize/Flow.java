package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import java.util.function.Supplier;

/** Emits branches and loops in the middle of a block. The builder always stands before some instruction. */
public final class Flow {
    private Flow() {}

    /** A block that branches back to itself, opened before one instruction and closed by {@link #repeatWhile}. */
    public static final class Repeat {
        private final Builder b;
        private final Instruction after;
        private final Block before;
        private final Block body;

        private Repeat(Builder b, Instruction after, String name) {
            this.b = b;
            this.after = after;
            before = after.block();
            before.splitBefore(after, name + ".end");
            body = before.splitBefore(before.terminator(), name);
            b.placeBefore(body.terminator()).locateAt(after);
        }

        /** A value that changes from one round to the next. */
        public Instruction variable(Value initial) {
            return b.phi(initial.type()).addIncoming(initial, before);
        }

        public void assign(Instruction variable, Value next) {
            variable.addIncoming(next, body);
        }

        /** Ends the loop, and places the builder after it. */
        public void repeatWhile(Value condition) {
            Instruction exit = body.terminator();
            b.condBr(condition, body, after.block());
            exit.erase();
            b.placeBefore(after);
        }
    }

    /** Starts a loop of one block that runs at least once, and places the builder in it. */
    public static Repeat repeat(Builder b, Instruction at, String name) {
        return new Repeat(b, at, name);
    }

    /** Inserts a block that runs only on a condition, places the builder in it, and returns its terminator. */
    public static Instruction ifThen(Builder b, Instruction at, Value condition, String name) {
        Block before = at.block();
        Block after = before.splitBefore(at, name + ".end");
        Block then = before.splitBefore(before.terminator(), name);
        Instruction jump = before.terminator();
        b.placeBefore(jump).locateAt(at).condBr(condition, then, after);
        jump.erase();
        then.terminator().copyLocationFrom(at);
        b.placeBefore(then.terminator());
        return then.terminator();
    }

    /** What {@code then} computes, in a block that runs only on a condition, or else {@code otherwise}. */
    public static Value valueIf(
            Builder b, Instruction at, Value condition, String name, Value otherwise, Supplier<Value> then) {
        Block before = at.block();
        Instruction end = ifThen(b, at, condition, name);
        Value value = then.get();
        return b.placeBefore(at)
                .phi(otherwise.type())
                .addIncoming(otherwise, before)
                .addIncoming(value, end.block());
    }
}
