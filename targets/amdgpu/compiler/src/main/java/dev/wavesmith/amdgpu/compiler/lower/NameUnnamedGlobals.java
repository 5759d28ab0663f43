package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.List;

/** Gives each global such as {@code @0} the name that LLVM gives it, since machine code refers to globals by name. */
public final class NameUnnamedGlobals implements ModulePass {
    @Override
    public void run(IrModule module) {
        List<GlobalValue> globals = new ArrayList<>(module.variables());
        globals.addAll(module.functions());
        globals.addAll(module.aliases());
        int count = 0;
        for (GlobalValue global : globals) {
            if (global.name().isEmpty()) {
                module.rename(global, "__unnamed_" + ++count);
            }
        }
    }
}
