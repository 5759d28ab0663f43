package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.compiler.abi.CallConstructors;
import dev.wavesmith.amdgpu.compiler.abi.LayOutPixelInputs;
import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.abi.RefuseUnsupportedAttributes;
import dev.wavesmith.amdgpu.compiler.abi.ScopeLdsVariables;
import dev.wavesmith.amdgpu.compiler.combine.CombineInstructions;
import dev.wavesmith.amdgpu.compiler.combine.PairLdsAccesses;
import dev.wavesmith.amdgpu.compiler.combine.ShareConstants;
import dev.wavesmith.amdgpu.compiler.flow.FormWholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.flow.LoopOverDivergentOperands;
import dev.wavesmith.amdgpu.compiler.frame.AddFrame;
import dev.wavesmith.amdgpu.compiler.frame.AddPreloadHeader;
import dev.wavesmith.amdgpu.compiler.interlock.AvoidFaultySelects;
import dev.wavesmith.amdgpu.compiler.interlock.FixHazards;
import dev.wavesmith.amdgpu.compiler.interlock.FormClauses;
import dev.wavesmith.amdgpu.compiler.interlock.InsertDelays;
import dev.wavesmith.amdgpu.compiler.interlock.InsertWaits;
import dev.wavesmith.amdgpu.compiler.interlock.KeepAddressesOfRuns;
import dev.wavesmith.amdgpu.compiler.interlock.PairDualIssue;
import dev.wavesmith.amdgpu.compiler.interlock.PrioritizeExports;
import dev.wavesmith.amdgpu.compiler.interlock.WaitForSgprWrites;
import dev.wavesmith.amdgpu.compiler.lanes.AddEarlyExit;
import dev.wavesmith.amdgpu.compiler.lanes.RouteDiscardedLanes;
import dev.wavesmith.amdgpu.compiler.lanes.SwitchLaneModes;
import dev.wavesmith.amdgpu.compiler.lower.AggregateAtomics;
import dev.wavesmith.amdgpu.compiler.lower.AmdgpuLegality;
import dev.wavesmith.amdgpu.compiler.lower.ApplyLibrarySettings;
import dev.wavesmith.amdgpu.compiler.lower.CheckLowering;
import dev.wavesmith.amdgpu.compiler.lower.CompareDistances;
import dev.wavesmith.amdgpu.compiler.lower.ExpandVariadics;
import dev.wavesmith.amdgpu.compiler.lower.FlattenSignatures;
import dev.wavesmith.amdgpu.compiler.lower.KernelArgumentLoads;
import dev.wavesmith.amdgpu.compiler.lower.LowerGraphicsCalls;
import dev.wavesmith.amdgpu.compiler.lower.LowerPrintf;
import dev.wavesmith.amdgpu.compiler.lower.Lowering;
import dev.wavesmith.amdgpu.compiler.lower.MergeBufferLoads;
import dev.wavesmith.amdgpu.compiler.lower.NameUnnamedGlobals;
import dev.wavesmith.amdgpu.compiler.lower.image.AccessImagesAsBuffers;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.peephole.ExpandInlineAssembly;
import dev.wavesmith.amdgpu.compiler.peephole.ExpandPseudoInstructions;
import dev.wavesmith.amdgpu.compiler.peephole.ReuseScalarConditions;
import dev.wavesmith.amdgpu.compiler.peephole.ShrinkEncodings;
import dev.wavesmith.amdgpu.compiler.peephole.SimplifyBranches;
import dev.wavesmith.amdgpu.compiler.portable.AmdgpuPrimitives;
import dev.wavesmith.amdgpu.compiler.portable.HsaConventions;
import dev.wavesmith.amdgpu.compiler.registers.AssignRegisters;
import dev.wavesmith.amdgpu.compiler.registers.CoalesceCopies;
import dev.wavesmith.amdgpu.compiler.registers.DelayIncrements;
import dev.wavesmith.amdgpu.compiler.registers.ExpandCopies;
import dev.wavesmith.amdgpu.compiler.registers.PackSingles;
import dev.wavesmith.amdgpu.compiler.registers.PlaceMatrixSums;
import dev.wavesmith.amdgpu.compiler.registers.Rematerialize;
import dev.wavesmith.amdgpu.compiler.schedule.ArrangeGroups;
import dev.wavesmith.amdgpu.compiler.schedule.FillStalls;
import dev.wavesmith.amdgpu.compiler.schedule.LowerPressure;
import dev.wavesmith.amdgpu.compiler.schedule.Schedule;
import dev.wavesmith.amdgpu.compiler.select.RemoveUnusedInstructions;
import dev.wavesmith.amdgpu.compiler.select.SelectInstructions;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.builtins.friendly.TranslateSpirvNames;
import dev.wavesmith.builtins.library.ExpandBuiltins;
import dev.wavesmith.builtins.library.ExpandMathIntrinsics;
import dev.wavesmith.codegen.portable.Retarget;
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
import dev.wavesmith.optimizer.legalize.Legalize;
import dev.wavesmith.optimizer.legalize.RelaxConstrainedFloats;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.loop.HoistLoopInvariants;
import dev.wavesmith.optimizer.loop.ReduceStrength;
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
 * Every step of the back end, in order: over the module, over the IR of each function, and over its machine code.
 *
 * @param level from 0 to 3; 0 leaves out what only makes the code better
 * @param verifies whether lowering is checked, and register assignment proves its result
 * @param takesNaiveInput whether the input may be portable and has not been optimized, as for {@code compile} but not {@code llc}
 */
record Pipeline(Target target, int level, boolean verifies, boolean takesNaiveInput) {
    List<Pass> modulePasses() {
        List<Pass> passes = new ArrayList<>();
        passes.add(new ExpandCompoundIntrinsics());
        passes.add(new ExpandMathIntrinsics(new AmdgpuPrimitives(target)));
        if (takesNaiveInput) {
            passes.add(new TranslateSpirvNames());
            passes.add(new ForgetCalleeSizes());
            passes.add(new Retarget(new HsaConventions()));
            passes.add(new ExpandBuiltins(new AmdgpuPrimitives(target)));
            passes.addAll(
                    level > 0 ? Optimizer.pipeline(new AmdgpuModel(target), OptimizationLevel.of(level)) : List.of());
        }
        passes.add(new ApplyLibrarySettings());
        passes.add(new CallConstructors());
        passes.add(new InlineFunctions(InlineFunctions.Policy.REQUIRED));
        passes.add(new RemoveDeadGlobals(RemoveDeadGlobals.Scope.FUNCTIONS));
        passes.add(new NameUnnamedGlobals());
        passes.add(new RefuseUnsupportedAttributes());
        passes.add(new LowerGraphicsCalls(target));
        passes.add(new LowerPrintf(takesNaiveInput));
        passes.add(new ExpandVariadics());
        passes.add(new LayOutPixelInputs());
        passes.add(new FlattenSignatures(target));
        optional(passes, new ScopeLdsVariables());
        return passes;
    }

    List<FunctionPass> functionPasses(Platform platform, LdsLayout lds) {
        TargetModel model = new AmdgpuModel(target);
        List<FunctionPass> passes = new ArrayList<>();

        // Plain instructions, simplified while types are still whole.
        passes.add(new RemoveUnreachableBlocks());
        passes.add(new ExpandConstantExpressions());
        passes.add(new RelaxConstrainedFloats("=v,0"));
        passes.add(Lowering.expandMemoryIntrinsics());
        passes.add(new SplitAggregates());
        optional(passes, new PromoteAllocas(model), new InferAddressSpaces(model));
        optional(passes, new AggregateAtomics(target));
        passes.add(new LowerSwitches());
        optional(passes, new SimplifyControlFlow(), new Combine(Combine.Stage.BEFORE_LEGALIZATION, model));

        // Only the types and operations that the GPU has.
        if (!GpuOpcode.IMAGE_LOAD.existsOn(target)) {
            passes.add(new AccessImagesAsBuffers());
        }
        passes.add(Lowering.placeLds(lds));
        passes.add(new KernelArgumentLoads());
        passes.addAll(new Legalize(new AmdgpuLegality(target, platform, lds)).steps());
        passes.add(new LowerAddressArithmetic(model));
        optional(
                passes,
                new NumberValues(model),
                new MergeMemoryAccesses(model),
                new MergeBufferLoads(model),
                new Combine(Combine.Stage.AFTER_LEGALIZATION, model),
                new CompareDistances(target),
                new HoistLoopInvariants(model),
                new ReduceStrength());
        passes.add(new EliminateDeadCode());

        // The shape of control flow that a wave can run.
        passes.add(new MakeLoopsReducible());
        passes.add(new EndAllPaths());
        passes.add(new RouteDiscardedLanes());
        passes.add(new UnifyReturns());
        passes.add(new SimplifyLoops());
        optional(passes, new SinkInstructions(model));
        passes.add(new FormLoopClosedSsa());
        passes.add(new FormWholeWaveRegions());
        passes.add(new LoopOverDivergentOperands(model));
        if (verifies) {
            passes.add(new CheckLowering(target));
        }
        return passes;
    }

    List<MachinePass> machinePasses(Platform platform) {
        List<MachinePass> passes = new ArrayList<>();

        // On virtual registers.
        passes.add(new SelectInstructions(platform, new AmdgpuModel(target)));
        passes.add(new RemoveUnusedInstructions());
        passes.add(new SwitchLaneModes());
        optional(passes, new CombineInstructions(), new PairLdsAccesses(), new ShareConstants());
        optional(passes, new DelayIncrements());
        passes.add(new CoalesceCopies());
        optional(passes, new PackSingles());
        passes.add(new AvoidFaultySelects());
        optional(passes, new ArrangeGroups(), new LowerPressure(), new Rematerialize());
        passes.add(new PlaceMatrixSums());
        optional(passes, new Schedule(AssignRegisters::fits), new KeepAddressesOfRuns());
        passes.add(new AssignRegisters(verifies, level > 0 ? Schedule::reorder : (_, _) -> {}));

        // On physical registers.
        passes.add(new ExpandCopies());
        passes.add(new AddFrame());
        optional(passes, new ReuseScalarConditions());
        passes.add(new SimplifyBranches());
        passes.add(new AddEarlyExit());
        passes.add(new ShrinkEncodings());
        optional(passes, new FillStalls(), new PairDualIssue());
        passes.add(new ExpandInlineAssembly());
        passes.add(new ExpandPseudoInstructions());

        // What the hardware does not check for itself, and hints. Nothing moves any more.
        passes.add(new InsertWaits());
        passes.add(new PrioritizeExports());
        passes.add(new FixHazards());
        passes.add(new WaitForSgprWrites());
        optional(passes, new FormClauses(), new InsertDelays());
        passes.add(new AddPreloadHeader());
        return passes;
    }

    /** The steps do not depend on the module, so an empty one serves to list them. */
    StepNames stepNames() {
        IrModule empty = new IrModule("");
        empty.setTriple(ChooseTarget.HSA);
        Platform platform = Platform.of(empty);
        List<String> names = new ArrayList<>();
        modulePasses().forEach(pass -> names.add(pass.name()));
        functionPasses(platform, LdsLayout.of(empty, target)).forEach(pass -> names.add(pass.name()));
        machinePasses(platform).forEach(pass -> names.add(pass.name()));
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
