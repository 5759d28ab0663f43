package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.ModulePass;

/**
 * Refuses functions that ask for a part of LLVM's ABI which we lack. They would compile as ordinary ones, and then
 * look for their inputs in the wrong places.
 */
public final class RefuseUnsupportedConventions implements ModulePass {

    private static final String DYNAMIC_VGPRS = "amdgpu-dynamic-vgpr-block-size";

    /** Only LLVM's own back end adds such arguments, to preload them. */
    private static final String HIDDEN_ARGUMENT = "amdgpu-hidden-argument";

    @Override
    public void run(IrModule module) {
        for (Function function : module.definitions()) {
            if (function.attributes().integer(DYNAMIC_VGPRS, 0) != 0) {
                throw refusal(function, "the attribute \"" + DYNAMIC_VGPRS + '"');
            }
            for (Argument argument : function.arguments()) {
                if (argument.attributes().has(HIDDEN_ARGUMENT)) {
                    throw refusal(function, "an argument with the attribute \"" + HIDDEN_ARGUMENT + '"');
                }
            }
        }
    }

    private static RuntimeException refusal(Function function, String what) {
        return function.error("'" + function.name() + "' has " + what + ", which is not supported");
    }
}
