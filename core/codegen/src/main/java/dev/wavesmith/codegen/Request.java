package dev.wavesmith.codegen;

import dev.wavesmith.ir.Triple;
import java.util.List;
import java.util.Map;

/**
 * Everything that decides one compilation. An empty triple or processor leaves the choice to the input.
 *
 * @param retargets whether the input keeps its own triple and is translated for this one, as {@code compile} does;
 *     otherwise the triple simply replaces the input's, as with {@code llc -mtriple}
 * @param flags the values of each {@link BackendFlag} that was given, by its name; a switch has none
 * @param machinePasses if there are any, the input is machine IR and only these passes run
 */
public record Request(
        Triple triple,
        boolean retargets,
        String processor,
        String features,
        int optimizationLevel,
        Output output,
        Map<String, List<String>> flags,
        List<String> machinePasses) {
    public static final int DEFAULT_LEVEL = 2;

    /** What to produce: a file that a runtime loads, one for a linker, or text. */
    public enum Output {
        EXECUTABLE,
        OBJECT,
        ASSEMBLY
    }

    public Request withTriple(Triple other) {
        return new Request(other, retargets, processor, features, optimizationLevel, output, flags, machinePasses);
    }

    public Request withFlags(Map<String, List<String>> others) {
        return new Request(triple, retargets, processor, features, optimizationLevel, output, others, machinePasses);
    }

    public boolean has(BackendFlag flag) {
        return flags.containsKey(flag.name());
    }

    public List<String> values(BackendFlag flag) {
        return flags.getOrDefault(flag.name(), List.of());
    }
}
