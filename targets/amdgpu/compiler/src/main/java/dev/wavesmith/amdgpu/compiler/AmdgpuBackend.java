package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.emit.OutputFormat;
import dev.wavesmith.amdgpu.compiler.report.ModuleReport;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.BackendFlag;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The back end for AMD's GPUs. {@link Pipeline} lists what it does. */
public final class AmdgpuBackend implements Backend {
    private static final BackendFlag CODE_OBJECT_VERSION = BackendFlag.of(
            "amdhsa-code-object-version", "N", "Override the input's code object version", "4", "5", "6");

    @Override
    public Map<String, String> targets() {
        Map<String, String> targets = new LinkedHashMap<>();
        for (Gpu gpu : Gpu.values()) {
            targets.put(
                    gpu.processorName(), "AMD GPU, waves of " + Target.of(gpu).waveSize() + " lanes by default");
        }
        return targets;
    }

    /** GPUs have many names, and settings may follow them, so any name is taken and {@link #check} judges it. */
    @Override
    public Choice choose(String target) {
        return new Choice(ChooseTarget.HSA, target);
    }

    @Override
    public boolean compilesFor(Triple triple) {
        return normalize(triple).isAmdgcn();
    }

    @Override
    public Triple normalize(Triple triple) {
        return ChooseTarget.normalize(triple);
    }

    @Override
    public List<BackendFlag> flags() {
        return List.of(CODE_OBJECT_VERSION);
    }

    @Override
    public String extension() {
        return ".hsaco";
    }

    @Override
    public List<Diagnostic> check(Request request) {
        List<Diagnostic> warnings = new ArrayList<>();
        if (!request.processor().isEmpty()) {
            IrModule empty = new IrModule("");
            ChooseTarget.warnOfIgnoredFeatures(
                    request, empty, ChooseTarget.of(request, empty).gpu(), warnings::add);
        }
        return warnings;
    }

    @Override
    public TargetModel model(IrModule module, Request request) {
        return new AmdgpuModel(ChooseTarget.of(request, module));
    }

    @Override
    public List<String> steps(Request request) {
        IrModule module = new IrModule("");
        module.setTriple(ChooseTarget.HSA);
        return prepare(module, request, PassRunner.plain()).stepNames().all();
    }

    @Override
    public byte[] compile(IrModule module, Request request, PassRunner runner, Consumer<Diagnostic> warnings) {
        Pipeline pipeline = prepare(module, request, runner);
        if (runner.isObserving()) {
            runner.options().requireKnown(pipeline.stepNames().all());
        }
        ChooseTarget.warnOfIgnoredFeatures(request, module, pipeline.target().gpu(), warnings);
        // llc stays as silent about spills as LLVM's does.
        return ModuleCompiler.compile(
                module, pipeline, format(request), runner, request.retargets() ? warnings : warning -> {});
    }

    @Override
    public CostReport report(IrModule module, Request request, PassRunner runner) {
        Pipeline pipeline = prepare(module, request, runner);
        return new ModuleReport(module.name(), pipeline.target(), ModuleCompiler.report(module, pipeline, runner))
                .toCostReport();
    }

    @Override
    public byte[] runMachinePasses(SourceFile source, Request request, PassRunner runner) {
        return RunMachinePasses.run(source, request, format(request), runner);
    }

    /** Makes the module one for the request's target. */
    private Pipeline prepare(IrModule module, Request request, PassRunner runner) {
        Target target = ChooseTarget.of(request, module);
        if (normalize(module.triple()).isAmdgcn()) {
            module.setTriple(
                    request.retargets()
                            ? ChooseTarget.retargeted(module.triple(), request.triple())
                            : normalize(module.triple()));
        } else if (!request.retargets() || !module.triple().isSpirv()) {
            throw new CompileException("the input is for " + module.triple() + ", not for an AMD GPU");
        }
        if (request.has(CODE_OBJECT_VERSION)) {
            Platform.setCodeObjectVersion(
                    module, Integer.parseInt(request.values(CODE_OBJECT_VERSION).getLast()));
        }
        return new Pipeline(
                target, request.optimizationLevel(), runner.options().verifyEach(), request.retargets());
    }

    private static OutputFormat format(Request request) {
        return switch (request.output()) {
            case ASSEMBLY -> OutputFormat.ASSEMBLY;
            case OBJECT -> OutputFormat.RELOCATABLE;
            case EXECUTABLE -> OutputFormat.CODE_OBJECT;
        };
    }
}
