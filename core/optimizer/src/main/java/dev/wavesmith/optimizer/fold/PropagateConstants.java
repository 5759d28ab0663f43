package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Wegman and Zadeck's sparse conditional constant propagation. It starts from the hope that no block runs and every
 * value is constant, so it finds constants that go round loops or hang on branches that are never taken. The branches
 * themselves are left for {@code SimplifyControlFlow}.
 */
public final class PropagateConstants implements FunctionPass {
    @Override
    public void run(Function function) {
        new Solver(function).run();
    }

    private static final class Solver {
        private final Function function;
        private final ConstantFolder folder;

        /** By id: null while nothing is known, a constant, or the instruction itself once it varies. */
        private final @Nullable Value[] states;

        private final boolean[] runs;
        private final boolean[] isPending;
        private final Deque<Instruction> pending = new ArrayDeque<>();
        private boolean foundConstant;

        Solver(Function function) {
            this.function = function;
            this.folder = new ConstantFolder(function.module());
            this.states = new Value[function.valueIdBound()];
            this.isPending = new boolean[states.length];
            this.runs = new boolean[function.blockIdBound()];
        }

        void run() {
            reach(function.entry());
            while (!pending.isEmpty()) {
                visit(pending.removeFirst());
            }
            for (Block block : foundConstant ? function.blocks() : List.<Block>of()) {
                for (Instruction instruction : block) {
                    if (states[instruction.id()] instanceof Constant constant) {
                        instruction.replaceWith(constant);
                    }
                }
            }
        }

        private @Nullable Value stateOf(Value value) {
            return value instanceof Instruction instruction ? states[instruction.id()] : value;
        }

        private void reach(Block block) {
            for (Instruction instruction = block.first();
                    instruction != null && (!runs[block.id()] || instruction.is(Opcode.PHI));
                    instruction = instruction.next()) {
                pending.addLast(instruction);
                isPending[instruction.id()] = true;
            }
            runs[block.id()] = true;
        }

        private void visit(Instruction instruction) {
            isPending[instruction.id()] = false;
            Value old = states[instruction.id()];
            if (old == instruction) {
                return;
            }
            if (instruction.opcode().isTerminator()) {
                for (Block successor : instruction.block().successors()) {
                    if (isTaken(instruction.block(), successor)) {
                        reach(successor);
                    }
                }
                return;
            }
            Value state = instruction.opcode() == Opcode.PHI ? merge(instruction) : evaluate(instruction);
            if (state != null && state != old) {
                states[instruction.id()] = old == null ? state : instruction;
                foundConstant |= state instanceof Constant;
                for (int i = 0; i < instruction.useCount(); i++) {
                    Instruction user = instruction.user(i);
                    if (!isPending[user.id()] && runs[user.block().id()]) {
                        pending.addLast(user);
                        isPending[user.id()] = true;
                    }
                }
            }
        }

        private boolean isTaken(Block from, Block to) {
            Instruction branch = from.terminator();
            Value condition = runs[from.id()] ? stateOf(branch.operand(0)) : null;
            return condition instanceof ConstantInt constant
                    ? Patterns.branchTarget(branch, constant) == to
                    : condition != null;
        }

        private @Nullable Value merge(Instruction phi) {
            Value merged = null;
            for (int i = 0; i < phi.operandCount(); i++) {
                Value state = isTaken(phi.incomingBlock(i), phi.block()) ? stateOf(phi.operand(i)) : null;
                if (state != null) {
                    if (!(state instanceof Constant) || (merged != null && merged != state)) {
                        return phi;
                    }
                    merged = state;
                }
            }
            return merged;
        }

        private @Nullable Value evaluate(Instruction instruction) {
            if (instruction.opcode() == Opcode.SELECT
                    && stateOf(instruction.operand(0)) instanceof ConstantInt condition) {
                Value chosen = stateOf(instruction.operand(condition.isZero() ? 2 : 1));
                return chosen == null || chosen instanceof Constant ? chosen : instruction;
            }
            for (int i = 0; i < instruction.operandCount(); i++) {
                Value state = stateOf(instruction.operand(i));
                if (!(state instanceof Constant)) {
                    return state == null ? null : instruction;
                }
            }
            Constant[] operands = new Constant[instruction.operandCount()];
            Arrays.setAll(operands, i -> (Constant) Objects.requireNonNull(stateOf(instruction.operand(i))));
            return Objects.requireNonNullElse(folder.fold(instruction, operands), instruction);
        }
    }
}
