package dev.wavesmith.spirv;

import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.pass.StepNames;
import dev.wavesmith.spirv.format.SpirvModule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps for one module and one flavour of SPIR-V: passes over the IR, and then its translation. */
public abstract sealed class SpirvPipeline permits OpenClPipeline, VulkanPipeline {
    private static final String TRANSLATE = "translate";

    private @Nullable SpirvModule output;

    SpirvPipeline() {}

    /** Makes the module one for this target, or refuses it. */
    abstract void adopt(IrModule module);

    abstract List<Pass> passes();

    abstract SpirvModule translate(IrModule module);

    final List<String> passNames() {
        List<String> names = new ArrayList<>();
        for (Pass pass : StepNames.numbered(passes())) {
            names.add(pass.name());
        }
        names.add(TRANSLATE);
        return names;
    }

    /** Compiles a module, and changes it on the way. Null if the runner was told to stop before translation. */
    public final @Nullable SpirvModule compile(IrModule module, PassRunner runner) {
        adopt(module);
        if (runner.run(runner.isObserving() ? StepNames.numbered(passes()) : passes(), module)) {
            runner.step(
                    TRANSLATE,
                    () -> output = translate(module),
                    () -> output == null ? "" : output.toAssembly(),
                    () -> {});
        }
        return output;
    }
}
