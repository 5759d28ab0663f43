package dev.wavesmith.spirv.mapping;

import dev.wavesmith.builtins.Demangler;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.Signature;
import dev.wavesmith.ir.Function;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a declared function says that it is.
 *
 * @param overload the OpenCL builtin, if it is one
 */
public record Callee(Signature signature, @Nullable Overload overload) {
    /** Starts the names of functions and variables that stand for one piece of SPIR-V. */
    public static final String SPIRV_PREFIX = "__spirv_";

    static Callee of(Function declaration) {
        Overload overload = Overload.of(declaration.name());
        if (overload != null) {
            return new Callee(overload.signature(), overload);
        }
        Signature signature = Demangler.demangle(declaration.name());
        return new Callee(signature != null ? signature : new Signature(declaration.name(), List.of()), null);
    }

    /** What follows {@code __spirv_} in the name; null if it does not start so. */
    public @Nullable String spirvName() {
        return signature.name().startsWith(SPIRV_PREFIX) ? signature.name().substring(SPIRV_PREFIX.length()) : null;
    }

    boolean isBuiltin() {
        return overload != null || spirvName() != null;
    }
}
