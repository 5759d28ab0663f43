package dev.wavesmith.builtins;

import dev.wavesmith.builtins.SourceType.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function's name and parameter types in the source language.
 *
 * @param parameters empty for a symbol that is not mangled; a call may pass more arguments than are listed here
 */
public record BuiltinSignature(String name, List<SourceType> parameters) {
    /** The type of a parameter, or null if the symbol does not give it. */
    public @Nullable SourceType parameter(int index) {
        return index < parameters.size() ? parameters.get(index) : null;
    }

    /** Whether a parameter is, holds or points to unsigned integers. */
    public boolean isUnsigned(int index) {
        SourceType type = parameter(index);
        Scalar scalar = type == null ? null : type.scalar();
        return scalar != null && scalar.isUnsigned();
    }
}
