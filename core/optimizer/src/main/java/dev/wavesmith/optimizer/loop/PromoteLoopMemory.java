package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in a register what an innermost loop stores to one address in every round, as in {@code c[i] += ...}: it is loaded
 * before the loop and stored at its exits. Nothing else in the loop may touch those bytes.
 */
public record PromoteLoopMemory(TargetModel target) implements FunctionPass {
    /** Every candidate is held against every other access. */
    private static final int MAX_ACCESSES = 128;

    @Override
    public void run(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()) {
            return;
        }
        LoopForest forest = SimplifyLoops.simplify(function);
        SureToRun sure = new SureToRun(function, target);
        AliasAnalysis aliases = Analyses.of(function, target).aliases();
        boolean promoted = false;
        for (Loop loop : forest.loops()) {
            List<Instruction> accesses = loop.children().isEmpty() ? accesses(loop) : List.of();
            for (Instruction store : accesses) {
                if (!store.isErased()
                        && store.is(Opcode.STORE)
                        && loop.isInvariant(store.pointer())
                        && sure.inEveryRound(store, loop)
                        && sharers(store, accesses, aliases) instanceof List<Instruction> sharers) {
                    promote(loop, store, sharers);
                    promoted = true;
                }
            }
        }
        if (promoted) {
            new PromoteAllocas(TargetModel.GENERIC).run(function);
        }
    }

    /** In reverse post-order; none if there are too many. */
    private static List<Instruction> accesses(Loop loop) {
        List<Instruction> accesses = new ArrayList<>();
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.memoryEffect() != MemoryEffect.NONE) {
                    accesses.add(instruction);
                }
            }
        }
        return accesses.size() > MAX_ACCESSES ? List.of() : accesses;
    }

    /** The loads and stores of just the same bytes; null if anything else may touch them. */
    private static @Nullable List<Instruction> sharers(
            Instruction store, List<Instruction> accesses, AliasAnalysis aliases) {
        List<Instruction> sharers = new ArrayList<>();
        List<Instruction> others = new ArrayList<>();
        for (Instruction access : accesses) {
            if (!access.isErased()) {
                boolean isSame = (access.is(Opcode.LOAD) || access.is(Opcode.STORE))
                        && access.isSimple()
                        && access.pointer() == store.pointer()
                        && access.accessType() == store.accessType();
                (isSame ? sharers : others).add(access);
            }
        }
        for (Instruction sharer : sharers) {
            for (Instruction other : others) {
                if (aliases.mayOverlap(other, sharer, false)) {
                    return null;
                }
            }
        }
        return sharers.contains(store) ? sharers : null;
    }

    /** Moves the accesses to an alloca, which then becomes phis. */
    private static void promote(Loop loop, Instruction store, List<Instruction> sharers) {
        Value pointer = store.pointer();
        Type type = store.accessType();
        Instruction slot = Builder.before(store.function().entry().first()).alloca(type);
        Builder b = Builder.before(Objects.requireNonNull(loop.preheader()).terminator())
                .locateAt(store);
        b.store(b.load(type, pointer, store.alignment()), slot);
        for (Block exit : loop.exitBlocks()) {
            b.placeBefore(exit.firstNonPhi()).locateAt(store);
            b.store(b.load(type, slot), pointer, store.alignment());
        }
        for (Instruction sharer : sharers) {
            b.placeBefore(sharer);
            sharer.replaceAllUsesWith(sharer.is(Opcode.LOAD) ? b.load(type, slot) : b.store(sharer.operand(0), slot));
            sharer.erase();
        }
    }
}
