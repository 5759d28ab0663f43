package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.LinearForm;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Erases a store whose bytes nothing can read: on every path they are first overwritten, or they belong to an alloca and
 * the function returns. Walks backwards, and assumes nothing across an edge that closes a cycle.
 */
public record EliminateDeadStores(TargetModel target) implements FunctionPass {
    /** Keeps the time linear. A store that is dead at all is seldom further from the one that kills it. */
    private static final int MAX_TRACKED = 16;

    @Override
    public void run(Function function) {
        if (function.mayHave(Opcode.STORE)) {
            new Sweep(function, Analyses.of(function, target)).run();
        }
    }

    private static final class Sweep {
        private final Function function;
        private final DataLayout layout;
        private final AliasAnalysis aliases;
        private final LinearForms forms;
        /** By block id: the stores that run before anything reads their bytes, and the allocas that are not read again. */
        private final List<List<Instruction>> deadAtStart;

        Sweep(Function function, Analyses analyses) {
            this.function = function;
            this.layout = function.module().dataLayout();
            this.aliases = analyses.aliases();
            this.forms = analyses.forms();
            this.deadAtStart = new ArrayList<>(Collections.nCopies(function.blockIdBound(), List.of()));
        }

        void run() {
            List<Instruction> allocas = function.instructions(Opcode.ALLOCA);
            allocas = allocas.subList(0, Math.min(allocas.size(), MAX_TRACKED));
            for (Block block : ControlFlow.of(function).order().blocks().reversed()) {
                List<Instruction> dead =
                        block.terminator().is(Opcode.RET) ? new ArrayList<>(allocas) : deadAtEnd(block);
                Instruction instruction = block.last();
                while (instruction != null) {
                    Instruction previous = instruction.previous();
                    visit(instruction, dead);
                    instruction = previous;
                }
                deadAtStart.set(block.id(), dead);
            }
        }

        private List<Instruction> deadAtEnd(Block block) {
            List<Instruction> dead = new ArrayList<>();
            for (int i = 0; i < block.successorCount(); i++) {
                List<Instruction> next = deadAtStart.get(block.successor(i).id());
                if (i == 0) {
                    dead.addAll(next);
                } else {
                    dead.removeIf(
                            killer -> !(killer.is(Opcode.ALLOCA) ? next.contains(killer) : isCovered(killer, next)));
                }
            }
            return dead;
        }

        private void visit(Instruction instruction, List<Instruction> dead) {
            if (instruction.is(Opcode.STORE) && instruction.isSimple()) {
                if (isCovered(instruction, dead)) {
                    instruction.erase();
                    return;
                }
                if (dead.size() == 2 * MAX_TRACKED) {
                    dead.remove(MAX_TRACKED);
                }
                dead.add(instruction);
            } else if (!dead.isEmpty() && instruction.memoryEffect() != MemoryEffect.NONE) {
                dead.removeIf(killer -> mayObserve(instruction, killer));
            }
        }

        /** The killer only stands for its address: the store that it kills may have another type and other scopes. */
        private boolean mayObserve(Instruction instruction, Instruction killer) {
            if (killer.is(Opcode.ALLOCA)) {
                return !instruction.intrinsic().isHint() && aliases.mayTouch(instruction, killer);
            }
            boolean mayEnd =
                    instruction.is(Opcode.CALL) && !instruction.intrinsic().isKnown();
            return mayEnd || AliasAnalysis.synchronizes(instruction) || aliases.mayShareBytes(instruction, killer);
        }

        private boolean isCovered(Instruction store, List<Instruction> dead) {
            for (Instruction killer : dead) {
                if (killer.is(Opcode.ALLOCA) ? aliases.objectOf(store.pointer()) == killer : covers(killer, store)) {
                    return true;
                }
            }
            return false;
        }

        private boolean covers(Instruction later, Instruction earlier) {
            LinearForm outer = forms.of(later.pointer());
            LinearForm inner = forms.of(earlier.pointer());
            long offset = inner.distanceFrom(outer);
            // An aggregate's padding is not written.
            return inner.hasSameTerms(outer)
                    && !later.accessType().isAggregate()
                    && offset >= 0
                    && offset <= layout.storeSize(later.accessType()) - layout.storeSize(earlier.accessType());
        }
    }
}
