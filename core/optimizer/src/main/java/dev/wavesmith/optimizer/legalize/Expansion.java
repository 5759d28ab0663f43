package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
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

    /** False if the rule never applies to an opcode, so that it need not be tried on each such instruction. */
    default boolean handles(Opcode opcode) {
        return true;
    }

    /** A rule that only ever applies to calls. */
    @FunctionalInterface
    interface OfCalls extends Expansion {
        @Override
        default boolean handles(Opcode opcode) {
            return opcode == Opcode.CALL;
        }
    }

    /** This rule, for the given instructions alone. */
    default Expansion when(Predicate<Instruction> wanted) {
        Expansion rule = this;
        return new Expansion() {
            @Override
            public @Nullable Value expand(Builder b, Instruction instruction) {
                return wanted.test(instruction) ? rule.expand(b, instruction) : null;
            }

            @Override
            public boolean handles(Opcode opcode) {
                return rule.handles(opcode);
            }
        };
    }
}
