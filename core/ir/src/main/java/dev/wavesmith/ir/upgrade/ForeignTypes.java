package dev.wavesmith.ir.upgrade;

import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that only CPUs have. A file may declare and list them; only an instruction that uses one is an error. */
public final class ForeignTypes {
    public static final String SCALABLE_VECTOR = "vscale";

    private static final String PREFIX = "foreign.";

    private ForeignTypes() {}

    /** What stands in the module for such a type. */
    public static Type standIn(Types types, String name) {
        return types.target(PREFIX + name, List.of(), List.of());
    }

    /** Why a type cannot be used; null if it can. */
    public static @Nullable String problem(Type type) {
        if (!(type instanceof TargetType target) || !target.name().startsWith(PREFIX)) {
            return null;
        }
        String name = target.name().substring(PREFIX.length());
        return (name.equals(SCALABLE_VECTOR) ? "scalable vectors are" : "'" + name + "' is") + " not supported on GPUs";
    }
}
