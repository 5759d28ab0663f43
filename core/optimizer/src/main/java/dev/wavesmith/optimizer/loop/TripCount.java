package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.optimizer.fold.ConstantFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts the iterations of a simplified loop by running its counters at compile time. */
final class TripCount {
    private static final int MAX_DEPTH = 8;

    private final Loop loop;
    private final ConstantFolder folder;

    /** What is known in the current iteration. */
    private Map<Value, Constant> values = new HashMap<>();

    private TripCount(Loop loop) {
        this.loop = loop;
        this.folder = new ConstantFolder(loop.header().function().module());
    }

    /** At most how often the header runs, if that is no more than {@code limit}; otherwise 0. */
    static int of(Loop loop, DominatorTree dominators, int limit) {
        Block latch = loop.latches().getFirst();
        List<Block> tests = new ArrayList<>(loop.exitingBlocks());
        tests.removeIf(block -> block.terminator().opcode() != Opcode.COND_BR || !dominators.dominates(block, latch));
        TripCount run = new TripCount(loop);
        run.enterFrom(Objects.requireNonNull(loop.preheader()));
        for (int trips = 1; trips <= limit; trips++) {
            boolean decided = false;
            for (Block test : tests) {
                if (run.evaluate(test.terminator().operand(0), 0) instanceof ConstantInt condition) {
                    if (!loop.contains(test.successor(condition.isZero() ? 1 : 0))) {
                        return trips;
                    }
                    decided = true;
                }
            }
            if (!decided) {
                return 0;
            }
            run.enterFrom(latch);
        }
        return 0;
    }

    private void enterFrom(Block predecessor) {
        Map<Value, Constant> next = new HashMap<>();
        for (Instruction phi : loop.header().phis()) {
            Constant value = evaluate(phi.incomingValue(predecessor), 0);
            if (value != null) {
                next.put(phi, value);
            }
        }
        values = next;
    }

    private @Nullable Constant evaluate(Value value, int depth) {
        Constant known = value instanceof Constant constant ? constant : values.get(value);
        if (known != null
                || depth == MAX_DEPTH
                || !(value instanceof Instruction instruction)
                || instruction.opcode() == Opcode.PHI) {
            return known;
        }
        Constant[] operands = new Constant[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            Constant operand = evaluate(instruction.operand(i), depth + 1);
            if (operand == null) {
                return null;
            }
            operands[i] = operand;
        }
        Constant result = folder.fold(instruction, operands);
        if (result != null) {
            values.put(value, result);
        }
        return result;
    }
}
