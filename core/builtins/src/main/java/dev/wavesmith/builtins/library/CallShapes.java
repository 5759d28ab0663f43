package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Type;

/** Checks that a call has the types that its builtin's body expects, since a front end may declare it with any. */
final class CallShapes {
    private CallShapes() {}

    static boolean isValid(Call call) {
        if (!call.builtin().accepts(call.argumentCount())) {
            return false;
        }
        String shape = shapeOf(call.builtin());
        for (int i = 0; i < call.argumentCount() && !shape.isEmpty(); i++) {
            if (!fits(call.argument(i).type(), shape.charAt(Math.min(i + 1, shape.length() - 1)), call)) {
                return false;
            }
        }
        return shape.isEmpty() || fits(call.type(), shape.charAt(0), call);
    }

    /**
     * A letter for the result and for each argument; the last stands for any further ones. {@code f}: floats, {@code i}:
     * integers, {@code n}: either, {@code s}: the same element as the first argument, {@code w}: an {@code i32} in each
     * lane, {@code p}: a pointer, {@code -}: anything. A capital must be a scalar, or have the lanes of the result.
     */
    private static String shapeOf(Builtin builtin) {
        return switch (builtin) {
            case LDEXP, POWN, ROOTN -> "fFW";
            case ILOGB -> "wF";
            case NAN -> "fI";
            case REMQUO -> "fFSp";
            case UPSAMPLE -> "iIS";
            case MIN, MAX, CLAMP, BITSELECT -> "nNS";
            case SELECT -> "nNSI";
            case ANY, ALL -> "ii";
            case SHUFFLE -> "nni";
            case SHUFFLE2 -> "nnsi";
            case VLOAD -> "nip";
            case VLOAD_HALF, VLOADA_HALF -> "fip";
            case VSTORE -> "-nip";
            case VSTORE_HALF, VSTOREA_HALF -> "-fip";
            case ATOMIC_COMPARE_EXCHANGE_STRONG, ATOMIC_COMPARE_EXCHANGE_WEAK -> "ippn";
            case ASYNC_WORK_GROUP_COPY, ASYNC_WORK_GROUP_STRIDED_COPY -> "-ppi-";
            default ->
                switch (builtin.family()) {
                    case MATH, COMMON -> "fFS";
                    case MATH_WITH_POINTER -> "fFp";
                    case INTEGER -> "iIS";
                    case COMPARISON -> "iFS";
                    case GEOMETRIC -> "ffs";
                    case CONVERSION -> "nN";
                    case WORK_ITEM -> "ii";
                    case LEGACY_ATOMIC -> "npn";
                    case ATOMIC -> "-pn";
                    case COLLECTIVE -> "nni";
                    case ADDRESS_SPACE -> "-p";
                    default -> "";
                };
        };
    }

    private static boolean fits(Type type, char letter, Call call) {
        Type scalar = type.scalar();
        boolean isFloat = scalar == Type.HALF || scalar == Type.FLOAT || scalar == Type.DOUBLE;
        boolean isInteger = scalar.isInteger() && scalar.bits() <= Long.SIZE;
        if (Character.isUpperCase(letter)
                && type.isVector()
                && type.lanes() != call.type().lanes()) {
            return false;
        }
        return switch (Character.toLowerCase(letter)) {
            case 'f' -> isFloat;
            case 'i' -> isInteger;
            case 'n' -> isFloat || isInteger;
            case 's' ->
                letter == 's'
                        ? type == call.argument(0).type()
                        : scalar == call.argument(0).type().scalar();
            case 'w' -> scalar == Type.I32;
            case 'p' -> type.isPointer();
            default -> true;
        };
    }
}
