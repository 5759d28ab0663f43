package dev.wavesmith.amdgpu.isa.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in expressions stand for. */
public interface Symbols {
    /** Every name is the address of a symbol that is defined elsewhere. */
    Symbols NONE = AssemblyValue::addressOf;

    AssemblyValue valueOf(String name);

    /** How far {@code to} lies after {@code from}; null if only a linker can know. */
    default @Nullable Long distance(String from, String to) {
        return null;
    }

    /** The result of a function such as {@code max}; null if there is none of that name for so many arguments. */
    default @Nullable Long apply(String function, List<Long> arguments) {
        return null;
    }
}
