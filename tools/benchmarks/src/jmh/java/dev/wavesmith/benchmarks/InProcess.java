package dev.wavesmith.benchmarks;

import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.List;
import java.util.Map;

/** Does as a library what {@link Llc#OURS} does as a process: from text to an object, with no files in between. */
final class InProcess {
    /** Options that leave a JVM's parallel work on the thread that asks for it. */
    static final List<String> ONE_THREAD =
            List.of("-XX:ActiveProcessorCount=1", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0");

    private InProcess() {}

    static byte[] compile(SourceFile source, String target, PassRunner runner) {
        boolean isSpirv = target.equals(Corpus.SPIRV);
        Request request = new Request(
                new Triple(isSpirv ? "spirv64-unknown-unknown" : "amdgcn-amd-amdhsa"),
                false,
                isSpirv ? "" : target,
                "",
                Request.DEFAULT_LEVEL,
                Request.Output.OBJECT,
                Map.of(),
                List.of());
        return new Compiler(request, runner).compile(source);
    }
}
