package dev.wavesmith.api.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.testkit.Judges;
import java.util.List;
import java.util.Map;

/** Both compilers, set up for one GPU. */
record BothCompilers(String gpu, String features) {
    private static final String TRIPLE = "amdgcn-amd-amdhsa";

    String ours(String ir) {
        Request request =
                new Request(new Triple(TRIPLE), false, gpu, features, 2, Request.Output.ASSEMBLY, Map.of(), List.of());
        return new String(new Compiler(request, PassRunner.plain()).compile(SourceFile.of("audit.ll", ir)), UTF_8);
    }

    String llvms(String ir) {
        assumeTrue(Judges.has("llc-22"));
        return Judges.output(
                ir,
                "llc-22",
                "-mtriple=" + TRIPLE,
                "-mcpu=" + gpu,
                "-mattr=" + features,
                "-amdgpu-atomic-optimizer-strategy=None");
    }
}
