package dev.wavesmith.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.BackendFlag;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.Extension;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The back end for SPIR-V. {@link OpenClPipeline} and {@link VulkanPipeline} list what it does for each flavour. */
public final class SpirvBackend implements Backend {
    private static final BackendFlag EXTENSIONS = BackendFlag.of(
            "spirv-ext", "EXTENSION", "SPIR-V extensions: +NAME, -NAME, all, or khr for those of Khronos");
    private static final BackendFlag TRANSLATOR_COMPATIBLE =
            BackendFlag.ofSwitch("translator-compatibility-mode", "Write SPIR-V that older Khronos translators read");
    private static final BackendFlag AVOIDED_CAPABILITIES = BackendFlag.of(
            "avoid-spirv-capabilities", "NAME", "Accepted, as SPIR-V for OpenCL never needs it", "Shader");

    @Override
    public Map<String, String> targets() {
        Map<String, String> targets = new LinkedHashMap<>();
        targets.put("spirv32", "SPIR-V for OpenCL, 32-bit addresses");
        targets.put("spirv64", "SPIR-V for OpenCL, 64-bit addresses");
        targets.put("vulkan", "SPIR-V for Vulkan 1.3 compute");
        return targets;
    }

    /** The flavour for OpenCL may have a version, as in {@code spirv64v1.4}. */
    @Override
    public @Nullable Choice choose(String target) {
        if (target.equals("vulkan")) {
            return new Choice(new Triple("spirv-unknown-vulkan"), "");
        }
        boolean isOpenCl = target.equals("spirv32")
                || target.equals("spirv64")
                || target.startsWith("spirv32v")
                || target.startsWith("spirv64v");
        return isOpenCl ? new Choice(new Triple(target + "-unknown-unknown"), "") : null;
    }

    @Override
    public boolean compilesFor(Triple triple) {
        return triple.isSpirv();
    }

    @Override
    public List<BackendFlag> flags() {
        return List.of(EXTENSIONS, TRANSLATOR_COMPATIBLE, AVOIDED_CAPABILITIES);
    }

    @Override
    public String extension() {
        return ".spv";
    }

    @Override
    public List<Diagnostic> check(Request request) {
        return request.features().isEmpty()
                ? List.of()
                : List.of(
                        Diagnostic.warning(null, "SPIR-V has no features, so '" + request.features() + "' is ignored"));
    }

    @Override
    public List<String> steps(Request request) {
        return pipeline(request.triple(), request).passNames();
    }

    @Override
    public byte[] compile(IrModule module, Request request, PassRunner runner, Consumer<Diagnostic> warnings) {
        check(request).forEach(warnings);
        Triple triple = request.triple().isEmpty() ? module.triple() : request.triple();
        SpirvPipeline pipeline = pipeline(triple, request);
        if (runner.isObserving()) {
            runner.options().requireKnown(pipeline.passNames());
        }
        if (request.retargets() && pipeline instanceof OpenClPipeline openCl && !openCl.reads(module.triple())) {
            throw new CompileException("the input is for " + module.triple() + ", not for " + triple.architecture());
        }
        SpirvModule output = pipeline.compile(module, runner);
        if (output == null) {
            return IrPrinter.print(module).getBytes(UTF_8);
        }
        return request.output() == Request.Output.ASSEMBLY ? output.toAssembly().getBytes(UTF_8) : output.toBinary();
    }

    @Override
    public CostReport report(IrModule module, Request request, PassRunner runner) {
        throw new CompileException("a report needs a GPU as its target, since a driver compiles SPIR-V further");
    }

    private static SpirvPipeline pipeline(Triple triple, Request request) {
        return VulkanPipeline.isVulkan(triple)
                ? new VulkanPipeline(request.optimizationLevel())
                : new OpenClPipeline(triple, audience(request), extensions(request));
    }

    /** Only llc has a form to keep; otherwise what counts is what installed drivers make of the module. */
    private static SpirvEnvironment.Audience audience(Request request) {
        if (request.retargets()) {
            return SpirvEnvironment.Audience.OPENCL;
        }
        return request.has(TRANSLATOR_COMPATIBLE)
                ? SpirvEnvironment.Audience.OLD_TRANSLATOR
                : SpirvEnvironment.Audience.OF_LLC;
    }

    /** What is taken away counts last, wherever it stands. */
    private static Set<Extension> extensions(Request request) {
        Set<Extension> enabled = EnumSet.noneOf(Extension.class);
        Set<Extension> disabled = EnumSet.noneOf(Extension.class);
        for (String word : request.values(EXTENSIONS)) {
            List<Extension> named = Stream.of(Extension.values())
                    .filter(extension -> names(word, extension))
                    .toList();
            if (named.isEmpty()) {
                throw new CompileException("unknown SPIR-V extension '" + word + "'; write +NAME, -NAME, all or khr");
            }
            (word.startsWith("-") ? disabled : enabled).addAll(named);
        }
        enabled.removeAll(disabled);
        return enabled;
    }

    private static boolean names(String word, Extension extension) {
        return word.equals("all")
                || (word.equalsIgnoreCase("khr") && extension.name().startsWith("SPV_KHR_"))
                || word.equals("+" + extension)
                || word.equals("-" + extension);
    }
}
