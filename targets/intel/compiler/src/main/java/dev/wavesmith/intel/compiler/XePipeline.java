package dev.wavesmith.intel.compiler;

import dev.wavesmith.builtins.friendly.TranslateSpirvNames;
import dev.wavesmith.builtins.library.ExpandBuiltins;
import dev.wavesmith.builtins.library.ExpandMathIntrinsics;
import dev.wavesmith.codegen.portable.Retarget;
import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.compiler.interlock.HideLatencies;
import dev.wavesmith.intel.compiler.interlock.InsertDependences;
import dev.wavesmith.intel.compiler.interlock.SeparateFactorReads;
import dev.wavesmith.intel.compiler.interlock.SetAddressRegister;
import dev.wavesmith.intel.compiler.lower.GenericPointers;
import dev.wavesmith.intel.compiler.lower.PlacePrivateMemory;
import dev.wavesmith.intel.compiler.lower.XeLegality;
import dev.wavesmith.intel.compiler.lower.XeModel;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.portable.CallFmod;
import dev.wavesmith.intel.compiler.portable.ChooseCalls;
import dev.wavesmith.intel.compiler.portable.ExpandIntelBuiltins;
import dev.wavesmith.intel.compiler.portable.MarkHandles;
import dev.wavesmith.intel.compiler.portable.ResolveImageProperties;
import dev.wavesmith.intel.compiler.portable.WritePrintfRecords;
import dev.wavesmith.intel.compiler.portable.XeConventions;
import dev.wavesmith.intel.compiler.portable.XeImageBinding;
import dev.wavesmith.intel.compiler.portable.XePrimitives;
import dev.wavesmith.intel.compiler.registers.AllocateRegisters;
import dev.wavesmith.intel.compiler.registers.ComputeInPlace;
import dev.wavesmith.intel.compiler.registers.PackScalars;
import dev.wavesmith.intel.compiler.registers.RemoveDeadInstructions;
import dev.wavesmith.intel.compiler.registers.SplitWideInstructions;
import dev.wavesmith.intel.compiler.select.SelectKernel;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.StepNames;
import dev.wavesmith.optimizer.Optimizer;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.combine.Combine;
import dev.wavesmith.optimizer.controlflow.EndAllPaths;
import dev.wavesmith.optimizer.controlflow.FormLoopClosedSsa;
import dev.wavesmith.optimizer.controlflow.LowerSwitches;
import dev.wavesmith.optimizer.controlflow.MakeLoopsReducible;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.controlflow.UnifyReturns;
import dev.wavesmith.optimizer.interprocedural.ForgetCalleeSizes;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.interprocedural.RemoveDeadGlobals;
import dev.wavesmith.optimizer.legalize.ExpandCompoundIntrinsics;
import dev.wavesmith.optimizer.legalize.ExpandConstantExpressions;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.Legalize;
import dev.wavesmith.optimizer.legalize.MemoryIntrinsics;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.legalize.VectorIntrinsics;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.LowerAddressArithmetic;
import dev.wavesmith.optimizer.memory.MergeMemoryAccesses;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.optimizer.redundancy.NumberValues;
import dev.wavesmith.optimizer.redundancy.SinkInstructions;
import java.util.ArrayList;
import java.util.List;

/**
 * Every step of the back end, in order.
 *
 * @param level of {@code -O}; 0 leaves out what only makes the code better
 */
record XePipeline(int level) {
    /** A copy of up to so many bytes has no loop. */
    private static final int LONGEST_UNROLLED_COPY = 128;

    List<Pass> modulePasses() {
        List<Pass> passes = new ArrayList<>();
        passes.add(new ExpandCompoundIntrinsics());
        passes.add(new ExpandMathIntrinsics(new XePrimitives()));
        passes.add(new TranslateSpirvNames());
        passes.add(new ForgetCalleeSizes());
        passes.add(new MarkHandles());
        passes.add(new Retarget(new XeConventions()));
        passes.add(new CallFmod());
        passes.add(new ExpandIntelBuiltins());
        passes.add(new ExpandBuiltins(new XePrimitives()));
        passes.add(new ChooseCalls());
        passes.addAll(level > 0 ? Optimizer.pipeline(new XeModel(), OptimizationLevel.of(level)) : List.of());
        passes.add(new InlineFunctions(InlineFunctions.Policy.REQUIRED));
        passes.add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.FUNCTIONS));
        passes.add(new WritePrintfRecords());
        return passes;
    }

    List<FunctionPass> functionPasses() {
        TargetModel model = new XeModel();
        List<FunctionPass> passes = new ArrayList<>();

        // Plain instructions, simplified while types are still whole. Handles must leave memory at any level.
        passes.add(new RemoveUnreachableBlocks());
        passes.add(new ExpandConstantExpressions());
        passes.add(new ExpandOperations(
                "expand-memory-intrinsics",
                new Hints(),
                new MemoryIntrinsics(XeLegality.WIDEST_ACCESS_BYTES, LONGEST_UNROLLED_COPY)));
        passes.add(new SplitAggregates());
        passes.add(new PromoteAllocas(model));
        passes.add(new InferAddressSpaces(model));
        passes.add(new ExpandOperations(
                "resolve-pointers", new ResolveImageProperties(), new VectorIntrinsics(), new GenericPointers()));
        passes.add(new ExpandOperations("bind-images", new XeImageBinding()));
        passes.add(new LowerSwitches());
        optional(passes, new SimplifyControlFlow(), new Combine(Combine.Stage.BEFORE_LEGALIZATION, model));

        // Only the types and operations that the GPU has.
        passes.addAll(new Legalize(new XeLegality()).steps());
        passes.add(new LowerAddressArithmetic(model));
        optional(
                passes,
                new NumberValues(model),
                new MergeMemoryAccesses(model),
                new Combine(Combine.Stage.AFTER_LEGALIZATION, model),
                new HoistLoopInvariants(model));
        passes.add(new EliminateDeadCode());

        // The shape of control flow that a thread can run.
        passes.add(new MakeLoopsReducible());
        passes.add(new EndAllPaths());
        passes.add(new UnifyReturns());
        passes.add(new SimplifyLoops());
        optional(passes, new SinkInstructions(model));
        passes.add(new PlacePrivateMemory());
        passes.add(new FormLoopClosedSsa());
        return passes;
    }

    /** These run again for a narrower thread if the first width does not pay. */
    List<KernelPass> allocationPasses(DataSegments data) {
        return List.of(
                new SelectKernel(data),
                new RemoveDeadInstructions(),
                new ComputeInPlace(),
                new SplitWideInstructions(),
                new PackScalars(),
                new AllocateRegisters());
    }

    List<KernelPass> finalPasses() {
        List<KernelPass> passes = new ArrayList<>();
        passes.add(new SetAddressRegister());
        optional(passes, new HideLatencies());
        passes.add(new SeparateFactorReads());
        passes.add(new InsertDependences());
        return passes;
    }

    StepNames stepNames() {
        List<String> names = new ArrayList<>();
        modulePasses().forEach(pass -> names.add(pass.name()));
        functionPasses().forEach(pass -> names.add(pass.name()));
        allocationPasses(new DataSegments(new IrModule(""))).forEach(pass -> names.add(pass.name()));
        finalPasses().forEach(pass -> names.add(pass.name()));
        return new StepNames(names);
    }

    @SafeVarargs
    private <P> void optional(List<P> passes, P... optimizations) {
        for (P optimization : optimizations) {
            if (level > 0) {
                passes.add(optimization);
            }
        }
    }
}
