package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import org.jspecify.annotations.Nullable;

/**
 * A test in every round of a simplified loop, which goes on while {@code counter + offset predicate bound} holds. The
 * counter has a constant step, and the bound does not change in the loop.
 */
public record ExitTest(Block block, Recurrence counter, long offset, Predicate predicate, Value bound) {
    /** Null unless a block that dominates the latch ends in such a test. */
    public static @Nullable ExitTest at(Block block, Loop loop, LinearForms forms) {
        Instruction branch = block.terminator();
        Instruction compare = branch.is(Opcode.COND_BR) ? Patterns.match(branch.operand(0), Opcode.ICMP) : null;
        if (compare == null || !LinearForms.tracks(compare.operand(0).type())) {
            return null;
        }
        int side = loop.isInvariant(compare.operand(0)) ? 1 : 0;
        Recurrence counter = Recurrence.behind(compare.operand(side), loop, forms);
        if (counter == null || counter.constantStep() == 0 || !loop.isInvariant(compare.operand(1 - side))) {
            return null;
        }
        Predicate stays = loop.contains(branch.successor(0))
                ? compare.predicate()
                : compare.predicate().inverse();
        return new ExitTest(
                block,
                counter,
                forms.of(compare.operand(side)).constant(),
                side == 0 ? stays : stays.swapped(),
                compare.operand(1 - side));
    }

    /** Whether the counter moves towards the bound, so that passing it ends the loop. */
    public boolean approachesBound() {
        int side = counter.constantStep() > 0 ? -1 : 1;
        return predicate.holdsFor(side) && !predicate.holdsFor(-side);
    }
}
