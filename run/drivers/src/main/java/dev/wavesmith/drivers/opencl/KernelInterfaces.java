package dev.wavesmith.drivers.opencl;

import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Parameter.Kind;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.AddressingModel;
import dev.wavesmith.spirv.grammar.Enumerants.MemoryModel;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The kernels of a module and their parameters, which OpenCL itself reports only in part and only once built. */
final class KernelInterfaces {
    /** A type's size and alignment in memory, and what a parameter of that type takes. */
    private record Layout(long size, long alignment, Kind kind, long passedSize) {
        static final Layout UNKNOWN = value(0, 1);

        static Layout value(long size, long alignment) {
            return new Layout(size, Math.max(1, alignment), Kind.VALUE, size);
        }
    }

    private final SpirvInstructionReader reader;
    private final Map<Integer, String> kernelNames = new LinkedHashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Integer, Extent> requiredGroups = new HashMap<>();
    private final Set<Integer> packed = new HashSet<>();
    private final Map<Integer, Integer> constants = new HashMap<>();
    private final Map<Integer, Layout> layouts = new HashMap<>();
    private final Map<Integer, List<Parameter>> parameters = new HashMap<>();
    private int function;
    private boolean inFunction;
    private int addressBits;

    private KernelInterfaces(SpirvInstructionReader reader) {
        this.reader = reader;
    }

    /** Whether a module uses OpenCL's memory model. A damaged one is claimed too, so that {@link #read} can say so. */
    static boolean isForOpenCl(byte[] module) {
        try {
            SpirvInstructionReader reader = SpirvInstructionReader.of(module);
            while (reader.advance()) {
                if (reader.op() == Op.MemoryModel) {
                    return reader.operand(1) == MemoryModel.OpenCL.value();
                }
            }
            return true;
        } catch (SpirvInstructionReader.Malformed damaged) {
            return true;
        }
    }

    static KernelInterfaces read(byte[] module) {
        try {
            KernelInterfaces interfaces = new KernelInterfaces(SpirvInstructionReader.of(module));
            while (interfaces.reader.advance()) {
                interfaces.instruction();
            }
            if (interfaces.addressBits == 0
                    || interfaces.inFunction
                    || !interfaces.parameters.keySet().containsAll(interfaces.kernelNames.keySet())) {
                throw new Fault(Fault.Kind.BAD_PROGRAM, "the SPIR-V module is cut short");
            }
            return interfaces;
        } catch (SpirvInstructionReader.Malformed damaged) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(damaged.getMessage()));
        }
    }

    int addressBits() {
        return addressBits;
    }

    List<Signature> signatures(int maximumGroupSize) {
        List<Signature> signatures = new ArrayList<>();
        kernelNames.forEach((id, name) -> signatures.add(
                new Signature(name, parameters.getOrDefault(id, List.of()), requiredGroups.get(id), maximumGroupSize)));
        return signatures;
    }

    private void instruction() {
        switch (reader.op()) {
            case MemoryModel ->
                addressBits = reader.word() == AddressingModel.Physical32.value() ? Integer.SIZE : Long.SIZE;
            case EntryPoint -> {
                reader.word();
                kernelNames.put(reader.word(), reader.string());
            }
            case ExecutionMode -> {
                if (reader.operand(1) == ExecutionMode.LocalSize.value()) {
                    Extent size = new Extent(reader.operand(2), reader.operand(3), reader.operand(4));
                    requiredGroups.put(reader.word(), size);
                }
            }
            case Name -> names.put(reader.word(), reader.string());
            case Decorate -> {
                if (reader.operand(1) == Decoration.CPacked.value()) {
                    packed.add(reader.word());
                }
            }
            case Constant -> constants.put(reader.operand(1), reader.operand(2));
            case TypeBool -> layouts.put(reader.word(), Layout.value(1, 1));
            case TypeInt, TypeFloat -> layouts.put(reader.word(), aligned(reader.word() / Byte.SIZE));
            case TypeVector -> layouts.put(reader.word(), vector(layout(reader.word()), reader.word()));
            case TypeArray -> layouts.put(reader.word(), array(layout(reader.word()), reader.word()));
            case TypeStruct -> layouts.put(reader.word(), structure());
            case TypePointer -> layouts.put(reader.word(), pointer(reader.word(), layout(reader.word())));
            case TypeImage -> layouts.put(reader.word(), handle(Kind.IMAGE, 0));
            case TypeSampler -> layouts.put(reader.word(), handle(Kind.SAMPLER, 0));
            case Function -> {
                function = reader.operand(1);
                inFunction = true;
                parameters.put(function, new ArrayList<>());
            }
            case FunctionParameter -> parameter(layout(reader.word()), reader.word());
            case FunctionEnd -> inFunction = false;
            case null, default -> {}
        }
    }

    private void parameter(Layout type, int id) {
        int size = (int) Math.min(type.passedSize(), Integer.MAX_VALUE);
        Parameter parameter = new Parameter(names.getOrDefault(id, ""), "", type.kind(), size);
        parameters.computeIfAbsent(function, _ -> new ArrayList<>()).add(parameter);
    }

    private Layout layout(int type) {
        return layouts.getOrDefault(type, Layout.UNKNOWN);
    }

    private static Layout aligned(long size) {
        return Layout.value(size, size);
    }

    private static Layout vector(Layout lane, int length) {
        return aligned(lane.size() * (length == 3 ? 4 : length));
    }

    private Layout array(Layout element, int length) {
        return Layout.value(element.size() * constants.getOrDefault(length, 0), element.alignment());
    }

    private Layout structure() {
        boolean isPacked = packed.contains(reader.operand(0));
        long size = 0;
        long alignment = 1;
        while (reader.hasOperands()) {
            Layout member = layout(reader.word());
            long memberAlignment = isPacked ? 1 : member.alignment();
            size = Math.ceilDiv(size, memberAlignment) * memberAlignment + member.size();
            alignment = Math.max(alignment, memberAlignment);
        }
        return Layout.value(Math.ceilDiv(size, alignment) * alignment, alignment);
    }

    /** A kernel's pointer to private memory stands for a structure passed by value. */
    private Layout pointer(int storageClass, Layout pointee) {
        if (storageClass == StorageClass.Function.value()) {
            return handle(Kind.VALUE, pointee.size());
        }
        return handle(storageClass == StorageClass.Workgroup.value() ? Kind.LOCAL : Kind.BUFFER, 0);
    }

    private Layout handle(Kind kind, long passedSize) {
        int size = Math.max(1, addressBits / Byte.SIZE);
        return new Layout(size, size, kind, passedSize);
    }
}
