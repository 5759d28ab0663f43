package dev.wavesmith.optimizer;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.arithmetic.PackPairs;
import dev.wavesmith.optimizer.arithmetic.Reassociate;
import dev.wavesmith.optimizer.arithmetic.RebaseSums;
import dev.wavesmith.optimizer.combine.Combine;
import dev.wavesmith.optimizer.controlflow.MergeBranches;
import dev.wavesmith.optimizer.controlflow.MergeGuards;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.controlflow.ThreadJumps;
import dev.wavesmith.optimizer.fold.PropagateConstants;
import dev.wavesmith.optimizer.interprocedural.InferReadOnlyArguments;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.interprocedural.RemoveDeadGlobals;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.loop.PromoteLoopMemory;
import dev.wavesmith.optimizer.loop.RotateLoops;
import dev.wavesmith.optimizer.loop.SimplifyRecurrences;
import dev.wavesmith.optimizer.loop.UnrollLoops;
import dev.wavesmith.optimizer.loop.UnrollPartly;
import dev.wavesmith.optimizer.loop.UnswitchLoops;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.MergeMemoryAccesses;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.optimizer.redundancy.EliminateDeadStores;
import dev.wavesmith.optimizer.redundancy.NumberValues;
import dev.wavesmith.optimizer.redundancy.PropagateConditions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;

/**
 * The pipeline of {@code opt -O1} to {@code -O3} and of {@code compile}: from naive IR to what a back end expects. A pass
 * that stands here several times returns at once if nothing has changed since it last ran.
 */
public final class Optimizer {
    private Optimizer() {}

    /** The passes in their order. Builtins should be linked in before, so that they are inlined too. */
    public static List<Pass> pipeline(TargetModel target, OptimizationLevel level) {
        FunctionPass combine = new Combine(Combine.Stage.BEFORE_LEGALIZATION, target);
        FunctionPass simplifyControlFlow = new SimplifyControlFlow();
        FunctionPass numberValues = new NumberValues(target);
        FunctionPass eliminateDeadCode = new EliminateDeadCode();
        FunctionPass inferAddressSpaces = new InferAddressSpaces(target);
        FunctionPass hoistLoopInvariants = new HoistLoopInvariants(target);
        // Arrays that are indexed at run time wait for unrolling, which may make their indices constant.
        FunctionPass promoteScalars = new PromoteAllocas(TargetModel.GENERIC);
        boolean isThorough = level != OptimizationLevel.O1;
        List<Pass> passes = new ArrayList<>();

        // One body for each kernel.
        passes.add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.FUNCTIONS));
        passes.add(new InlineFunctions(level, List.of(promoteScalars, combine, simplifyControlFlow)));
        passes.add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.FUNCTIONS));

        // Values in place of variables and structs.
        Collections.addAll(passes, promoteScalars, new SplitAggregates(), eliminateDeadCode, new Renumber());
        Collections.addAll(
                passes,
                combine,
                inferAddressSpaces,
                simplifyControlFlow,
                new ThreadJumps(),
                new PropagateConstants(),
                simplifyControlFlow);
        passes.add(new InferReadOnlyArguments());

        // Loops, and the arrays that unrolling sets free.
        Collections.addAll(passes, new RotateLoops(), numberValues, combine, simplifyControlFlow);
        passes.add(new UnrollLoops(
                target,
                level,
                List.of(
                        simplifyControlFlow,
                        combine,
                        promoteScalars,
                        inferAddressSpaces,
                        combine,
                        simplifyControlFlow)));
        Collections.addAll(passes, new PromoteAllocas(target), hoistLoopInvariants);
        if (isThorough) {
            Collections.addAll(
                    passes,
                    new PromoteLoopMemory(target),
                    new UnswitchLoops(target, level),
                    new SimplifyRecurrences(target));
        }
        Collections.addAll(passes, new UnrollPartly(target, level), simplifyControlFlow, combine, numberValues);

        // What is computed twice, or more often than it need be.
        if (isThorough) {
            Collections.addAll(
                    passes,
                    new MergeBranches(),
                    new PropagateConditions(),
                    new RebaseSums(target),
                    eliminateDeadCode,
                    new Reassociate(target));
            Collections.addAll(
                    passes,
                    hoistLoopInvariants,
                    combine,
                    simplifyControlFlow,
                    new ThreadJumps(),
                    new MergeGuards(),
                    numberValues);
            Collections.addAll(
                    passes,
                    new EliminateDeadStores(target),
                    MergeMemoryAccesses.ofHalves(target),
                    new PackPairs(target));
        }
        Collections.addAll(passes, eliminateDeadCode, simplifyControlFlow, combine, new Renumber());
        passes.add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL));
        passes.addAll(new TreeMap<>(target.ownPasses()).values());
        return passes;
    }

    /** Most of what a front end writes is gone by now, and the tables of later passes need no room for it. */
    private static final class Renumber implements FunctionPass {
        @Override
        public void run(Function function) {
            function.renumber();
        }
    }
}
