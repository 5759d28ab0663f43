package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.function.Consumer;

/** The passes by their {@code igc_opt} flags, in the order in which a whole pipeline runs them. */
public enum IgcPass {
    DEBUGIFY("debugify", "Give every instruction a line and every value a variable", Debugify::add),
    SAMPLED_IMAGES("igc-image-sampler-resolution", "Take sampled images apart", ResolveSampledImages::run),
    ATOMICS("igc-resolve-atomics", "Turn atomic builtins into intrinsics", ResolveAtomics::run),
    WORK_ITEM_ANALYSIS(
            "igc-wi-func-analysis", "Note the implicit arguments of work-item builtins", WorkItemQueries::analyze),
    IMAGE_ANALYSIS("igc-image-func-analysis", "Note the implicit arguments of image queries", ImageQueries::analyze),
    IMPLICIT_ARGUMENTS(
            "igc-add-implicit-args", "Append the noted arguments to functions and calls", AddImplicitArguments::run),
    WORK_ITEM_RESOLUTION(
            "igc-wi-func-resolution", "Answer work-item builtins from those arguments", WorkItemQueries::resolve),
    RESOURCES("igc-resource-allocator", "Bind buffers, images and samplers", AllocateResources::run),
    SUB_GROUPS("igc-sub-group-func-resolution", "Turn sub-group builtins into intrinsics", ResolveSubGroups::run),
    CONVERSION("igc-conv-ocl-to-common", "Turn image and other builtins into intrinsics", ConvertBuiltins::run),
    IMAGE_RESOLUTION("igc-image-func-resolution", "Answer image and sampler queries", ImageQueries::resolve),
    ERROR_CHECK("igc-error-check", "Report what the platform cannot run", CheckPlatform::run),
    SERIALIZE_METADATA(
            "igc-serialize-metadata",
            "Write what the passes noted to !IGCMetadata",
            compilation -> compilation.metadata().write()),
    CHECK_DEBUGIFY("check-debugify", "Report the lines and variables that were lost", Debugify::check);

    private final String flag;
    private final String summary;
    private final Consumer<IgcCompilation> body;

    IgcPass(String flag, String summary, Consumer<IgcCompilation> body) {
        this.flag = flag;
        this.summary = summary;
        this.body = body;
    }

    public String flag() {
        return flag;
    }

    public String summary() {
        return summary;
    }

    /** Returns this pass in the form that a pass runner takes. */
    public ModulePass in(IgcCompilation compilation) {
        return ModulePass.of(flag, _ -> body.accept(compilation));
    }
}
