package dev.wavesmith.ir;

/** The type of a value. Within a module, equal types are the same object. Derived types come from {@link Types}. */
@SuppressWarnings("ClassInitializationDeadlock") // Only Types makes the subclasses, and it initializes this first.
public abstract sealed class Type
        permits SpecialType,
                IntegerType,
                FloatType,
                PointerType,
                VectorType,
                ArrayType,
                StructType,
                FunctionType,
                TargetType {
    public static final Type VOID = new SpecialType("void");
    public static final Type LABEL = new SpecialType("label");
    public static final Type METADATA = new SpecialType("metadata");
    public static final Type TOKEN = new SpecialType("token");
    public static final Type I1 = new IntegerType(1);
    public static final Type I8 = new IntegerType(8);
    public static final Type I16 = new IntegerType(16);
    public static final Type I32 = new IntegerType(32);
    public static final Type I64 = new IntegerType(64);
    public static final Type I128 = new IntegerType(128);
    public static final Type HALF = new FloatType("half", 16, 10);
    public static final Type BFLOAT = new FloatType("bfloat", 16, 7);
    public static final Type FLOAT = new FloatType("float", 32, 23);
    public static final Type DOUBLE = new FloatType("double", 64, 52);
    public static final Type X86_FP80 = new FloatType("x86_fp80", 80, 64);
    public static final Type FP128 = new FloatType("fp128", 128, 112);
    public static final Type PPC_FP128 = new FloatType("ppc_fp128", 128, 105);

    /** The opaque pointer in address space 0. */
    public static final Type PTR = new PointerType(0, null);

    // Fields and not methods of the subclasses, since nearly every look at an instruction reads one.
    private final Type scalar;
    private final int lanes;
    private final int bits;

    /** Any type but a vector. */
    Type(int bits) {
        this.scalar = this;
        this.lanes = 1;
        this.bits = bits;
    }

    Type() {
        this(0);
    }

    /** A vector. */
    Type(Type element, int lanes) {
        this.scalar = element;
        this.lanes = lanes;
        this.bits = (int) Math.min(Integer.MAX_VALUE, (long) element.bits * lanes);
    }

    public final boolean isVoid() {
        return this == VOID;
    }

    /** Whether this is a scalar integer; ask {@code scalar().isInteger()} to include vectors. */
    public final boolean isInteger() {
        return this instanceof IntegerType;
    }

    /** Whether this is a scalar floating-point type of any width. */
    public final boolean isFloat() {
        return this instanceof FloatType;
    }

    public final boolean isPointer() {
        return this instanceof PointerType;
    }

    public final boolean isVector() {
        return this instanceof VectorType;
    }

    /** Whether this is an array or a struct. */
    public final boolean isAggregate() {
        return this instanceof ArrayType || this instanceof StructType;
    }

    /** A vector's element type; any other type itself. */
    public Type scalar() {
        return scalar;
    }

    /** A vector's length; 1 for any other type. */
    public int lanes() {
        return lanes;
    }

    /** The type of this shape (a scalar, or a vector of this length) with other elements. */
    public Type withScalar(Type scalar) {
        return scalar;
    }

    /** The width of an integer, a float or a vector of them; 0 otherwise. {@link DataLayout} knows pointers. */
    public int bits() {
        return bits;
    }

    /** The address space of a pointer, or of a vector of pointers. */
    public int addressSpace() {
        throw new IllegalStateException(this + " is not a pointer");
    }

    /** How many elements a vector, array or struct has; 0 for any other type. */
    public long elementCount() {
        return 0;
    }

    /** The type of one element of a vector, array or struct. */
    public Type elementType(int index) {
        throw new IllegalStateException(this + " has no elements");
    }

    /** Whether a value of this type can be stored in memory. */
    public boolean isSized() {
        return true;
    }

    /** The type as IR text spells it. */
    @Override
    public abstract String toString();
}
