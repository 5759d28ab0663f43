package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.LinearForm;
import dev.wavesmith.optimizer.analysis.MemorySsa;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.HashMap;
import java.util.Map;

/**
 * Replaces an instruction with an equal one that dominates it, and a load with the value that a dominating load or
 * store has left at the same address. Walks the dominator tree in preorder, so an entry of the tables that does not
 * dominate the current block never will again, and is overwritten.
 */
public record NumberValues(TargetModel target) implements FunctionPass {
    @Override
    public void run(Function function) {
        if (!function.revisions().isSettled(NumberValues.class)) {
            new Walk(function, Analyses.of(function, target)).run();
            function.revisions().markSettled(NumberValues.class);
        }
    }

    /** Keeps the search for a quotient linear. */
    private static final int MAX_USERS = 8;

    /** Some bytes at an address. */
    private record Location(LinearForm.Family family, long offset, long size) {}

    private static final class Walk {
        private final DataLayout layout;
        private final Analyses analyses;
        private final DominatorTree dominators;
        private final LoopForest loops;
        private final ExpressionTable expressions;
        private final MemorySsa memory;
        private final Map<Location, Instruction> lastAccesses = new HashMap<>();

        Walk(Function function, Analyses analyses) {
            this.layout = function.module().dataLayout();
            this.analyses = analyses;
            this.dominators = ControlFlow.of(function).dominators();
            this.loops = ControlFlow.of(function).loops();
            this.expressions = new ExpressionTable(function.valueIdBound());
            this.memory = analyses.memory();
        }

        void run() {
            for (Block block : dominators.preorder()) {
                for (Instruction instruction : block) {
                    visit(instruction);
                }
            }
        }

        private void visit(Instruction instruction) {
            switch (instruction.opcode()) {
                case LOAD, STORE -> access(instruction);
                case CALL -> call(instruction);
                case ATOMICRMW, CMPXCHG, FENCE, VA_ARG, ALLOCA, RET, BR, COND_BR, SWITCH, UNREACHABLE -> {}
                case SREM, UREM -> {
                    if (!reuseQuotient(instruction)) {
                        number(instruction);
                    }
                }
                default -> number(instruction);
            }
        }

        private void number(Instruction instruction) {
            int slot = expressions.slotOf(instruction);
            Instruction earlier = expressions.get(slot);
            if (earlier != null
                    && (dominators.dominates(earlier.block(), instruction.block())
                            || hoistAboveBranch(earlier, instruction))) {
                merge(earlier, instruction);
            } else {
                expressions.set(slot, instruction);
            }
        }

        /** No GPU divides in one instruction, and a remainder is little work once the quotient is there. */
        private boolean reuseQuotient(Instruction remainder) {
            Opcode wanted = remainder.is(Opcode.SREM) ? Opcode.SDIV : Opcode.UDIV;
            Value divisor = remainder.operand(1);
            // With a constant divisor, the remainder itself says more about its range.
            if (!(remainder.operand(0) instanceof LocalValue dividend) || divisor instanceof Constant) {
                return false;
            }
            for (int i = 0; i < Math.min(dividend.useCount(), MAX_USERS); i++) {
                Instruction quotient = dividend.user(i);
                if (quotient.is(wanted)
                        && quotient.operand(0) == dividend
                        && quotient.operand(1) == divisor
                        && quotient.flags() == 0
                        && dominators.isReachable(quotient.block())) {
                    boolean isEarlier = dominators.isAvailableAt(quotient, remainder);
                    if (isEarlier || dominators.isAvailableAt(remainder, quotient)) {
                        if (!isEarlier) {
                            quotient.moveBefore(remainder);
                        }
                        Builder b = Builder.before(remainder);
                        remainder.replaceWith(b.sub(dividend, b.mul(quotient, divisor)));
                        return true;
                    }
                }
            }
            return false;
        }

        /** Does before a two-way branch what both of its sides do. The shared operands dominate both, so they are there. */
        private boolean hoistAboveBranch(Instruction earlier, Instruction later) {
            Block first = earlier.block();
            Block second = later.block();
            if (first.predecessorCount() != 1
                    || second.predecessorCount() != 1
                    || first.user(0) != second.user(0)
                    || first.user(0).opcode() != Opcode.COND_BR
                    || loops.loopOf(first) != loops.loopOf(second)
                    || loops.loopOf(first) != loops.loopOf(first.predecessor(0))
                    || !earlier.isSpeculatable()) {
                return false;
            }
            earlier.moveBefore(first.user(0));
            return true;
        }

        private void call(Instruction call) {
            if (call.mayWriteMemory()
                    || call.type().isVoid()
                    || call.type() == Type.TOKEN
                    || call.calledFunction() == null
                    || !call.bundles().isEmpty()) {
                return;
            }
            int slot = expressions.slotOf(call);
            Instruction earlier = expressions.get(slot);
            if (earlier != null && canReuse(earlier, call)) {
                if (!earlier.attributeList()
                        .result()
                        .all()
                        .equals(call.attributeList().result().all())) {
                    earlier.setAttributeList(earlier.attributeList().withResult(AttributeSet.EMPTY));
                    analyses.forgetValues();
                }
                merge(earlier, call);
            } else {
                expressions.set(slot, call);
            }
        }

        private boolean canReuse(Instruction earlier, Instruction call) {
            // In another block, or after a side effect, other lanes may take part in a convergent operation.
            if (call.isConvergent()) {
                return earlier.block() == call.block() && memory.isUnchangedSince(earlier, call);
            }
            if (!dominators.dominates(earlier.block(), call.block())) {
                return hoistAboveBranch(earlier, call);
            }
            return !call.mayReadMemory() || memory.isUnchangedSince(earlier, call);
        }

        private void access(Instruction access) {
            if (!access.isSimple()) {
                return;
            }
            LinearForm address = analyses.forms().of(access.pointer());
            Location location =
                    new Location(address.family(), address.constant(), layout.storeSize(access.accessType()));
            Instruction earlier = lastAccesses.get(location);
            boolean isLoad = access.is(Opcode.LOAD);
            if (earlier != null
                    && (isLoad || access.operand(0) == contents(earlier))
                    && dominators.dominates(earlier.block(), access.block())
                    && memory.isUnchangedSince(earlier, access)) {
                if (!isLoad) {
                    // It stores what is there already.
                    access.erase();
                    return;
                }
                if (forward(earlier, access)) {
                    return;
                }
            }
            lastAccesses.put(location, access);
        }

        private static Value contents(Instruction access) {
            return access.is(Opcode.STORE) ? access.operand(0) : access;
        }

        private boolean forward(Instruction earlier, Instruction load) {
            Value value = contents(earlier);
            if (value.type() != load.type()
                    && (load.type().bits() == 0
                            || value.type().bits() != load.type().bits())) {
                return false;
            }
            if (value == earlier) {
                keepSharedPromises(earlier, load);
            }
            load.replaceAllUsesWith(Builder.before(load).bitcast(value, load.type()));
            load.erase();
            return true;
        }

        private void keepSharedPromises(Instruction kept, Instruction duplicate) {
            boolean weakens = (kept.flags() & ~duplicate.flags() & Flags.POISON_GENERATING) != 0
                    || kept.metadata("range") != null;
            kept.setFlags(kept.flags() & duplicate.flags());
            AccessMetadata.intersect(kept, duplicate);
            if (weakens) {
                analyses.forgetValues();
            }
        }

        private void merge(Instruction kept, Instruction duplicate) {
            keepSharedPromises(kept, duplicate);
            duplicate.replaceAllUsesWith(kept);
            duplicate.erase();
        }
    }
}
