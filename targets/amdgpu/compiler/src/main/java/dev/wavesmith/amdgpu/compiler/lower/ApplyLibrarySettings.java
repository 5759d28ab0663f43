package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.optimizer.controlflow.SimplifyControlFlow;
import dev.wavesmith.optimizer.fold.PropagateConstants;
import java.util.List;

/**
 * Decides the branches on the constants that configure ROCm's device libraries. Code for other GPUs stands behind
 * those branches, so this is no optimization: without it the libraries do not compile.
 */
public final class ApplyLibrarySettings implements ModulePass {
    public static final String PREFIX = "__oclc_";

    @Override
    public void run(IrModule module) {
        if (module.variable(PREFIX + "ISA_version") == null) {
            return;
        }
        for (Function function : module.definitions()) {
            if (readsSetting(function)) {
                PassRunner.plain().run(List.of(new PropagateConstants(), new SimplifyControlFlow()), function);
            }
        }
    }

    private static boolean readsSetting(Function function) {
        for (Instruction load : function.instructions(Opcode.LOAD)) {
            if (load.pointer() instanceof GlobalVariable setting
                    && setting.name().startsWith(PREFIX)) {
                return true;
            }
        }
        return false;
    }
}
