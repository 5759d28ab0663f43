package dev.wavesmith.api.driver;

import dev.wavesmith.amdgpu.compiler.PassNames;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What there is to choose from: the targets, and the passes of each. */
public final class Catalogue {
    private Catalogue() {}

    /** The name of every target, with a few words on it. */
    public static Map<String, String> targets() {
        Map<String, String> targets = new LinkedHashMap<>();
        for (Gpu gpu : Gpu.values()) {
            targets.put(
                    gpu.processorName(), "AMD GPU, waves of " + Target.of(gpu).waveSize() + " lanes by default");
        }
        targets.put("spirv32", "SPIR-V for OpenCL, 32-bit addresses");
        targets.put("spirv64", "SPIR-V for OpenCL, 64-bit addresses");
        targets.put("vulkan", "SPIR-V for Vulkan 1.3 compute");
        return Collections.unmodifiableMap(targets);
    }

    /**
     * The passes that a request runs, in order.
     *
     * @throws CompileException if its target is unknown
     */
    public static List<String> passes(Request request) {
        Driver.check(request);
        if (request.triple().isSpirv()) {
            return SpirvDriver.backend(request.triple(), request).passNames();
        }
        IrModule module = new IrModule("");
        module.setTriple(Request.HSA);
        return PassNames.of(AmdgpuDriver.prepare(module, request, PassRunner.plain()));
    }
}
