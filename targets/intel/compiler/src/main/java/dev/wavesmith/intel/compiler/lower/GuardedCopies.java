package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Flow;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns one operation into several cases of it, of which each work-item runs one. */
public final class GuardedCopies {
    private GuardedCopies() {}

    /**
     * Puts a changed copy of an instruction before it, which runs only on a condition.
     *
     * @return the result of the copy where it has run, and {@code otherwise} elsewhere
     */
    public static Value insert(
            Builder b,
            Instruction original,
            Value applies,
            String name,
            Value otherwise,
            Consumer<Instruction> change) {
        Supplier<Value> special = () -> {
            Instruction copy = original.copy();
            change.accept(copy);
            return b.insert(copy);
        };
        if (!original.type().isVoid()) {
            return Flow.valueIf(b, original, applies, name, otherwise, special);
        }
        Flow.ifThen(b, original, applies, name);
        Value copy = special.get();
        b.placeBefore(original);
        return copy;
    }
}
