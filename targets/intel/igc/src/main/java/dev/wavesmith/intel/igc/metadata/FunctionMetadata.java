package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's entry in {@code FuncMD}. Fields that no pass knows are written back as they were read. */
public final class FunctionMetadata {
    private final Function function;
    private final List<ImplicitArgument> implicitArguments = new ArrayList<>();
    private final List<InlineSampler> inlineSamplers = new ArrayList<>();
    private List<Binding> bindings;
    private MetadataField fields;

    FunctionMetadata(Function function, MetadataField fields) {
        this.function = function;
        this.fields = fields;
        for (MetadataField entry : fields.get("implicitArgInfoList").members()) {
            implicitArguments.add(ImplicitArgument.read(entry, function));
        }
        MetadataField resources = fields.get("resAllocMD");
        bindings = resources.get("argAllocMDList").members().stream()
                .map(Binding::read)
                .toList();
        resources.get("inlineSamplersMD").members().forEach(entry -> inlineSamplers.add(InlineSampler.read(entry)));
    }

    /** Returns the implicit arguments in order. Once they are added, they are the function's last. */
    public List<ImplicitArgument> implicitArguments() {
        return List.copyOf(implicitArguments);
    }

    /** Appends an implicit argument unless it is there, and tells whether it was new. */
    public boolean require(ImplicitArgument wanted) {
        return !implicitArguments.contains(wanted) && implicitArguments.add(wanted);
    }

    /** Returns the function's argument for an implicit one, or null if it has none. */
    public @Nullable Argument argument(ImplicitArgument wanted) {
        int position = implicitArguments.indexOf(wanted);
        if (position < 0 || explicitCount() < 0) {
            return null;
        }
        Argument argument = function.argument(explicitCount() + position);
        return argument.type() == wanted.kind().type(function.module()) ? argument : null;
    }

    /** Returns what an argument stands for, or null if it is one of the function's own. */
    public @Nullable ImplicitArgument implicit(Argument argument) {
        int position = argument.index() - explicitCount();
        return position < 0 || explicitCount() < 0 ? null : implicitArguments.get(position);
    }

    private int explicitCount() {
        return function.arguments().size() - implicitArguments.size();
    }

    public Binding binding(Argument argument) {
        return argument.index() < bindings.size() ? bindings.get(argument.index()) : Binding.NONE;
    }

    /** Sets the binding of every argument, and the counts of each kind that go with them. */
    public void bind(List<Binding> all) {
        bindings = List.copyOf(all);
        Constants constants = function.module().constants();
        MetadataField resources = fields.get("resAllocMD")
                .with(List.of(
                        MetadataField.of(
                                "uavsNumType", constants.i32(count(ResourceKind.WRITABLE, ResourceKind.BINDLESS))),
                        MetadataField.of("srvsNumType", constants.i32(count(ResourceKind.READABLE))),
                        MetadataField.of("samplersNumType", constants.i32(samplerArguments()))));
        fields = fields.with(List.of(resources));
    }

    private int samplerArguments() {
        return count(ResourceKind.SAMPLER, ResourceKind.BINDLESS_SAMPLER);
    }

    private int count(ResourceKind... kinds) {
        List<ResourceKind> wanted = List.of(kinds);
        return (int) bindings.stream()
                .filter(binding -> wanted.contains(binding.kind()))
                .count();
    }

    /** Returns the entry of a constant sampler, or what it would be if it were allocated next. */
    public InlineSampler describeSampler(int value) {
        int next = Math.max(
                samplerArguments(),
                fields.get("resAllocMD").get("samplersNumType").integer(0));
        for (InlineSampler sampler : inlineSamplers) {
            if (sampler.value() == value) {
                return sampler;
            }
            next = Math.max(next, sampler.index() + 1);
        }
        return InlineSampler.decode(value, next, function.module().triple());
    }

    /** Returns the index of a constant sampler. These follow the samplers that are arguments. */
    public int allocateSampler(int value) {
        InlineSampler sampler = describeSampler(value);
        if (!inlineSamplers.contains(sampler)) {
            inlineSamplers.add(sampler);
        }
        return sampler.index();
    }

    public void markInlineMotionSamplers() {
        fields = fields.with(List.of(MetadataField.of(
                "hasInlineVmeSamplers", function.module().constants().bool(true))));
    }

    /** Returns an argument's type in the source, such as {@code image2d_t}; empty if it is not recorded. */
    public String baseType(Argument argument) {
        return sourceText(argument, "m_OpenCLArgBaseTypes", "kernel_arg_base_type");
    }

    /** Returns an argument's access qualifier, such as {@code read_only}; empty if it is not recorded. */
    public String accessQualifier(Argument argument) {
        return sourceText(argument, "m_OpenCLArgAccessQualifiers", "kernel_arg_access_qual");
    }

    private String sourceText(Argument argument, String listName, String attachmentName) {
        List<MetadataField> list = fields.get(listName).members();
        if (argument.index() < list.size()) {
            return list.get(argument.index()).text();
        }
        MetadataNode attachment = function.metadata(attachmentName);
        return attachment != null && argument.index() < attachment.operandCount()
                ? attachment.string(argument.index())
                : "";
    }

    int requiredSubGroupSize(int otherwise) {
        int size = fields.get("requiredSubGroupSize").integer(0);
        return size == 0 ? otherwise : size;
    }

    List<MetadataField> write(Constants constants) {
        MetadataField resources = fields.get("resAllocMD")
                .with(List.of(
                        MetadataField.list("argAllocMDList", bindings, binding -> binding.write(constants)),
                        MetadataField.list("inlineSamplersMD", inlineSamplers, sampler -> sampler.write(constants))));
        MetadataField implicit =
                MetadataField.list("implicitArgInfoList", implicitArguments, argument -> argument.write(constants));
        return fields.with(List.of(resources, implicit)).members();
    }
}
