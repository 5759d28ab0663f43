package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;

/**
 * Removes every function but the kernels, since nothing can link against a shader. Expects that all has been inlined,
 * so a call that is left is an error.
 */
public final class KeepKernels implements ModulePass {
    @Override
    public void run(IrModule module) {
        if (module.variable("llvm.global_ctors") instanceof GlobalVariable list
                && list.initializer() instanceof ConstantAggregate) {
            throw list.error("Vulkan cannot run a module's constructors");
        }
        for (Function function : module.definitions()) {
            if (function.isKernel()) {
                RemoveUnreachableBlocks.remove(function);
                function.instructions().forEach(KeepKernels::check);
            }
        }
        for (Function function : module.definitions()) {
            if (!function.isKernel()) {
                function.deleteBody();
                function.setLinkage(Linkage.EXTERNAL);
            }
        }
    }

    private static void check(Instruction call) {
        if (!call.is(Opcode.CALL) || Primitive.of(call) != null) {
            return;
        }
        Function callee = call.calledFunction();
        if (callee == null) {
            throw call.error("Vulkan has no indirect calls and no inline assembly");
        }
        if (!callee.isIntrinsic()) {
            throw call.error(
                    callee.isDeclaration()
                            ? "'" + callee.name() + "' is not defined, and Vulkan cannot link modules"
                            : "'" + callee.name()
                                    + "' is recursive or cannot be inlined here, and Vulkan needs every call inlined");
        }
    }
}
