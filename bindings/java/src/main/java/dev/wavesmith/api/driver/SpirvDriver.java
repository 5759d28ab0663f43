package dev.wavesmith.api.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.api.OutputKind;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.spirv.Backend;
import dev.wavesmith.spirv.SpirvBackend;
import dev.wavesmith.spirv.VulkanBackend;
import dev.wavesmith.spirv.format.SpirvModule;
import org.jspecify.annotations.Nullable;

/** Sets the SPIR-V back end up for a request. */
final class SpirvDriver {
    private SpirvDriver() {}

    static byte[] compile(IrModule module, Triple triple, Request request, PassRunner runner) {
        Backend backend = backend(triple, request);
        runner.options().requireKnown(backend.passNames());
        if (request.retargets() && backend instanceof SpirvBackend openCl && !openCl.reads(module.triple())) {
            throw new CompileException("the input is for " + module.triple() + ", not for " + triple.architecture());
        }
        return encode(backend.compile(module, runner), module, request);
    }

    static Backend backend(Triple triple, Request request) {
        // Only llc has a form to keep; otherwise what counts is that installed drivers read the module.
        return VulkanBackend.isVulkan(triple)
                ? new VulkanBackend(request.optimizationLevel() > 0)
                : new SpirvBackend(triple, request.translatorCompatible() || request.retargets());
    }

    private static byte[] encode(@Nullable SpirvModule output, IrModule module, Request request) {
        if (output == null) {
            return IrPrinter.print(module).getBytes(UTF_8);
        }
        return request.output() == OutputKind.ASSEMBLY ? output.toAssembly().getBytes(UTF_8) : output.toBinary();
    }
}
