package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an instruction with an equal one that dominates it, and a load with the value that a dominating load or
 * store has left at the same address. Walks the dominator tree in preorder, so an entry of the tables that does not
 * dominate the current block never will again, and is overwritten.
 */
public final class NumberValues implements FunctionPass {
    @Override
    public void run(Function function) {
        new Walk(function).run();
    }

    /** Some bytes at a constant offset from a pointer. */
    private record Location(Value base, long offset, long size) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Location location
                    && base == location.base
                    && offset == location.offset
                    && size == location.size;
        }

        @Override
        public int hashCode() {
            return base.hashCode() + 31 * Long.hashCode(offset);
        }
    }

    private static final class Walk {
        private final DataLayout layout;
        private final DominatorTree dominators;
        private final ExpressionTable expressions;
        private final MemoryHistory history;
        private final Map<Location, Instruction> lastAccesses = new HashMap<>();

        Walk(Function function) {
            layout = function.module().dataLayout();
            dominators = ControlFlow.of(function).dominators();
            expressions = new ExpressionTable(function.valueIdBound());
            history = new MemoryHistory(function, dominators);
        }

        void run() {
            for (Block block : dominators.preorder()) {
                history.enter(block);
                for (Instruction instruction : block) {
                    visit(instruction);
                }
                history.leave(block);
            }
        }

        private void visit(Instruction instruction) {
            switch (instruction.opcode()) {
                case LOAD, STORE -> access(instruction);
                case CALL -> call(instruction);
                case ATOMICRMW, CMPXCHG, FENCE, VA_ARG -> history.pass(instruction);
                case ALLOCA, RET, BR, COND_BR, SWITCH, UNREACHABLE -> {}
                default -> {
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
            }
        }

        /** Does before a two-way branch what both of its sides do. The shared operands dominate both, so they are there. */
        private static boolean hoistAboveBranch(Instruction earlier, Instruction later) {
            Block first = earlier.block();
            Block second = later.block();
            if (first.predecessorCount() != 1
                    || second.predecessorCount() != 1
                    || first.user(0) != second.user(0)
                    || first.user(0).opcode() != Opcode.COND_BR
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
                history.pass(call);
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
                }
                merge(earlier, call);
            } else {
                expressions.set(slot, call);
                history.pass(call);
            }
        }

        private boolean canReuse(Instruction earlier, Instruction call) {
            // In another block, or after a side effect, other lanes may take part in a convergent operation.
            if (call.isConvergent()) {
                return earlier.block() == call.block() && history.isUnchangedSince(earlier, call);
            }
            if (!dominators.dominates(earlier.block(), call.block())) {
                return hoistAboveBranch(earlier, call);
            }
            return !call.mayReadMemory() || history.isUnchangedSince(earlier, call);
        }

        private void access(Instruction access) {
            if (access.isSimple()) {
                Address address = Address.of(access.pointer(), layout);
                Location location =
                        new Location(address.base(), address.offset(), layout.storeSize(access.accessType()));
                Instruction earlier = lastAccesses.get(location);
                if (earlier != null
                        && access.opcode() == Opcode.LOAD
                        && dominators.dominates(earlier.block(), access.block())
                        && history.isUnchangedSince(earlier, access)
                        && forward(earlier, access)) {
                    return;
                }
                lastAccesses.put(location, access);
            }
            history.pass(access);
        }

        private static boolean forward(Instruction earlier, Instruction load) {
            Value value = earlier.opcode() == Opcode.STORE ? earlier.operand(0) : earlier;
            if (value.type() != load.type()
                    && (load.type().bits() == 0
                            || value.type().bits() != load.type().bits())) {
                return false;
            }
            if (value == earlier) {
                AccessMetadata.intersect(earlier, load);
            }
            load.replaceAllUsesWith(Builder.before(load).bitcast(value, load.type()));
            load.erase();
            return true;
        }

        private static void merge(Instruction kept, Instruction duplicate) {
            kept.setFlags(kept.flags() & duplicate.flags());
            AccessMetadata.intersect(kept, duplicate);
            duplicate.replaceAllUsesWith(kept);
            duplicate.erase();
        }
    }
}
