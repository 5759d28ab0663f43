package dev.wavesmith.optimizer;

import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.arithmetic.PackPairs;
import dev.wavesmith.optimizer.arithmetic.Reassociate;
import dev.wavesmith.optimizer.arithmetic.RebaseSums;
import dev.wavesmith.optimizer.combine.Combine;
import dev.wavesmith.optimizer.controlflow.EndAllPaths;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.LowerSwitches;
import dev.wavesmith.optimizer.controlflow.MakeLoopsReducible;
import dev.wavesmith.optimizer.controlflow.MergeBranches;
import dev.wavesmith.optimizer.controlflow.MergeGuards;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.controlflow.ThreadJumps;
import dev.wavesmith.optimizer.controlflow.UnifyReturns;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import dev.wavesmith.optimizer.fold.PropagateConstants;
import dev.wavesmith.optimizer.interprocedural.ForgetCalleeSizes;
import dev.wavesmith.optimizer.interprocedural.InferReadOnlyArguments;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.interprocedural.RemoveDeadGlobals;
import dev.wavesmith.optimizer.interprocedural.SeparateKernels;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.loop.PromoteLoopMemory;
import dev.wavesmith.optimizer.loop.ReduceStrength;
import dev.wavesmith.optimizer.loop.RotateLoops;
import dev.wavesmith.optimizer.loop.SimplifyRecurrences;
import dev.wavesmith.optimizer.loop.UnrollLoops;
import dev.wavesmith.optimizer.loop.UnrollPartly;
import dev.wavesmith.optimizer.loop.UnswitchLoops;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.LowerAddressArithmetic;
import dev.wavesmith.optimizer.memory.MergeMemoryAccesses;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.optimizer.redundancy.EliminateDeadStores;
import dev.wavesmith.optimizer.redundancy.NumberValues;
import dev.wavesmith.optimizer.redundancy.PropagateConditions;
import dev.wavesmith.optimizer.redundancy.SinkInstructions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The passes that {@code opt -passes} can run, by their own names and by those of LLVM's counterparts. */
public final class PassTable {
    private final Map<String, Pass> byName = new TreeMap<>();

    public PassTable(TargetModel target, OptimizationLevel level) {
        FunctionPass combine = new Combine(Combine.Stage.BEFORE_LEGALIZATION, target);
        add(new RemoveUnreachableBlocks(), "unreachableblockelim");
        add(new LowerSwitches(), "lower-switch");
        add(new MakeLoopsReducible(), "fix-irreducible");
        add(new EndAllPaths());
        add(new UnifyReturns(), "mergereturn");
        add(new SimplifyLoops(), "loop-simplify");
        add(new FormLoopClosedSsa(), "lcssa");
        add(new SimplifyControlFlow(), "simplifycfg");
        add(new ThreadJumps(), "jump-threading");
        add(new MergeGuards());
        add(new MergeBranches(), "mldst-motion");

        add(new InstructionSimplify(), "instsimplify");
        add(new PropagateConstants(), "sccp");
        add(combine, "instcombine");
        add(FunctionPass.of("combine-legalized", new Combine(Combine.Stage.AFTER_LEGALIZATION, target)::run));
        add(new Reassociate(target));
        add(new RebaseSums(target), "slsr");
        add(new PackPairs(target), "slp-vectorizer");

        add(new EliminateDeadCode(), "dce", "adce");
        add(new EliminateDeadStores(target), "dse");
        add(new NumberValues(target), "early-cse", "gvn");
        add(new PropagateConditions(), "correlated-propagation");
        add(new SinkInstructions(target), "sink");

        add(new PromoteAllocas(target), "sroa", "mem2reg");
        add(new SplitAggregates());
        add(new InferAddressSpaces(target));
        add(new LowerAddressArithmetic(target), "separate-const-offset-from-gep");
        add(new MergeMemoryAccesses(target), "load-store-vectorizer");
        add(MergeMemoryAccesses.ofHalves(target));

        add(new RotateLoops(), "loop-rotate");
        add(new HoistLoopInvariants(target), "licm");
        add(new PromoteLoopMemory(target));
        add(new UnswitchLoops(target, level), "simple-loop-unswitch");
        add(new SimplifyRecurrences(target), "indvars", "loop-deletion");
        add(new UnrollLoops(target, level, List.of(new SimplifyControlFlow())), "loop-unroll", "loop-unroll-full");
        add(new UnrollPartly(target, level));
        add(new ReduceStrength(), "loop-reduce");

        add(new InlineFunctions(level, List.of()), "inline");
        add(ModulePass.of("always-inline", new InlineFunctions(InlineFunctions.Policy.REQUIRED)::run));
        add(new ForgetCalleeSizes());
        add(new SeparateKernels());
        add(new InferReadOnlyArguments(), "function-attrs");
        add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL), "globaldce");
        target.ownPasses().forEach((alias, pass) -> add(pass, alias));
    }

    public Map<String, Pass> byName() {
        return Collections.unmodifiableMap(byName);
    }

    private void add(Pass pass, String... aliases) {
        byName.put(pass.name(), pass);
        for (String alias : aliases) {
            byName.put(alias, pass);
        }
    }
}
