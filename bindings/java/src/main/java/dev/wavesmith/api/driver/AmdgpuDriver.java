package dev.wavesmith.api.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.AmdgpuBackEnd;
import dev.wavesmith.amdgpu.compiler.PassNames;
import dev.wavesmith.amdgpu.compiler.Pipeline;
import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.emit.Emitter;
import dev.wavesmith.amdgpu.compiler.emit.FunctionCode;
import dev.wavesmith.amdgpu.compiler.emit.OutputFormat;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.text.MachineParser;
import dev.wavesmith.amdgpu.compiler.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.api.report.ModuleReport;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Sets the AMDGPU back end up for a request. */
final class AmdgpuDriver {
    /** The architecture of triples that carry the GPU, as {@code amdgpu10.30} does gfx1030. */
    private static final String WITH_GPU = "amdgpu";
    /** Stands in a list of machine passes for writing the output, in place of printing the machine IR. */
    private static final String EMIT = "emit";

    private AmdgpuDriver() {}

    static byte[] compile(IrModule module, Request request, PassRunner runner, Consumer<Diagnostic> warnings) {
        Pipeline pipeline = prepare(module, request, runner);
        if (runner.isObserving()) {
            runner.options().requireKnown(PassNames.of(pipeline));
        }
        warnOfLackedModes(pipeline.target(), request, warnings);
        // llc stays as silent about spills as LLVM's does.
        return AmdgpuBackEnd.compile(
                module, pipeline, format(request), runner, request.retargets() ? warnings : warning -> {});
    }

    static void warnOfLackedModes(Target target, Request request, Consumer<Diagnostic> warnings) {
        warnOfLackedMode("xnack", target.xnack(), target, request, warnings);
        warnOfLackedMode("sramecc", target.sramEcc(), target, request, warnings);
    }

    private static void warnOfLackedMode(
            String mode, Target.Setting setting, Target target, Request request, Consumer<Diagnostic> warnings) {
        if (setting == Target.Setting.UNSUPPORTED
                && (request.processor().contains(mode + "+")
                        || request.features().contains("+" + mode))) {
            warnings.accept(Diagnostic.warning(
                    null, target.gpu() + " has no mode '" + mode + "', so the request for it is ignored"));
        }
    }

    static ModuleReport report(IrModule module, Request request, PassRunner runner) {
        Pipeline pipeline = prepare(module, request, runner);
        return new ModuleReport(module.name(), pipeline.target(), AmdgpuBackEnd.report(module, pipeline, runner));
    }

    /** Makes the module one for the request's target. */
    static Pipeline prepare(IrModule module, Request request, PassRunner runner) {
        Target target = chooseTarget(request, module);
        if (normalize(module.triple()).isAmdgcn()) {
            module.setTriple(request.retargets() ? request.triple() : normalize(module.triple()));
        } else if (!request.retargets() || !module.triple().isSpirv()) {
            throw new CompileException("the input is for " + module.triple() + ", not for an AMD GPU");
        }
        if (request.codeObjectVersion() != 0) {
            Platform.setCodeObjectVersion(module, request.codeObjectVersion());
        }
        return new Pipeline(
                target, request.optimizationLevel() > 0, runner.options().verifyEach(), request.retargets());
    }

    /** The triple with the plain architecture, if it is one that carries the GPU. */
    static Triple normalize(Triple triple) {
        String architecture = triple.architecture();
        return architecture.startsWith(WITH_GPU)
                ? new Triple("amdgcn" + triple.text().substring(architecture.length()))
                : triple;
    }

    /** The request comes first, then the triple, then the attributes of the module's first kernel or function. */
    static Target chooseTarget(Request request, IrModule module) {
        String processor = request.processor();
        if (processor.isEmpty()) {
            processor = processorIn(request.triple().isEmpty() ? module.triple() : request.triple());
        }
        if (processor.isEmpty()) {
            processor = attribute(module, "target-cpu");
        }
        Target target = processor.isEmpty() ? Target.of(Gpu.GFX700) : Target.parse(processor, "");
        requireWaveSizeOfGpu(module, target);
        Target stated = target.withAttributes(attribute(module, "target-features"));
        boolean hasSettings = processor.contains(":");
        Target chosen =
                (hasSettings ? target.withWaveSize(stated.waveSize()) : stated).withAttributes(request.features());
        requireOneWaveSize(module, chosen, request);
        return chosen;
    }

    private static void requireWaveSizeOfGpu(IrModule module, Target target) {
        for (Function function : target.has(Feature.WAVE32) ? List.<Function>of() : module.definitions()) {
            String features = function.attributes().value("target-features");
            if (features != null && features.contains("+wavefrontsize32")) {
                throw function.error(
                        "'" + function.name() + "' asks for waves of 32 lanes, which " + target.gpu() + " lacks");
            }
        }
    }

    private static void requireOneWaveSize(IrModule module, Target target, Request request) {
        Set<String> seen = new HashSet<>();
        for (Function function : module.definitions()) {
            String features = function.attributes().value("target-features");
            if (features != null && seen.add(features) && features.contains("wavefrontsize")) {
                int lanes = target.withAttributes(features)
                        .withAttributes(request.features())
                        .waveSize();
                if (lanes != target.waveSize()) {
                    throw function.error("'" + function.name() + "' asks for waves of " + lanes
                            + " lanes, but the module is compiled for " + target.waveSize());
                }
            }
        }
    }

    private static String processorIn(Triple triple) {
        String architecture = triple.architecture();
        boolean hasVersion = architecture.startsWith(WITH_GPU) && architecture.length() > WITH_GPU.length();
        return hasVersion ? "gfx" + architecture.substring(WITH_GPU.length()).replace(".", "") : "";
    }

    private static String attribute(IrModule module, String key) {
        String found = "";
        for (Function function : module.definitions()) {
            String value = function.attributes().value(key);
            if (value != null && function.isKernel()) {
                return value;
            }
            found = value == null || !found.isEmpty() ? found : value;
        }
        return found;
    }

    private static OutputFormat format(Request request) {
        return switch (request.output()) {
            case ASSEMBLY -> OutputFormat.ASSEMBLY;
            case OBJECT -> OutputFormat.RELOCATABLE;
            case EXECUTABLE -> OutputFormat.CODE_OBJECT;
        };
    }

    /** Runs the request's passes over machine IR, and prints or emits the result. */
    static byte[] runMachinePasses(SourceFile source, Request request, PassRunner runner) {
        IrModule module = new IrModule(source.name());
        module.setTriple(request.triple().isEmpty() ? Request.HSA : normalize(request.triple()));
        Target target = chooseTarget(request, module);
        List<MachineFunction> functions = MachineParser.parse(source, module, target);
        for (MachinePass pass : findPasses(request.machinePasses(), target)) {
            for (MachineFunction function : functions) {
                runner.step(pass.name(), () -> pass.run(function), () -> MachinePrinter.print(function), () -> {});
            }
        }
        if (request.machinePasses().contains(EMIT)) {
            Emitter emitter =
                    new Emitter(module, Platform.of(module), target, format(request), LdsLayout.of(module, target));
            List<FunctionCode> code = functions.stream().map(emitter::encode).toList();
            return emitter.finish(code);
        }
        return String.join("\n", functions.stream().map(MachinePrinter::print).toList())
                .getBytes(UTF_8);
    }

    private static List<MachinePass> findPasses(List<String> names, Target target) {
        Map<String, MachinePass> known = new LinkedHashMap<>();
        for (MachinePass pass : new Pipeline(target, true, true, false).machinePasses()) {
            known.put(pass.name(), pass);
        }
        List<MachinePass> passes = new ArrayList<>();
        for (String name : names) {
            MachinePass pass = known.get(name);
            if (pass != null) {
                passes.add(pass);
            } else if (!name.equals(EMIT) && !name.equals("none")) {
                throw new CompileException("unknown pass '" + name + "'" + Spelling.suggestion(name, known.keySet()));
            }
        }
        return passes;
    }
}
