package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A rule that writes some instructions in terms of simpler ones. {@link ExpandOperations} applies it. */
@FunctionalInterface
public interface Expansion {
    /**
     * Emits code that does the work of {@code instruction}, and may split its block to do so.
     *
     * @param b stands before the instruction
     * @return the value that replaces the instruction, or the instruction itself if it has no result; null if the rule
     *     does not apply
     */
    @Nullable
    Value expand(Builder b, Instruction instruction);

    /** This rule, for the given instructions alone. */
    default Expansion when(Predicate<Instruction> wanted) {
        return (b, instruction) -> wanted.test(instruction) ? expand(b, instruction) : null;
    }
}
