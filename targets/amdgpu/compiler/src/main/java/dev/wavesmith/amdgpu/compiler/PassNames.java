package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import java.util.ArrayList;
import java.util.List;

/** The names that {@code -print-after} and its kin know a pipeline's steps by. */
public final class PassNames {
    private PassNames() {}

    /** In order, and as often as each runs. */
    public static List<String> of(Pipeline pipeline) {
        IrModule empty = new IrModule("");
        empty.setTriple(new Triple("amdgcn-amd-amdhsa"));
        List<String> names = new ArrayList<>();
        pipeline.modulePasses().forEach(pass -> names.add(pass.name()));
        pipeline.functionPasses(Platform.of(empty), LdsLayout.of(empty, pipeline.target()))
                .forEach(pass -> names.add(pass.name()));
        names.add("select-instructions");
        pipeline.machinePasses().forEach(pass -> names.add(pass.name()));
        return names;
    }
}
