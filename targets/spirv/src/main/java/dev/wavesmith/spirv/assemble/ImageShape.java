package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Dim;
import dev.wavesmith.spirv.grammar.Enumerants.AccessQualifier;
import dev.wavesmith.spirv.grammar.Enumerants.ImageFormat;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The literals of an image type that vary in OpenCL. */
public record ImageShape(Dim dim, boolean isDepth, boolean isArray, boolean isMultisampled, AccessQualifier access) {
    /** How many literals an image type has. */
    public static final int LITERALS = 7;

    private static final int SAMPLING_KNOWN_AT_RUN_TIME = 0;

    public static ImageShape of(SpirvType image) {
        ImageShape shape = image.is(Op.TypeImage) ? of(image.numbers) : null;
        if (shape == null) {
            throw new Unsupported("expected an OpenCL image but found " + image);
        }
        return shape;
    }

    /** Null if these are not the literals of an OpenCL image. */
    public static @Nullable ImageShape of(List<Integer> literals) {
        return literals.size() == LITERALS
                        && OperandKind.DIM.find(literals.getFirst()) instanceof Dim dim
                        && OperandKind.ACCESS_QUALIFIER.find(literals.getLast()) instanceof AccessQualifier access
                ? new ImageShape(dim, literals.get(1) == 1, literals.get(2) == 1, literals.get(3) == 1, access)
                : null;
    }

    /** The shape that clang's name for an image type spells, such as {@code ocl_image2d_array_depth_ro}. */
    public static ImageShape named(String name) {
        Dim dim = name.contains("_buffer")
                ? Dim.Buffer
                : name.contains("image1d") ? Dim.Dim1D : name.contains("image3d") ? Dim.Dim3D : Dim.Dim2D;
        AccessQualifier access = name.endsWith("_wo")
                ? AccessQualifier.WriteOnly
                : name.endsWith("_rw") ? AccessQualifier.ReadWrite : AccessQualifier.ReadOnly;
        return new ImageShape(dim, name.contains("_depth"), name.contains("_array"), name.contains("_msaa"), access);
    }

    public ImageShape with(AccessQualifier newAccess) {
        return new ImageShape(dim, isDepth, isArray, isMultisampled, newAccess);
    }

    /** How many axes it has, not counting the layers of an array. */
    public int axes() {
        return dim.axes();
    }

    public SpirvType type(TypeDeclarations types) {
        List<Integer> literals = List.of(
                dim.value(),
                isDepth ? 1 : 0,
                isArray ? 1 : 0,
                isMultisampled ? 1 : 0,
                SAMPLING_KNOWN_AT_RUN_TIME,
                ImageFormat.Unknown.value(),
                access.value());
        return types.of(Op.TypeImage, List.of(types.simple(Op.TypeVoid)), literals);
    }
}
