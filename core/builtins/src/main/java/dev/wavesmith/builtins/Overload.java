package dev.wavesmith.builtins;

import dev.wavesmith.builtins.SourceType.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a builtin: its row, its source signature, and the choices that its name spells out.
 *
 * @param precision the prefix of a maths or geometric function
 * @param element the type that {@code convert_*} produces, or the texel type of {@code read_image*} and
 *     {@code write_image*}; otherwise {@code VOID}
 * @param lanes the number in the name of a conversion, load or store; otherwise 1
 * @param saturates whether a conversion has {@code _sat}
 * @param rounding the suffix of a conversion or of {@code vstore_half}
 * @param group who takes part in a barrier or a collective
 * @param combiner the operator of a reduction or a scan
 */
public record Overload(
        Builtin builtin,
        BuiltinSignature signature,
        Precision precision,
        Scalar element,
        int lanes,
        boolean saturates,
        Rounding rounding,
        Group group,
        Combiner combiner) {

    /** How exact a result must be. The full function is always a valid stand-in for the others. */
    public enum Precision {
        FULL,
        NATIVE,
        HALF,
        FAST
    }

    /** {@code DEFAULT} is toward zero for an integer result and to nearest even for a floating-point one. */
    public enum Rounding {
        DEFAULT,
        NEAREST_EVEN,
        TOWARD_ZERO,
        UPWARD,
        DOWNWARD
    }

    /** The work-items that call a collective together. */
    public enum Group {
        WORK_GROUP,
        SUB_GROUP,
        /** Those of the sub-group that reach the call: {@code sub_group_non_uniform_*}. */
        ACTIVE_LANES
    }

    /** The logical operators treat any non-zero value as true, and give 0 or 1. */
    public enum Combiner {
        NONE,
        ADD,
        MUL,
        MIN,
        MAX,
        AND,
        OR,
        XOR,
        LOGICAL_AND,
        LOGICAL_OR,
        LOGICAL_XOR
    }

    /** The builtin that a declared function's symbol names, or null. Look each symbol up once, not at every call. */
    public static @Nullable Overload of(String symbol) {
        BuiltinSignature signature = Demangler.demangle(symbol);
        if (signature != null) {
            return new NameParser(signature).overloaded();
        }
        return new NameParser(new BuiltinSignature(symbol, List.of())).plain();
    }

    /** Whether an argument is, holds or points to unsigned integers. */
    public boolean isUnsigned(int argument) {
        return signature.isUnsigned(argument);
    }
}
