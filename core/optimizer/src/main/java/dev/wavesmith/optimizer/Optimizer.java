package dev.wavesmith.optimizer;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.combine.Combine;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.fold.PropagateConstants;
import dev.wavesmith.optimizer.interprocedural.InferUnusedInputs;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.interprocedural.RemoveDeadGlobals;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.loop.RotateLoops;
import dev.wavesmith.optimizer.loop.UnrollLoops;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.optimizer.redundancy.EliminateDeadStores;
import dev.wavesmith.optimizer.redundancy.NumberValues;
import java.util.List;

/** The pipeline of {@code opt -O2} and of {@code compile}: from naive IR to what a back end expects. */
public final class Optimizer {
    /** Each round of unrolling reaches one level further out. */
    private static final int MAX_NEST_DEPTH = 4;

    private Optimizer() {}

    /** The passes in their order. Builtins should be linked in before, so that they are inlined too. */
    public static List<Pass> pipeline(TargetModel target) {
        FunctionPass combine = new Combine(Combine.Stage.BEFORE_LEGALIZATION, target);
        // Arrays wait for unrolling, which may make their indices constant.
        FunctionPass promoteScalars = new PromoteAllocas(TargetModel.GENERIC);
        List<FunctionPass> cleanUp = List.of(promoteScalars, combine, new SimplifyControlFlow());
        List<FunctionPass> afterUnrolling = List.of(
                new PropagateConstants(),
                new SimplifyControlFlow(),
                promoteScalars,
                combine,
                new SimplifyControlFlow());
        return List.of(
                new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL),
                new InlineFunctions(InlineFunctions.Policy.ALL, cleanUp),
                new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL),
                promoteScalars,
                new InferAddressSpaces(),
                new PropagateConstants(),
                new SimplifyControlFlow(),
                combine,
                new NumberValues(),
                new RotateLoops(),
                combine,
                new SimplifyControlFlow(),
                FunctionPass.of("unroll-loop-nests", function -> unrollNests(function, afterUnrolling)),
                new PromoteAllocas(target),
                new HoistLoopInvariants(),
                new NumberValues(),
                new EliminateDeadStores(),
                combine,
                new EliminateDeadCode(),
                new SimplifyControlFlow(),
                new NumberValues(),
                combine,
                new RemoveDeadGlobals(RemoveDeadGlobals.Scope.ALL),
                new InferUnusedInputs());
    }

    private static void unrollNests(Function function, List<FunctionPass> afterUnrolling) {
        for (int depth = 0; depth < MAX_NEST_DEPTH && UnrollLoops.unroll(function); depth++) {
            PassRunner.plain().run(afterUnrolling, function);
            function.renumber();
        }
    }
}
