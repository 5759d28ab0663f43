package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A type. Equal types are the same object, and a type is declared only once something asks for its {@link #id}. */
public final class SpirvType {
    private final TypeDeclarations table;
    final Op op;

    /** The types that this one is made of: an element, a pointee, members, or a result and parameters. */
    final List<SpirvType> parts;

    /** The numbers that set it apart: a width, a length, or the literals of an image or a pipe. */
    final List<Integer> numbers;

    final @Nullable StorageClass storage;
    final String name;
    final boolean isPacked;
    final @Nullable SpirvType[] pointers = new SpirvType[TypeDeclarations.STORAGE_CLASSES];
    final @Nullable SpirvType[] vectors = new SpirvType[TypeDeclarations.MAX_LANES + 1];

    // A vector's element type and length; any other type itself, and 1.
    private final SpirvType scalar;
    private final int lanes;

    private final int bits;
    private int id;

    SpirvType(
            TypeDeclarations table,
            Op op,
            List<SpirvType> parts,
            List<Integer> numbers,
            @Nullable StorageClass storage,
            String name,
            boolean isPacked) {
        this.table = table;
        this.op = op;
        this.parts = parts;
        this.numbers = numbers;
        this.storage = storage;
        this.name = name;
        this.isPacked = isPacked;
        this.scalar = op == Op.TypeVector ? parts.get(0) : this;
        this.lanes = op == Op.TypeVector ? numbers.get(0) : 1;
        this.bits = op == Op.TypeVector ? scalar.bits : op == Op.TypeInt || op == Op.TypeFloat ? numbers.get(0) : 0;
    }

    public int id() {
        if (id == 0) {
            id = table.declare(this);
        }
        return id;
    }

    public boolean is(Op kind) {
        return op == kind;
    }

    public boolean isPointer() {
        return op == Op.TypePointer;
    }

    public boolean isVector() {
        return op == Op.TypeVector;
    }

    /** Whether this is one of OpenCL's opaque objects. */
    public boolean isHandle() {
        return switch (op) {
            case TypeImage, TypeSampler, TypeSampledImage, TypeEvent, TypeDeviceEvent, TypeQueue -> true;
            case TypePipe, TypeReserveId -> true;
            default -> false;
        };
    }

    /** Whether this is a boolean or a vector of them. */
    public boolean holdsBooleans() {
        return scalar.op == Op.TypeBool;
    }

    public boolean holdsIntegers() {
        return scalar.op == Op.TypeInt;
    }

    public boolean holdsFloats() {
        return scalar.op == Op.TypeFloat;
    }

    /** Only {@code bfloat} states an encoding. */
    public boolean holdsBfloats() {
        return holdsFloats() && scalar.numbers.size() > 1;
    }

    /** A vector's element type; any other type itself. */
    public SpirvType scalar() {
        return scalar;
    }

    public int lanes() {
        return lanes;
    }

    /** The width of a number, or of each lane of a vector of numbers. */
    public int bits() {
        return bits;
    }

    /** A literal of the declaration, such as an image's dimensionality. */
    public int number(int index) {
        return numbers.get(index);
    }

    /** The type of one element of a vector, array or struct; a function's result, then its parameters. */
    public SpirvType element(int index) {
        return parts.get(op == Op.TypeStruct || op == Op.TypeFunction ? index : 0);
    }

    public SpirvType pointee() {
        return parts.get(0);
    }

    public StorageClass storage() {
        return Objects.requireNonNull(storage);
    }

    /** A vector of this scalar; for one lane, the scalar itself. */
    public SpirvType times(int lanes) {
        return lanes == 1 ? this : table.vector(this, lanes);
    }

    public SpirvType pointer(StorageClass storageClass) {
        return table.pointer(this, storageClass);
    }

    /** A short description for messages. */
    @Override
    public String toString() {
        return switch (op) {
            case TypeInt -> "i" + bits();
            case TypeFloat -> "f" + bits();
            case TypeVector -> "<" + lanes() + " x " + scalar() + ">";
            case TypePointer -> "a " + storage + " pointer";
            default -> "Op" + op.spelling();
        };
    }
}
