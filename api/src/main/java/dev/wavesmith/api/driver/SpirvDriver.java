package dev.wavesmith.api.driver;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.function.Consumer;

/** Sets the SPIR-V back end up for a request. */
final class SpirvDriver {
    private SpirvDriver() {}

    static byte[] compile(
            IrModule module, Triple triple, Request request, PassRunner runner, Consumer<Diagnostic> warnings) {
        throw new CompileException("this build has no back end for " + triple);
    }
}
