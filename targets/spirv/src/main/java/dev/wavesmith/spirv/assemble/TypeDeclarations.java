package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Enumerants.AccessQualifier;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes each type once, and declares it with the capabilities that it needs. */
public final class TypeDeclarations {
    static final int MAX_LANES = 16;
    static final int STORAGE_CLASSES = StorageClass.values().length;

    private static final int UNSIGNED = 0;
    private static final int BFLOAT_ENCODING = 0;
    private static final int SPECIALIZED_LENGTH = 0;

    private final ModuleBuilder module;
    private final Map<List<Object>, SpirvType> interned = new HashMap<>();
    private final IdentityHashMap<Op, SpirvType> simple = new IdentityHashMap<>();
    private final SpirvType bool;
    private final SpirvType i8;
    private final SpirvType i32;
    private final SpirvType size;

    TypeDeclarations(ModuleBuilder module, int addressBits) {
        this.module = module;
        bool = simple(Op.TypeBool);
        i8 = integer(Byte.SIZE);
        i32 = integer(Integer.SIZE);
        size = integer(addressBits);
    }

    /** Whether SPIR-V has vectors of this length. */
    public static boolean isLegalLength(int lanes) {
        return (lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == MAX_LANES;
    }

    /** Whether SPIR-V has integers of this width. */
    public static boolean isLegalWidth(int bits) {
        return bits == Byte.SIZE || bits == Short.SIZE || bits == Integer.SIZE || bits == Long.SIZE;
    }

    public SpirvType bool() {
        return bool;
    }

    public SpirvType i8() {
        return i8;
    }

    public SpirvType i32() {
        return i32;
    }

    /** OpenCL's {@code size_t}. */
    public SpirvType size() {
        return size;
    }

    /** A type without operands, such as {@code OpTypeVoid} or {@code OpTypeSampler}. */
    public SpirvType simple(Op op) {
        SpirvType type = simple.get(op);
        if (type == null) {
            type = of(op, List.of(), List.of());
            simple.put(op, type);
        }
        return type;
    }

    public SpirvType integer(int bits) {
        return of(Op.TypeInt, List.of(), List.of(bits, UNSIGNED));
    }

    public SpirvType floating(int bits) {
        return of(Op.TypeFloat, List.of(), List.of(bits));
    }

    public SpirvType bfloat() {
        return of(Op.TypeFloat, List.of(), List.of(Short.SIZE, BFLOAT_ENCODING));
    }

    public SpirvType array(SpirvType element, long length) {
        if (length < 1 || length > Integer.MAX_VALUE) {
            throw new Unsupported("SPIR-V has no array of " + length + " elements");
        }
        return of(Op.TypeArray, List.of(element), List.of((int) length));
    }

    /** An array whose length the host sets. */
    public SpirvType array(SpirvType element, Id length) {
        return of(Op.TypeArray, List.of(element), List.of(SPECIALIZED_LENGTH, length.number()));
    }

    /** Structs of the same layout are one type, which keeps the first name that it is given. */
    public SpirvType struct(List<SpirvType> members, String name, boolean isPacked) {
        return interned.computeIfAbsent(
                List.of(Op.TypeStruct, members, isPacked),
                _ -> new SpirvType(this, Op.TypeStruct, members, List.of(), null, name, isPacked));
    }

    public SpirvType opaque(String name) {
        return new SpirvType(this, Op.TypeOpaque, List.of(), List.of(), null, name, false);
    }

    /** The type whose declaration lists these types and then these literals. */
    public SpirvType of(Op op, List<SpirvType> parts, List<Integer> numbers) {
        List<Object> key = List.of(op, parts, numbers);
        SpirvType type = interned.get(key);
        if (type == null) {
            type = new SpirvType(this, op, parts, numbers, null, "", false);
            interned.put(key, type);
        }
        return type;
    }

    SpirvType vector(SpirvType element, int lanes) {
        boolean isScalar =
                !element.isVector() && (element.holdsBooleans() || element.holdsIntegers() || element.holdsFloats());
        if (!isScalar || !isLegalLength(lanes)) {
            throw new Unsupported("SPIR-V has no vector of " + lanes + " elements that are each " + element);
        }
        return derived(element.vectors, lanes, Op.TypeVector, element, null);
    }

    @SuppressWarnings("EnumOrdinal") // It indexes a table of all storage classes.
    SpirvType pointer(SpirvType pointee, StorageClass storage) {
        return derived(pointee.pointers, storage.ordinal(), Op.TypePointer, pointee, storage);
    }

    private SpirvType derived(
            @Nullable SpirvType[] made, int index, Op op, SpirvType part, @Nullable StorageClass storage) {
        SpirvType type = made[index];
        if (type == null) {
            type = new SpirvType(
                    this, op, List.of(part), storage == null ? List.of(index) : List.of(), storage, "", false);
            made[index] = type;
        }
        return type;
    }

    int declare(SpirvType type) {
        int[] parts = new int[type.parts.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = type.parts.get(index).id();
        }
        int[] constants = switch (type.op) {
            case TypeArray -> new int[] {lengthOf(type)};
            case TypeCooperativeMatrixKHR ->
                type.numbers.stream().mapToInt(module.constants()::forType).toArray();
            default -> new int[0];
        };
        Requirements requirements = module.requirements();
        requirements.use(type.op);
        requireCapabilities(type);
        int id = module.newId();
        ModuleSection out = module.typeSection().add(type.op).word(id);
        switch (type.op) {
            case TypePointer -> out.word(requirements.use(type.storage())).words(parts);
            case TypeArray, TypeCooperativeMatrixKHR -> out.words(parts).words(constants);
            case TypeStruct -> module.appendParts(parts, 2, Op.TypeStructContinuedINTEL);
            case TypeOpaque -> out.string(type.name);
            default -> literals(type, out.words(parts));
        }
        module.name(id, type.name);
        if (type.isPacked) {
            module.decorate(id, Decoration.CPacked);
        }
        return id;
    }

    private int lengthOf(SpirvType array) {
        if (array.number(0) != SPECIALIZED_LENGTH) {
            return module.constants().forType(array.number(0));
        }
        module.constants().flush();
        return array.number(1);
    }

    private void literals(SpirvType type, ModuleSection out) {
        for (int index = 0; index < type.numbers.size(); index++) {
            OperandKind kind = type.op.operands().get(1 + type.parts.size() + index);
            int number = type.number(index);
            if (kind != OperandKind.LITERAL) {
                Enumerant enumerant = kind.find(number);
                if (enumerant == null) {
                    throw new Unsupported("OpenCL has no " + type + " with " + number + " as literal " + (index + 1));
                }
                module.requirements().use(enumerant);
            }
            out.word(number);
        }
    }

    private boolean isInt4(SpirvType type) {
        return type.is(Op.TypeInt) && type.bits() == 4 && module.environment().has(Extension.SPV_INTEL_int4);
    }

    private void requireCapabilities(SpirvType type) {
        Capability capability = switch (type.op) {
            case TypeInt ->
                switch (type.bits()) {
                    case Byte.SIZE -> Capability.Int8;
                    case Short.SIZE -> Capability.Int16;
                    case Integer.SIZE -> null;
                    case Long.SIZE -> Capability.Int64;
                    default -> isInt4(type) ? Capability.Int4TypeINTEL : Capability.ArbitraryPrecisionIntegersALTERA;
                };
            case TypeFloat ->
                switch (type.bits()) {
                    case Short.SIZE ->
                        type.holdsBfloats()
                                ? Capability.BFloat16TypeKHR
                                : module.environment().isVulkan() ? Capability.Float16 : Capability.Float16Buffer;
                    case Double.SIZE -> Capability.Float64;
                    default -> null;
                };
            case TypeCooperativeMatrixKHR ->
                type.element(0).holdsBfloats()
                        ? Capability.BFloat16CooperativeMatrixKHR
                        : isInt4(type.element(0)) ? Capability.Int4CooperativeMatrixINTEL : null;
            case TypeVector -> type.lanes() > 4 ? Capability.Vector16 : null;
            case TypeImage, TypeSampler -> module.environment().isVulkan() ? null : Capability.ImageBasic;
            default -> null;
        };
        if (capability != null) {
            module.requirements().require(capability);
        }
        if (capability == Capability.ImageBasic
                && type.is(Op.TypeImage)
                && ImageShape.of(type).access() == AccessQualifier.ReadWrite) {
            module.requirements().require(Capability.ImageReadWrite);
        }
    }
}
