package dev.wavesmith.amdgpu.portable;

import dev.wavesmith.builtins.library.ExpandBuiltins;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.isa.Target;
import java.util.List;

/** The passes that come before the optimizer. A module that is for an AMD GPU already only has its builtins expanded. */
public final class Portable {
    private Portable() {}

    public static List<ModulePass> passes(Target target, Triple triple) {
        return List.of(new Retarget(triple), new ExpandBuiltins(new AmdgpuPrimitives(target)));
    }
}
