package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.base.input.Limits;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the types of a module, each of them once. Thread-safe. */
public final class Types {
    private enum Kind {
        INTEGER,
        POINTER,
        VECTOR,
        ARRAY,
        STRUCT
    }

    /** Every space that the targets name is below this. */
    private static final int CACHED_ADDRESS_SPACES = 16;

    private final ConcurrentHashMap<InternKey, Type> interned = new ConcurrentHashMap<>(128);

    /** The pointers of the lowest address spaces, once they have been asked for. Threads that race store the same. */
    private final @Nullable Type[] pointers = new Type[CACHED_ADDRESS_SPACES];

    static { // Type makes its constants from its subclasses. Starting from it keeps two threads from a deadlock.
        Objects.requireNonNull(Type.VOID);
    }

    Types() {}

    public Type integer(int bits) {
        return switch (bits) {
            case 1 -> Type.I1;
            case 8 -> Type.I8;
            case 16 -> Type.I16;
            case 32 -> Type.I32;
            case 64 -> Type.I64;
            case 128 -> Type.I128;
            default -> {
                if (bits < 1 || bits > Limits.INTEGER_BITS) {
                    throw new IllegalArgumentException("no integer type has " + bits + " bits");
                }
                yield intern(new InternKey(Kind.INTEGER, bits, null), new IntegerType(bits));
            }
        };
    }

    /** The opaque pointer. */
    public Type pointer(int addressSpace) {
        boolean isCached = addressSpace >= 0 && addressSpace < pointers.length;
        Type pointer = isCached ? pointers[addressSpace] : null;
        if (pointer == null) {
            pointer = addressSpace == 0
                    ? Type.PTR
                    : intern(new InternKey(Kind.POINTER, addressSpace, null), new PointerType(addressSpace, null));
            if (isCached) {
                pointers[addressSpace] = pointer;
            }
        }
        return pointer;
    }

    /** A pointer that says what it points at, as in LLVM 16 and earlier. */
    @Internal
    public Type typedPointer(Type pointee, int addressSpace) {
        return intern(new InternKey(Kind.POINTER, addressSpace, pointee), new PointerType(addressSpace, pointee));
    }

    public VectorType vector(Type element, int lanes) {
        return (VectorType) intern(new InternKey(Kind.VECTOR, lanes, element), new VectorType(this, element, lanes));
    }

    /** The element itself for one lane, and a vector for more. */
    public Type scalarOrVector(Type element, int lanes) {
        return lanes == 1 ? element : vector(element, lanes);
    }

    public ArrayType array(Type element, long length) {
        return (ArrayType) intern(new InternKey(Kind.ARRAY, length, element), new ArrayType(element, length));
    }

    /** A literal struct that is not packed. */
    public StructType struct(Type... fields) {
        return struct(List.of(fields), false);
    }

    /** A literal struct; {@link IrModule#addStruct} makes named ones. */
    public StructType struct(List<Type> fields, boolean packed) {
        StructType struct = new StructType(null);
        struct.setBody(fields, packed);
        return (StructType) intern(new InternKey(Kind.STRUCT, packed ? 1 : 0, struct.fields()), struct);
    }

    public FunctionType function(Type returnType, Type... parameters) {
        return function(returnType, List.of(parameters), false);
    }

    public FunctionType function(Type returnType, List<Type> parameters, boolean variadic) {
        FunctionType type = new FunctionType(returnType, parameters, variadic);
        return (FunctionType) intern(new InternKey(returnType, variadic ? 1 : 0, type.parameters()), type);
    }

    public TargetType target(String name, List<Type> typeParameters, List<Integer> integerParameters) {
        TargetType type = new TargetType(name, typeParameters, integerParameters);
        return (TargetType)
                intern(new InternKey(name, 0, List.of(type.typeParameters(), type.integerParameters())), type);
    }

    private Type intern(InternKey key, Type fresh) {
        Type known = interned.get(key);
        if (known == null) {
            known = interned.putIfAbsent(key, fresh);
        }
        return known == null ? fresh : known;
    }
}
