package dev.wavesmith.spirv.mapping;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.BuiltinSignature;
import dev.wavesmith.builtins.Demangler;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a declared function says that it is.
 *
 * @param overload the OpenCL builtin, if it is one
 */
public record Callee(BuiltinSignature signature, @Nullable Overload overload) {
    /** Starts the names of functions and variables that stand for one piece of SPIR-V. */
    public static final String SPIRV_PREFIX = "__spirv_";

    /** How the functions of extensions start. One that turns out to be none is an import like any other. */
    private static final List<String> EXTENSION_PREFIXES =
            List.of("intel_", "bitfield_", "bit_reverse", "dot_", "clock_read_");

    static Callee of(Function declaration) {
        Overload overload = Overload.of(declaration.name());
        if (overload != null) {
            return new Callee(overload.signature(), overload);
        }
        BuiltinSignature signature = Demangler.demangle(declaration.name());
        return new Callee(signature != null ? signature : new BuiltinSignature(declaration.name(), List.of()), null);
    }

    /** What follows {@code __spirv_} in the name; null if it does not start so. */
    public @Nullable String spirvName() {
        return signature.name().startsWith(SPIRV_PREFIX) ? signature.name().substring(SPIRV_PREFIX.length()) : null;
    }

    /** The type that a call moves through its first argument, if the builtin is one that tells; else null. */
    @Nullable
    Type accessedBy(Instruction call) {
        String name = Objects.requireNonNullElse(spirvName(), signature.name());
        boolean isBlock = name.startsWith("SubgroupBlock") || name.startsWith("intel_sub_group_block_");
        int count = call.argumentCount();
        if (count == 0
                || !(isBlock
                        || (spirvName() != null && (name.startsWith("Atomic") || name.startsWith("Predicated"))))) {
            return null;
        }
        Type moved = call.type().isVoid()
                ? call.operand(name.startsWith("Atomic") ? count - 1 : Math.min(1, count - 1))
                        .type()
                : call.type();
        if (isBlock) {
            return count == (call.type().isVoid() ? 2 : 1) ? moved.scalar() : null;
        }
        return moved == Type.I1 ? null : moved;
    }

    /** Whether it returns the pointer that it is given, in another address space. */
    boolean castsPointer() {
        return (overload != null && overload.builtin().family() == Builtin.Family.ADDRESS_SPACE)
                || signature.name().startsWith(SPIRV_PREFIX + "GenericCastToPtr");
    }

    boolean isBuiltin() {
        return overload != null
                || spirvName() != null
                || EXTENSION_PREFIXES.stream().anyMatch(signature.name()::startsWith);
    }
}
