package dev.wavesmith.optimizer;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.combine.Combine;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.LowerSwitches;
import dev.wavesmith.optimizer.controlflow.MakeLoopsReducible;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.controlflow.UnifyReturns;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import dev.wavesmith.optimizer.fold.PropagateConstants;
import dev.wavesmith.optimizer.interprocedural.InferUnusedInputs;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.interprocedural.RemoveDeadGlobals;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.loop.ReduceStrength;
import dev.wavesmith.optimizer.loop.RotateLoops;
import dev.wavesmith.optimizer.loop.UnrollLoops;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.LowerAddressArithmetic;
import dev.wavesmith.optimizer.memory.MergeMemoryAccesses;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.optimizer.redundancy.EliminateDeadStores;
import dev.wavesmith.optimizer.redundancy.NumberValues;
import dev.wavesmith.optimizer.redundancy.SinkInstructions;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The passes that {@code opt -passes} can run, by their own names and by those of LLVM's counterparts. */
public final class PassTable {
    /** Enough to show what a GPU's back end does with indexed arrays. */
    private static final TargetModel TARGET = new TargetModel() {
        @Override
        public int vectorBudget(Function function) {
            return 128;
        }
    };

    private final Map<String, Pass> byName = new TreeMap<>();

    public PassTable() {
        add(new RemoveUnreachableBlocks(), "unreachableblockelim");
        add(new LowerSwitches(), "lower-switch");
        add(new MakeLoopsReducible(), "fix-irreducible");
        add(new UnifyReturns(), "mergereturn");
        add(new SimplifyLoops(), "loop-simplify");
        add(new FormLoopClosedSsa(), "lcssa");
        add(new SimplifyControlFlow(), "simplifycfg");
        add(new InstructionSimplify(), "instsimplify");
        add(new Combine(Combine.Stage.BEFORE_LEGALIZATION, TARGET), "instcombine");
        add(FunctionPass.of("combine-legalized", new Combine(Combine.Stage.AFTER_LEGALIZATION, TARGET)::run));
        add(new EliminateDeadCode(), "dce", "adce");
        add(new NumberValues(), "early-cse", "gvn");
        add(new SinkInstructions(), "sink");
        add(new HoistLoopInvariants(), "licm");
        add(new PromoteAllocas(TARGET), "sroa", "mem2reg");
        add(new InferAddressSpaces());
        add(new LowerAddressArithmetic(TARGET), "separate-const-offset-from-gep");
        add(new MergeMemoryAccesses(TARGET), "load-store-vectorizer");
        add(new InlineFunctions(InlineFunctions.Policy.ALL), "inline");
        add(ModulePass.of("always-inline", new InlineFunctions(InlineFunctions.Policy.REQUIRED)::run));
        add(new PropagateConstants(), "sccp");
        add(new EliminateDeadStores(), "dse");
        add(new RotateLoops(), "loop-rotate");
        add(new ReduceStrength(), "loop-reduce");
        add(new UnrollLoops(), "loop-unroll");
        add(new InferUnusedInputs(), "amdgpu-attributor");
        add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL), "globaldce");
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
