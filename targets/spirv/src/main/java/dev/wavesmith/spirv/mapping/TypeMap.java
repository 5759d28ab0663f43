package dev.wavesmith.spirv.mapping;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.spirv.assemble.ImageShape;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates types. A pointer whose pointee nothing has inferred, such as a member of a struct, points at bytes.
 *
 * <p>Legalization leaves the types that SPIR-V lacks only at calls and returns, where another type carries them: an
 * array the lanes of an odd vector, words a wide integer, and an {@code i16} a {@code bfloat}.
 */
public final class TypeMap {

    private final TypeDeclarations types;
    private final Legality legality;
    private final boolean hasUsmClasses;
    private final IdentityHashMap<Type, SpirvType> mapped = new IdentityHashMap<>();
    private int nesting;

    TypeMap(ModuleBuilder module) {
        this.types = module.types();
        this.legality = Legality.of(module.environment());
        this.hasUsmClasses = module.environment().has(Extension.SPV_INTEL_usm_storage_classes);
    }

    /** The storage class of one of SPIR's address spaces. */
    StorageClass storageClass(int addressSpace) {
        return switch (addressSpace) {
            case 0 -> StorageClass.Function;
            case 1 -> StorageClass.CrossWorkgroup;
            case 2 -> StorageClass.UniformConstant;
            case 3 -> StorageClass.Workgroup;
            case SpirSpace.GENERIC -> StorageClass.Generic;
            // Intel's spaces for device and host memory are parts of the global one.
            case 5 -> hasUsmClasses ? StorageClass.DeviceOnlyINTEL : StorageClass.CrossWorkgroup;
            case 6 -> hasUsmClasses ? StorageClass.HostOnlyINTEL : StorageClass.CrossWorkgroup;
            case 7 -> StorageClass.Input;
            case 9 -> StorageClass.CodeSectionINTEL;
            default -> throw new Unsupported("SPIR-V for OpenCL has no address space " + addressSpace);
        };
    }

    public SpirvType of(Type type) {
        SpirvType known = mapped.get(type);
        if (known != null) {
            return known;
        }
        if (nesting == Limits.NESTING_DEPTH) {
            throw new Unsupported("types are nested more than " + Limits.NESTING_DEPTH + " deep");
        }
        nesting++;
        try {
            SpirvType translated = translate(type);
            mapped.put(type, translated);
            return translated;
        } finally {
            nesting--;
        }
    }

    /** The type that a mangled name gives; null for void, for pointers and for structures. */
    public @Nullable SpirvType of(@Nullable SourceType type) {
        if (type instanceof SourceType.Named named) {
            return handle(named.name());
        }
        if (type instanceof SourceType.Vector vector && TypeDeclarations.isLegalLength(vector.length())) {
            SpirvType lane = of(vector.scalar());
            return lane == null ? null : lane.times(vector.length());
        }
        if (type instanceof SourceType.Scalar scalar && scalar.bits() >= Byte.SIZE) {
            return scalar.isFloat() ? types.floating(scalar.bits()) : types.integer(scalar.bits());
        }
        return null;
    }

    private @Nullable SpirvType handle(String name) {
        return switch (name) {
            case "ocl_sampler" -> types.simple(Op.TypeSampler);
            case "ocl_event" -> types.simple(Op.TypeEvent);
            case "ocl_clkevent" -> types.simple(Op.TypeDeviceEvent);
            case "ocl_queue" -> types.simple(Op.TypeQueue);
            case "ocl_reserveid" -> types.simple(Op.TypeReserveId);
            default -> name.startsWith("ocl_image") ? ImageShape.named(name).type(types) : null;
        };
    }

    private SpirvType translate(Type type) {
        if (type.isVoid()) {
            return types.simple(Op.TypeVoid);
        }
        if (type.isInteger() && type.bits() <= Long.SIZE) {
            return type.bits() == 1
                    ? types.bool()
                    : types.integer(legality.isLegal(type) ? type.bits() : containerBits(type.bits()));
        }
        if (type == Type.BFLOAT) {
            return legality.hasBfloat() ? types.bfloat() : types.integer(type.bits());
        }
        if (type.isInteger() && type.bits() % Integer.SIZE == 0) {
            return lanes(types.i32(), type.bits() / Integer.SIZE);
        }
        if (type == Type.HALF || type == Type.FLOAT || type == Type.DOUBLE) {
            return types.floating(type.bits());
        }
        if (type.isPointer()) {
            return types.i8().pointer(storageClass(type.addressSpace()));
        }
        if (type.isVector()) {
            Type lane = type.scalar();
            boolean isPadded =
                    lane.isInteger() && lane.bits() < Long.SIZE && !legality.isLegal(type) && lane != Type.I1;
            return lanes(isPadded ? types.integer(containerBits(lane.bits())) : of(lane), type.lanes());
        }
        if (type instanceof ArrayType array) {
            return types.array(of(array.element()), array.elementCount());
        }
        if (type instanceof StructType struct) {
            return struct(struct);
        }
        SpirvType handle = type instanceof TargetType target ? target(target) : null;
        if (handle == null) {
            throw new Unsupported("SPIR-V for OpenCL has no type " + type);
        }
        return handle;
    }

    private SpirvType lanes(SpirvType lane, int count) {
        boolean isNumber = !lane.isVector() && (lane.holdsBooleans() || lane.holdsIntegers() || lane.holdsFloats());
        return isNumber && TypeDeclarations.isLegalLength(count) ? lane.times(count) : types.array(lane, count);
    }

    /** An integer of an odd width is kept in the next legal one, which is also the room that it takes in memory. */
    private static int containerBits(int bits) {
        return Math.max(Byte.SIZE, Integer.highestOneBit(2 * bits - 1));
    }

    private SpirvType struct(StructType struct) {
        String name = struct.name();
        if (name != null && struct.isOpaque()) {
            return types.opaque(name);
        }
        List<SpirvType> members = new ArrayList<>();
        for (Type field : struct.fields()) {
            members.add(of(field));
        }
        return types.struct(members, name == null ? "" : name, struct.isPacked());
    }

    private @Nullable SpirvType target(TargetType type) {
        return switch (type.name()) {
            case "spirv.Image", "spirv.SignedImage" -> image(type);
            case "spirv.SampledImage" -> {
                SpirvType image = image(type);
                yield image == null ? null : types.of(Op.TypeSampledImage, List.of(image), List.of());
            }
            case "spirv.Pipe" ->
                type.integerParameters().size() == 1
                        ? types.of(Op.TypePipe, List.of(), type.integerParameters())
                        : null;
            case "spirv.CooperativeMatrixKHR" ->
                type.typeParameters().size() == 1 && type.integerParameters().size() == 4
                        ? types.of(
                                Op.TypeCooperativeMatrixKHR,
                                List.of(of(type.typeParameters().getFirst())),
                                type.integerParameters())
                        : null;
            case "spirv.Sampler" -> types.simple(Op.TypeSampler);
            case "spirv.Event" -> types.simple(Op.TypeEvent);
            case "spirv.DeviceEvent" -> types.simple(Op.TypeDeviceEvent);
            case "spirv.Queue" -> types.simple(Op.TypeQueue);
            case "spirv.ReserveId" -> types.simple(Op.TypeReserveId);
            default -> null;
        };
    }

    private @Nullable SpirvType image(TargetType type) {
        if (type.typeParameters().size() != 1 || type.integerParameters().size() != ImageShape.LITERALS) {
            return null;
        }
        return types.of(Op.TypeImage, List.of(of(type.typeParameters().getFirst())), type.integerParameters());
    }
}
