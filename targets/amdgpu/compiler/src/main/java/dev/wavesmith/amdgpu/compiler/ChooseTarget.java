package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the GPU and its modes from a request and a module, and refuses them where they disagree. */
final class ChooseTarget {
    static final Triple HSA = new Triple("amdgcn-amd-amdhsa");

    /** The architecture of triples that carry the GPU, as {@code amdgpu10.30} does gfx1030. */
    private static final String WITH_GPU = "amdgpu";

    private ChooseTarget() {}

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

    /** The triple with the plain architecture, if it is one that carries the GPU. */
    static Triple normalize(Triple triple) {
        String architecture = triple.architecture();
        return architecture.startsWith(WITH_GPU)
                ? new Triple("amdgcn" + triple.text().substring(architecture.length()))
                : triple;
    }

    /** The request comes first, then the triple, then the attributes of the module's first kernel or function. */
    static Target of(Request request, IrModule module) {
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
}
