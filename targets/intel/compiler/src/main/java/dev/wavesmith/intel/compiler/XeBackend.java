package dev.wavesmith.intel.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.intel.compiler.emit.XeReport;
import dev.wavesmith.intel.compiler.emit.ZebinWriter;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The back end for Intel's Xe2 GPUs. */
public final class XeBackend implements Backend {
    private static final Triple TRIPLE = new Triple("xe2-intel-unknown");

    @Override
    public Map<String, String> targets() {
        Map<String, String> targets = new LinkedHashMap<>();
        for (XeGpu gpu : XeGpu.values()) {
            targets.put(gpu.toString(), gpu.description());
        }
        return targets;
    }

    @Override
    public @Nullable Choice choose(String target) {
        return XeGpu.named(target) == null ? null : new Choice(TRIPLE, target);
    }

    @Override
    public boolean compilesFor(Triple triple) {
        return triple.architecture().equals(TRIPLE.architecture());
    }

    @Override
    public String extension() {
        return ".zebin";
    }

    @Override
    public List<Diagnostic> check(Request request) {
        gpuOf(request);
        return List.of();
    }

    private static XeGpu gpuOf(Request request) {
        if (!request.retargets() || !(XeGpu.named(request.processor()) instanceof XeGpu gpu)) {
            throw new CompileException("code for Xe2 comes from portable IR: use 'wavesmith compile --target bmg'");
        }
        if (!request.features().isEmpty()) {
            throw new CompileException(gpu + " has no features to choose");
        }
        return gpu;
    }

    @Override
    public List<String> steps(Request request) {
        return new XePipeline(request.optimizationLevel()).stepNames().all();
    }

    @Override
    public byte[] compile(IrModule module, Request request, PassRunner runner, Consumer<Diagnostic> warnings) {
        XeGpu gpu = gpuOf(request);
        KernelCompiler.Outcome outcome =
                KernelCompiler.compile(module, new XePipeline(request.optimizationLevel()), runner);
        if (!outcome.stoppedAt().isEmpty()) {
            return outcome.stoppedAt().getBytes(UTF_8);
        }
        return request.output() == Request.Output.ASSEMBLY
                ? ZebinWriter.text(outcome.kernels())
                : ZebinWriter.write(gpu, outcome.kernels(), outcome.data());
    }

    @Override
    public CostReport report(IrModule module, Request request, PassRunner runner) {
        return XeReport.of(
                gpuOf(request),
                KernelCompiler.compile(module, new XePipeline(request.optimizationLevel()), runner)
                        .kernels());
    }
}
