package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.TargetFeatures;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Triple;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the GPU and its modes from a request and a module, and refuses them where they disagree. */
final class ChooseTarget {
    static final Triple HSA = new Triple("amdgcn-amd-amdhsa");

    /** The architecture of triples that carry the GPU, as {@code amdgpu10.30} does gfx1030. */
    private static final String WITH_GPU = "amdgpu";

    private static final String PROCESSOR = "target-cpu";

    private static final Map<String, Integer> WAVE_SIZES =
            Map.of("wavefrontsize16", 16, "wavefrontsize32", 32, "wavefrontsize64", 64);

    /**
     * Something that has a say in the target.
     *
     * @param requiredLanes OpenCL's required size of a sub-group, or 0
     */
    private record Source(
            String name, @Nullable Function function, List<TargetFeatures.Entry> features, int requiredLanes) {
        Source(String name, @Nullable Function function, String features, int requiredLanes) {
            this(name, function, TargetFeatures.parse(features), requiredLanes);
        }

        TargetFeatures.@Nullable Entry last(String feature) {
            TargetFeatures.Entry last = null;
            for (TargetFeatures.Entry entry : features) {
                last = entry.name().equals(feature) ? entry : last;
            }
            return last;
        }

        /** The lanes that it needs, or 0 for any. A front end says nothing where it means its GPU's usual size. */
        int waveSize(Target target, Source request) {
            int named = requiredLanes != 0 ? requiredLanes : namedWaveSize(target);
            Gpu madeFor = function == null
                    ? null
                    : Gpu.named(valueOf(function, PROCESSOR).split(":", -1)[0]);
            if (named != 0 || function == null || madeFor == null) {
                return named;
            } else if (!madeFor.has(Feature.WAVE32)) {
                return 64;
            }
            return function.isKernel() && request.namedWaveSize(target) == 0 ? 32 : 0;
        }

        private int namedWaveSize(Target target) {
            int lanes = 0;
            for (TargetFeatures.Entry entry : features) {
                int named = WAVE_SIZES.getOrDefault(entry.name(), 0);
                if (named != 0 && entry.on()) {
                    lanes = named;
                } else if (lanes == 0 && (named == 32 || named == 64)) {
                    lanes = target.withAttributes(entry.toString()).waveSize();
                }
            }
            return lanes;
        }

        CompileException error(String message) {
            return function == null ? new CompileException(message) : function.error(message);
        }
    }

    private ChooseTarget() {}

    /** Warns once of each feature of the request and of the module that is ignored. */
    static void warnOfIgnoredFeatures(Request request, IrModule module, Gpu gpu, Consumer<Diagnostic> warnings) {
        Set<String> seen = new HashSet<>();
        for (Source source : sources(request, module)) {
            for (TargetFeatures.Entry entry : TargetFeatures.requests(source.features())) {
                if (TargetFeatures.warningFor(entry, gpu) instanceof String warning && seen.add(entry.toString())) {
                    warnings.accept(Diagnostic.warning(
                            source.function() == null
                                    ? null
                                    : source.error(warning).diagnostic().position(),
                            warning));
                }
            }
        }
    }

    /** The triple with the plain architecture, if it is one that carries the GPU. */
    static Triple normalize(Triple triple) {
        String architecture = triple.architecture();
        return architecture.startsWith(WITH_GPU)
                ? new Triple("amdgcn" + triple.text().substring(architecture.length()))
                : triple;
    }

    /** The triple to retarget a module to. One that is for an AMD GPU already keeps its operating system. */
    static Triple retargeted(Triple stated, Triple requested) {
        return stated.os().equals("amdpal") || stated.os().equals("mesa3d") ? normalize(stated) : requested;
    }

    /**
     * The GPU is that of the request, or else of the triple, or else of the module's first kernel or function. A mode
     * that anyone names holds for the whole module, and so does what any function turns off.
     */
    static Target of(Request request, IrModule module) {
        String processor = request.processor();
        if (processor.isEmpty()) {
            processor = processorIn(request.triple().isEmpty() ? module.triple() : request.triple());
        }
        if (processor.isEmpty()) {
            processor = statedProcessor(module);
        }
        Target target = processor.isEmpty() ? Target.of(Gpu.GFX700) : Target.parse(processor, "");
        List<Source> sources = sources(request, module);
        target = target.withWaveSize(waveSize(sources, target));
        for (String mode : TargetFeatures.SHARED_MODES) {
            target = withSharedMode(target, mode, sources);
        }
        for (Source source : sources) {
            target = withRestrictions(target, source);
        }
        return target;
    }

    /** The request, the module's flags, and a function for each different thing that functions say. */
    private static List<Source> sources(Request request, IrModule module) {
        List<Source> sources = new ArrayList<>();
        sources.add(new Source("the command", null, settingsIn(request.processor()) + request.features(), 0));
        sources.add(new Source("a module flag", null, flag(module, "xnack") + flag(module, "sramecc"), 0));
        Set<List<Object>> seen = new HashSet<>();
        for (Function function : module.definitions()) {
            String processor = valueOf(function, PROCESSOR);
            String stated = valueOf(function, "target-features");
            boolean isSplit = function.attributes().has("amdgpu-tg-split");
            MetadataNode size = function.metadata("intel_reqd_sub_group_size");
            int lanes = size == null ? 0 : (int) size.integer(0, 0);
            if (seen.add(List.of(processor, stated, isSplit, lanes, function.isKernel()))) {
                String features = settingsIn(processor) + stated + (isSplit ? ",+tgsplit" : "");
                sources.add(new Source("'" + function.name() + "'", function, features, lanes));
            }
        }
        return sources;
    }

    /** Code that counts lanes or holds a mask of them is right for one wave size only. */
    private static int waveSize(List<Source> sources, Target target) {
        Source deciding = null;
        int lanes = target.waveSize();
        for (Source source : sources) {
            int asked = source.waveSize(target, sources.getFirst());
            if (asked != 0 && asked != 64 && !(asked == 32 && target.has(Feature.WAVE32))) {
                throw source.error(
                        source.function() == null
                                ? target.gpu() + " has no waves of " + asked + " lanes"
                                : source.name() + " asks for waves of " + asked + " lanes, which " + target.gpu()
                                        + " lacks");
            } else if (asked != 0 && deciding != null && asked != lanes) {
                throw source.error(source.name() + " asks for waves of " + asked
                        + " lanes, but the module is compiled for " + lanes + ", as " + deciding.name() + " asks");
            } else if (asked != 0 && deciding == null) {
                deciding = source;
                lanes = asked;
            }
        }
        return lanes;
    }

    private static Target withSharedMode(Target target, String mode, List<Source> sources) {
        Source deciding = null;
        Target result = target;
        for (Source source : sources) {
            if (source.last(mode) instanceof TargetFeatures.Entry entry) {
                Target asked = target.withAttributes(entry.toString());
                if (deciding != null && !asked.equals(result)) {
                    throw source.error(source.name() + " asks for '" + entry + "', but " + deciding.name() + " for '"
                            + deciding.last(mode) + "'");
                }
                deciding = source;
                result = asked;
            }
        }
        return result;
    }

    /** Adds what a source keeps the compiler from doing; no other source can allow it again. */
    private static Target withRestrictions(Target target, Source source) {
        Target asked;
        try {
            asked = TargetFeatures.apply(Target.of(target.gpu()), source.features());
        } catch (CompileException refusal) {
            throw source.function() == null
                    ? refusal
                    : source.error(refusal.diagnostic().message());
        }
        Target result = target;
        for (Feature feature : asked.toggled()) {
            result = result.with(feature, asked.has(feature));
        }
        return result;
    }

    /** The settings of a target id, such as {@code gfx90a:xnack-}, as the start of a list of features. */
    private static String settingsIn(String id) {
        StringBuilder features = new StringBuilder();
        for (String setting : List.of("xnack+", "xnack-", "sramecc+", "sramecc-")) {
            if (id.contains(":" + setting)) {
                int sign = setting.length() - 1;
                features.append(setting.charAt(sign)).append(setting, 0, sign).append(',');
            }
        }
        return features.toString();
    }

    private static String flag(IrModule module, String mode) {
        long value = module.moduleFlag("amdgpu." + mode, -1);
        return value < 0 ? "" : (value == 0 ? "-" : "+") + mode + ",";
    }

    private static String processorIn(Triple triple) {
        String architecture = triple.architecture();
        boolean hasVersion = architecture.startsWith(WITH_GPU) && architecture.length() > WITH_GPU.length();
        return hasVersion ? "gfx" + architecture.substring(WITH_GPU.length()).replace(".", "") : "";
    }

    private static String statedProcessor(IrModule module) {
        String found = "";
        for (Function function : module.definitions()) {
            String value = valueOf(function, PROCESSOR);
            if (!value.isEmpty() && function.isKernel()) {
                return value;
            }
            found = found.isEmpty() ? value : found;
        }
        return found;
    }

    private static String valueOf(Function function, String key) {
        return Objects.requireNonNullElse(function.attributes().value(key), "");
    }
}
