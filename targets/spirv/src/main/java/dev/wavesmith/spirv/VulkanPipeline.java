package dev.wavesmith.spirv;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.builtins.friendly.TranslateSpirvNames;
import dev.wavesmith.builtins.library.ExpandBuiltins;
import dev.wavesmith.builtins.library.ExpandMathIntrinsics;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.Optimizer;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.EndAllPaths;
import dev.wavesmith.optimizer.controlflow.LowerSwitches;
import dev.wavesmith.optimizer.controlflow.MakeLoopsReducible;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.UnifyReturns;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import dev.wavesmith.optimizer.interprocedural.ForgetCalleeSizes;
import dev.wavesmith.optimizer.interprocedural.InlineFunctions;
import dev.wavesmith.optimizer.legalize.ExpandCompoundIntrinsics;
import dev.wavesmith.optimizer.legalize.ExpandConstantExpressions;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.Legalize;
import dev.wavesmith.optimizer.legalize.RelaxConstrainedFloats;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.memory.InferAddressSpaces;
import dev.wavesmith.optimizer.memory.PromoteAllocas;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.shader.ShaderModule;
import dev.wavesmith.spirv.vulkan.BindImages;
import dev.wavesmith.spirv.vulkan.ChooseBuiltins;
import dev.wavesmith.spirv.vulkan.FlattenControlFlow;
import dev.wavesmith.spirv.vulkan.InitializeLocals;
import dev.wavesmith.spirv.vulkan.KeepKernels;
import dev.wavesmith.spirv.vulkan.LowerArguments;
import dev.wavesmith.spirv.vulkan.LowerHandles;
import dev.wavesmith.spirv.vulkan.PoolMemory;
import dev.wavesmith.spirv.vulkan.ResolveGenericAccesses;
import dev.wavesmith.spirv.vulkan.ShaderLayout;
import dev.wavesmith.spirv.vulkan.ShaderLegality;
import dev.wavesmith.spirv.vulkan.StructureControlFlow;
import dev.wavesmith.spirv.vulkan.VulkanPrimitives;
import java.util.ArrayList;
import java.util.List;

/** Compiles portable kernels to compute shaders for Vulkan 1.3. Each kernel becomes one function without calls. */
public final class VulkanPipeline extends SpirvPipeline {
    private static final Triple PORTABLE = new Triple("spirv64-unknown-unknown");

    private final int level;
    private final ShaderLayout layout = new ShaderLayout();

    public VulkanPipeline(int level) {
        this.level = level;
    }

    @Override
    List<Pass> passes() {
        List<Pass> passes = new ArrayList<>();

        // Kernels that call nothing but primitives and intrinsics.
        passes.add(new ExpandCompoundIntrinsics());
        passes.add(new TranslateSpirvNames());
        passes.add(new ForgetCalleeSizes());
        passes.add(new LowerHandles(layout));
        passes.add(new ExpandOperations("choose-builtins", RelaxConstrainedFloats::inFixedMode, new ChooseBuiltins()));
        passes.add(new ExpandMathIntrinsics(new VulkanPrimitives()));
        passes.add(new ExpandBuiltins(new VulkanPrimitives()));
        passes.add(new InlineFunctions(InlineFunctions.Policy.FORCED));
        passes.add(new KeepKernels());
        passes.addAll(level > 0 ? Optimizer.pipeline(TargetModel.GENERIC, OptimizationLevel.of(level)) : List.of());
        passes.add(new RemoveUnreachableBlocks());

        // Memory as Vulkan has it: addresses for buffers, and arrays for the rest.
        passes.add(new ExpandConstantExpressions());
        passes.add(new InitializeLocals());
        passes.add(new BindImages(layout));
        passes.add(new LowerArguments(layout));
        passes.add(new PromoteAllocas(TargetModel.GENERIC));
        passes.add(new InferAddressSpaces(TargetModel.GENERIC));
        passes.add(new FlattenControlFlow());
        passes.add(new SplitAggregates());
        passes.add(ShaderLegality.onMemory());
        passes.add(new ExpandConstantExpressions());
        passes.add(new ResolveGenericAccesses());
        passes.add(ShaderLegality.onAtomics());
        passes.add(new PoolMemory(layout));

        // Only the types and operations that shaders have.
        passes.add(new LowerSwitches());
        passes.add(new Legalize(new ShaderLegality()));
        passes.add(new InstructionSimplify());
        passes.add(new EliminateDeadCode());
        passes.add(new ExpandConstantExpressions());

        // Control flow that nests.
        passes.add(new RemoveUnreachableBlocks());
        passes.add(new MakeLoopsReducible());
        passes.add(new EndAllPaths());
        passes.add(new UnifyReturns());
        passes.add(new StructureControlFlow(layout));
        return passes;
    }

    static boolean isVulkan(Triple triple) {
        return triple.os().startsWith("vulkan");
    }

    @Override
    void adopt(IrModule module) {
        if (!module.triple().isSpirv() || DataLayout.of(module.triple()).pointerBits(0) != Long.SIZE) {
            throw new CompileException("the input is for " + module.triple() + ", but Vulkan needs IR for spirv64");
        }
        if (module.definitions().stream().noneMatch(Function::isKernel)) {
            throw new CompileException(module.name() + ": a module for Vulkan needs a spir_kernel function");
        }
        module.setTriple(PORTABLE);
        module.setDataLayout(DataLayout.of(PORTABLE));
    }

    @Override
    SpirvModule translate(IrModule module) {
        return ShaderModule.translate(module, layout);
    }
}
