package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A module's {@code !IGCMetadata}, with its list of functions from {@code !igc.functions}. */
public final class IgcMetadata {
    private static final String ROOT = "IGCMetadata";
    private static final int KERNEL_FUNCTION_TYPE = 0;

    private final IrModule module;
    private final MetadataField root;
    private final Map<Function, MetadataField> listed = new HashMap<>();
    private final Map<Function, FunctionMetadata> functions = new LinkedHashMap<>();

    private IgcMetadata(IrModule module, MetadataField root) {
        this.module = module;
        this.root = root;
    }

    public static IgcMetadata read(IrModule module) {
        List<MetadataNode> roots = module.namedMetadata(ROOT);
        MetadataField root =
                roots.isEmpty() ? MetadataField.of("ModuleMD", List.of()) : new MetadataField(roots.getFirst());
        IgcMetadata metadata = new IgcMetadata(module, root);
        metadata.readList();
        metadata.readFunctions();
        return metadata;
    }

    private void readList() {
        for (MetadataNode entry : module.namedMetadata("igc.functions")) {
            if (entry.operandCount() == 2
                    && entry.value(0) instanceof Function function
                    && entry.operand(1) instanceof MetadataNode properties) {
                listed.put(function, new MetadataField(properties));
            }
        }
    }

    /** {@code FuncMD} alternates between keys and values. The entries of a function that has several are merged. */
    private void readFunctions() {
        Map<Function, MetadataField> merged = new LinkedHashMap<>();
        List<MetadataField> entries = root.get("FuncMD").members();
        for (int i = 0; i + 1 < entries.size(); i += 2) {
            if (entries.get(i).value() instanceof Function function) {
                merged.merge(function, entries.get(i + 1), (first, second) -> first.with(second.members()));
            }
        }
        merged.forEach((function, fields) -> functions.put(function, new FunctionMetadata(function, fields)));
    }

    /** Replaces the module's {@code !IGCMetadata} by what this model holds now. */
    public void write() {
        List<MetadataField> entries = new ArrayList<>();
        functions.forEach((function, metadata) -> {
            String index = "[" + entries.size() / 2 + "]";
            entries.add(MetadataField.of("FuncMDMap" + index, function));
            entries.add(MetadataField.of("FuncMDValue" + index, metadata.write(module.constants())));
        });
        MetadataNode node =
                root.with(List.of(MetadataField.of("FuncMD", entries))).node();
        module.namedMetadata().put(ROOT, new ArrayList<>(List.of(node)));
    }

    /** Returns a function's entry in {@code FuncMD}, which is added if it has none. */
    public FunctionMetadata of(Function function) {
        return functions.computeIfAbsent(function, this::empty);
    }

    /** Returns a function's entry for reading: an empty one is not added. */
    public FunctionMetadata peek(Function function) {
        FunctionMetadata metadata = functions.get(function);
        return metadata != null ? metadata : empty(function);
    }

    private FunctionMetadata empty(Function function) {
        return new FunctionMetadata(function, MetadataField.of("FuncMDValue", List.of()));
    }

    public boolean isListed(Function function) {
        return listed.containsKey(function);
    }

    public boolean hasEntry(Function function) {
        return functions.containsKey(function);
    }

    public boolean isKernel(Function function) {
        MetadataField properties = listed.get(function);
        int type = properties == null ? -1 : properties.get("function_type").integer(-1);
        return type < 0 ? function.isKernel() : type == KERNEL_FUNCTION_TYPE;
    }

    /** Returns the number of lanes that a function is compiled for, or 0 if that is still open. */
    public int subGroupSize(Function function) {
        MetadataField properties = listed.get(function);
        int size = properties == null ? 0 : properties.get("sub_group_size").integer(0);
        return peek(function).requiredSubGroupSize(size);
    }

    /** Returns the number of lanes that an option forces on the whole module, or 0. */
    public int forcedSubGroupSize() {
        return root.get("csInfo").get("forcedSIMDSize").integer(0);
    }

    /** Tells whether images and samplers are offsets into a heap, rather than entries of the binding table. */
    public boolean passesBufferOffsets() {
        return root.get("compOpt").get("HasBufferOffsetArg").isTrue();
    }

    public boolean passesBindlessOffsets() {
        MetadataField options = root.get("compOpt");
        return options.get("UseBindlessMode").isTrue()
                && !options.get("UseLegacyBindlessMode").isTrue();
    }

    public boolean usesBindlessImages() {
        return root.get("UseBindlessImage").isTrue();
    }

    public boolean prefersBindlessImages() {
        return usesBindlessImages()
                || root.get("compOpt").get("PreferBindlessImages").isTrue();
    }

    /** Tells whether the program itself makes handles, under {@code SPV_INTEL_bindless_images}. */
    public boolean hasRuntimeHandles() {
        return root.get("extensions").get("spvINTELBindlessImages").isTrue();
    }

    public boolean disablesOptimization() {
        return root.get("compOpt").get("OptDisable").isTrue();
    }
}
