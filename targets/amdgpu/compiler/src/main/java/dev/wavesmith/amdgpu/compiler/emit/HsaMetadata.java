package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.CallConstructors;
import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.abi.HiddenArgument;
import dev.wavesmith.amdgpu.compiler.abi.KernelArguments;
import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Describes a module's kernels to an HSA runtime: their arguments, their resources and what OpenCL asks about them. */
final class HsaMetadata {
    /** By the number of the address space. */
    private static final List<String> ADDRESS_SPACES =
            List.of("generic", "global", "region", "local", "constant", "private");

    private static final List<String> DIMENSIONS = List.of("x", "y", "z");

    private final IrModule module;
    private final Platform platform;
    private final LdsLayout lds;
    private final Map<Function, Node.Mapping> begun = new ConcurrentHashMap<>();

    HsaMetadata(IrModule module, Platform platform, LdsLayout lds) {
        this.module = module;
        this.platform = platform;
        this.lds = lds;
    }

    /** Describes what a kernel's callees cannot change. That is most, and any thread may do it. */
    void begin(FunctionCode code) {
        Node.Mapping kernel = new Node.Mapping();
        describeArguments(code, kernel);
        describeSource(code.function(), kernel);
        begun.put(code.function(), kernel);
    }

    Node.Mapping describe(List<Program.Routine> routines, Target target) {
        List<Node> kernels = new ArrayList<>();
        for (Program.Routine routine : routines) {
            if (routine.hasDescriptor()) {
                kernels.add(describeKernel(routine));
            }
        }
        List<Node> formats = new ArrayList<>();
        for (MetadataNode format : module.namedMetadata("llvm.printf.fmts")) {
            if (format.operandCount() > 0) {
                formats.add(new Node.Text(Names.toText(format.string(0))));
            }
        }
        Node.Mapping root = new Node.Mapping();
        int minorVersion = platform.hasGridInImplicitArguments() ? 2 : 1;
        root.put("amdhsa.version", new Node.Array(List.of(new Node.Int(1), new Node.Int(minorVersion))));
        root.put("amdhsa.target", platform.targetId(target));
        root.put("amdhsa.kernels", new Node.Array(kernels));
        if (!formats.isEmpty()) {
            root.put("amdhsa.printf", new Node.Array(formats));
        }
        return root;
    }

    private Node describeKernel(Program.Routine routine) {
        FunctionCode code = routine.code();
        WaveSetup setup = routine.setup();
        Node.Mapping kernel = Objects.requireNonNull(begun.get(code.function()));
        kernel.put(".name", routine.symbol().name());
        kernel.put(".symbol", routine.symbol().descriptor().name());
        kernel.put(".group_segment_fixed_size", setup.ldsBytes());
        kernel.put(".private_segment_fixed_size", setup.usage().scratchBytes());
        kernel.put(".max_flat_workgroup_size", setup.limits().maxGroupSize());
        kernel.put(".wavefront_size", code.target().waveSize());
        kernel.put(".sgpr_count", setup.totalSgprs());
        kernel.put(".vgpr_count", setup.vectorRegisters());
        if (code.target().has(Feature.AGPRS)) {
            kernel.put(".agpr_count", setup.usage().agprs());
        }
        kernel.put(".sgpr_spill_count", code.frame().spilled(Bank.SGPR));
        kernel.put(".vgpr_spill_count", code.frame().spilled(Bank.VGPR));
        if (platform.hasGridInImplicitArguments()) {
            kernel.put(".uses_dynamic_stack", setup.usage().hasDynamicStack());
            if (code.target().has(Feature.WORKGROUP_PROCESSOR)) {
                kernel.put(".workgroup_processor_mode", code.target().cuMode() ? 0 : 1);
            }
            if (code.function().attributes().hasUniformGroups()) {
                kernel.put(".uniform_work_group_size", 1);
            }
        }
        for (String kind : CallConstructors.KINDS) {
            if (code.function().attributes().has("device-" + kind)) {
                kernel.put(".kind", kind);
            }
        }
        MetadataNode handle = code.function().metadata("associated");
        if (handle != null && handle.operandCount() == 1 && handle.value(0) instanceof GlobalVariable variable) {
            kernel.put(".device_enqueue_symbol", Names.toText(variable.name()));
        }
        return kernel;
    }

    private void describeArguments(FunctionCode code, Node.Mapping kernel) {
        KernelArguments layout = KernelArguments.of(code.function(), platform);
        List<Node> arguments = new ArrayList<>();
        for (KernelArguments.ArgumentSlot slot : layout.slots()) {
            arguments.add(describeArgument(slot));
        }
        for (HiddenArgument hidden : layout.hidden(code.target(), lds.usesDynamicLds(code.function()))) {
            arguments.add(
                    argument(hidden.valueKind(), layout.implicitOffset() + hidden.offset(platform), hidden.size()));
        }
        kernel.put(".args", new Node.Array(arguments));
        kernel.put(".kernarg_segment_size", layout.size());
        kernel.put(".kernarg_segment_align", layout.alignment());
    }

    private static Node.Mapping argument(String kind, int offset, int size) {
        Node.Mapping argument = new Node.Mapping();
        argument.put(".value_kind", kind);
        argument.put(".offset", offset);
        argument.put(".size", size);
        return argument;
    }

    private static Node describeArgument(KernelArguments.ArgumentSlot slot) {
        String qualifiers = sourceFact(slot, "kernel_arg_type_qual");
        String kind = valueKind(slot.type(), sourceFact(slot, "kernel_arg_base_type"), qualifiers);
        Node.Mapping argument = argument(kind, slot.offset(), slot.size());
        String name = sourceFact(slot, "kernel_arg_name");
        putUnlessEmpty(
                argument, ".name", name.isEmpty() ? Names.toText(slot.argument().name()) : name);
        putUnlessEmpty(argument, ".type_name", sourceFact(slot, "kernel_arg_type"));
        String access = sourceFact(slot, "kernel_arg_access_qual");
        if (List.of("read_only", "write_only", "read_write").contains(access)) {
            argument.put(".access", access);
        }
        for (String qualifier : List.of("const", "restrict", "volatile", "pipe")) {
            if (qualifiers.contains(qualifier)) {
                argument.put(".is_" + qualifier, true);
            }
        }
        if (isAddress(slot.type())) {
            describePointer(slot, kind, argument);
        }
        return argument;
    }

    private static void describePointer(KernelArguments.ArgumentSlot slot, String kind, Node.Mapping argument) {
        AttributeSet attributes = slot.argument().attributes();
        int space = slot.type().addressSpace();
        if (space < ADDRESS_SPACES.size() && kind.equals(valueKind(slot.type(), "", ""))) {
            argument.put(".address_space", ADDRESS_SPACES.get(space));
        }
        if (space == AmdgpuSpace.LDS) {
            argument.put(".pointee_align", attributes.alignment());
        }
        if (attributes.has(Marker.NOALIAS) && (attributes.has(Marker.READONLY) || attributes.has(Marker.READNONE))) {
            argument.put(".actual_access", "read_only");
        } else if (attributes.has(Marker.NOALIAS) && attributes.has(Marker.WRITEONLY)) {
            argument.put(".actual_access", "write_only");
        }
    }

    private static String valueKind(Type type, String baseType, String qualifiers) {
        if (qualifiers.contains("pipe")) {
            return "pipe";
        }
        boolean isImage =
                baseType.startsWith("image1d") || baseType.startsWith("image2d") || baseType.startsWith("image3d");
        if (isImage && baseType.endsWith("_t")) {
            return "image";
        } else if (baseType.equals("sampler_t")) {
            return "sampler";
        } else if (baseType.equals("queue_t")) {
            return "queue";
        } else if (!isAddress(type)) {
            return "by_value";
        }
        return type.addressSpace() == AmdgpuSpace.LDS ? "dynamic_shared_pointer" : "global_buffer";
    }

    /** A pointer that includes a buffer descriptor is just bytes to the runtime. */
    private static boolean isAddress(Type type) {
        return type.isPointer() && type.addressSpace() <= AmdgpuSpace.CONSTANT_32_BIT;
    }

    /** An argument's entry in one of the lists that an OpenCL front end attaches to a kernel; empty if it has none. */
    private static String sourceFact(KernelArguments.ArgumentSlot slot, String list) {
        MetadataNode facts = slot.argument().function().metadata(list);
        int index = slot.argument().index();
        return facts == null || index >= facts.operandCount() ? "" : Names.toText(facts.string(index));
    }

    private void describeSource(Function function, Node.Mapping kernel) {
        List<MetadataNode> versions = module.namedMetadata("opencl.ocl.version");
        if (!versions.isEmpty() && versions.getFirst().operandCount() == 2) {
            kernel.put(".language", "OpenCL C");
            putIntegers(kernel, ".language_version", versions.getFirst(), 2);
        }
        putIntegers(kernel, ".reqd_workgroup_size", function.metadata("reqd_work_group_size"), DIMENSIONS.size());
        putIntegers(kernel, ".workgroup_size_hint", function.metadata("work_group_size_hint"), DIMENSIONS.size());
        MetadataNode hint = function.metadata("vec_type_hint");
        if (hint != null && hint.operandCount() == 2 && hint.value(0) instanceof Value example) {
            kernel.put(".vec_type_hint", openClName(example.type(), hint.integer(1, 0) != 0));
        }
        int[] counts = FunctionAttribute.GROUP_COUNTS.counts(function);
        for (int i = 0; i < counts.length; i++) {
            int count = counts[i];
            if (count != 0 && count != -1) {
                kernel.put(".max_num_workgroups_" + DIMENSIONS.get(i), Integer.toUnsignedLong(count));
            }
        }
    }

    private static String openClName(Type type, boolean isSigned) {
        Type scalar = type.scalar();
        String name = switch (scalar.isInteger() ? scalar.bits() : 0) {
            case Byte.SIZE -> "char";
            case Short.SIZE -> "short";
            case Integer.SIZE -> "int";
            case Long.SIZE -> "long";
            default -> scalar.toString();
        };
        return (scalar.isInteger() && !isSigned ? "u" : "") + name + (type.isVector() ? type.lanes() : "");
    }

    private static void putIntegers(Node.Mapping map, String key, @Nullable MetadataNode node, int count) {
        if (node != null && node.operandCount() == count) {
            List<Node> values = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                values.add(new Node.Int(node.integer(i, 0)));
            }
            map.put(key, new Node.Array(values));
        }
    }

    private static void putUnlessEmpty(Node.Mapping map, String key, String value) {
        if (!value.isEmpty()) {
            map.put(key, value);
        }
    }
}
