package dev.wavesmith.builtins;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function of Intel's extensions for sub-groups and for {@code bfloat16}. The types of a call say how many lanes and
 * rows it has.
 *
 * @param left for a product of matrices, the elements of the first factor; {@code right} has those of the second
 */
public record IntelBuiltin(Operation operation, Element left, Element right) {
    /** The sub-group of a product has a work-item for each column. */
    public static final int COLUMNS = 16;

    /** The dwords that a row of the first factor takes, and so a column of the second. */
    public static final int DEPTH = 8;

    private static final Pattern PRODUCT =
            Pattern.compile("intel_sub_group_([iu][48]|b?f16)_([iu][48]|b?f16)_matrix_mad_k(\\d\\d)");

    public enum Operation {
        SHUFFLE("intel_sub_group_shuffle"),
        SHUFFLE_XOR("intel_sub_group_shuffle_xor"),
        SHUFFLE_DOWN("intel_sub_group_shuffle_down"),
        SHUFFLE_UP("intel_sub_group_shuffle_up"),
        /** Element {@code n} of a work-item lies {@code n} times the sub-group's size after its first. */
        BLOCK_READ("intel_sub_group_block_read(_u[csil])?\\d*"),
        BLOCK_WRITE("intel_sub_group_block_write(_u[csil])?\\d*"),
        TO_BFLOAT("intel_convert_bfloat16\\d*_as_ushort\\d*"),
        FROM_BFLOAT("intel_convert_as_bfloat16\\d*_float\\d*"),
        /** A work-item has 16 bits of each row of the first factor, and a column of the second and of the addend. */
        MATRIX_PRODUCT(PRODUCT.pattern());

        private final Pattern name;

        Operation(String name) {
            this.name = Pattern.compile(name);
        }
    }

    /** Named as in the functions' names. */
    public enum Element {
        NONE(0),
        I4(4),
        U4(4),
        I8(8),
        U8(8),
        F16(16),
        BF16(16);

        private final int bits;

        Element(int bits) {
            this.bits = bits;
        }

        public int bits() {
            return bits;
        }

        public boolean isFloat() {
            return this == F16 || this == BF16;
        }

        public boolean isSigned() {
            return this == I4 || this == I8;
        }
    }

    /** What a function stands for, if the module only declares it and it has the types of one of these. */
    public static @Nullable IntelBuiltin of(Function function) {
        if (!function.isDeclaration()
                || !function.name().contains("intel_")
                || !(Demangler.demangle(function.name()) instanceof BuiltinSignature signature)) {
            return null;
        }
        Matcher product = PRODUCT.matcher(signature.name());
        for (Operation operation : Operation.values()) {
            if (operation.name.matcher(signature.name()).matches()) {
                IntelBuiltin builtin = product.matches()
                        ? new IntelBuiltin(operation, element(product.group(1)), element(product.group(2)))
                        : new IntelBuiltin(operation, Element.NONE, Element.NONE);
                boolean hasDepth = !product.matches()
                        || Integer.parseInt(product.group(3)) * builtin.left.bits == DEPTH * Integer.SIZE;
                return hasDepth
                                && builtin.fits(
                                        function.returnType(),
                                        function.functionType().parameters())
                        ? builtin
                        : null;
            }
        }
        return null;
    }

    /** The same for the callee, if the call agrees with its declaration. */
    public static @Nullable IntelBuiltin of(Instruction call) {
        return call.calledFunction() instanceof Function callee && call.functionType() == callee.functionType()
                ? of(callee)
                : null;
    }

    private static Element element(String word) {
        return Element.valueOf(word.toUpperCase(Locale.ROOT));
    }

    private boolean fits(Type result, List<Type> parameters) {
        Type first = parameters.isEmpty() ? Type.VOID : parameters.getFirst();
        return switch (operation) {
            case SHUFFLE, SHUFFLE_XOR -> isPlain(result) && parameters.equals(List.of(result, Type.I32));
            case SHUFFLE_DOWN, SHUFFLE_UP -> isPlain(result) && parameters.equals(List.of(result, result, Type.I32));
            case BLOCK_READ -> parameters.size() == 1 && first.isPointer() && isBlock(result);
            case BLOCK_WRITE ->
                parameters.size() == 2 && first.isPointer() && result.isVoid() && isBlock(parameters.getLast());
            case TO_BFLOAT -> parameters.size() == 1 && first.scalar() == Type.FLOAT && hasShorts(result, first);
            case FROM_BFLOAT -> parameters.size() == 1 && result.scalar() == Type.FLOAT && hasShorts(first, result);
            case MATRIX_PRODUCT ->
                parameters.size() == 3
                        && parameters.getLast() == result
                        && hasShorts(first, result)
                        && fitsProduct(result, parameters.get(1));
        };
    }

    private static boolean isPlain(Type type) {
        Type scalar = type.scalar();
        return (scalar.isInteger() || scalar.isFloat())
                && Integer.bitCount(scalar.bits()) == 1
                && scalar.bits() >= Byte.SIZE
                && scalar.bits() <= Long.SIZE;
    }

    private static boolean isBlock(Type type) {
        return isPlain(type) && type.scalar().isInteger() && Integer.bitCount(type.lanes()) == 1 && type.lanes() <= 16;
    }

    private static boolean hasShorts(Type type, Type like) {
        return type.scalar() == Type.I16 && type.lanes() == like.lanes();
    }

    /** A sum of floats may have the format of the factors. */
    private boolean fitsProduct(Type sum, Type column) {
        Type scalar = sum.scalar();
        boolean fitsSum = left.isFloat()
                ? left == right && (scalar == Type.FLOAT || scalar == (left == Element.F16 ? Type.HALF : Type.I16))
                : left.bits == right.bits && scalar == Type.I32;
        return fitsSum && sum.lanes() <= DEPTH && column.scalar() == Type.I32 && column.lanes() == DEPTH;
    }
}
