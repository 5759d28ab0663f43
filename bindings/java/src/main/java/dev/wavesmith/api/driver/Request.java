package dev.wavesmith.api.driver;

import dev.wavesmith.api.OutputKind;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.Triple;
import java.util.List;

/**
 * Everything that decides one compilation. An empty triple or processor leaves the choice to the input.
 *
 * @param retargets whether the input keeps its own triple and is translated for this one, as {@code compile} does;
 *     otherwise the triple simply replaces the input's, as with {@code llc -mtriple}
 * @param codeObjectVersion 0 for the one that the input asks for
 * @param machinePasses if there are any, the input is machine IR and only these passes run
 */
public record Request(
        Triple triple,
        boolean retargets,
        String processor,
        String features,
        int optimizationLevel,
        OutputKind output,
        int codeObjectVersion,
        boolean translatorCompatible,
        List<String> machinePasses) {
    public static final int DEFAULT_LEVEL = 2;

    static final Triple HSA = new Triple("amdgcn-amd-amdhsa");

    /** Reads a name for {@code --target}. */
    public static Request forTarget(String target, String features, int optimizationLevel, OutputKind output) {
        Triple triple = switch (target) {
            case "spirv32", "spirv64" -> new Triple(target + "-unknown-unknown");
            case "vulkan" -> new Triple("spirv-unknown-vulkan");
            default -> {
                if (target.startsWith("spirv32v") || target.startsWith("spirv64v")) {
                    yield new Triple(target + "-unknown-unknown");
                }
                rejectMisspelling(target);
                yield HSA;
            }
        };
        String processor = triple.isAmdgcn() ? target : "";
        return new Request(triple, true, processor, features, optimizationLevel, output, 0, false, List.of());
    }

    /** Any other name is taken for a GPU's, and its error would not mention these. */
    private static void rejectMisspelling(String target) {
        String advice =
                target.startsWith("gfx") ? "" : Spelling.suggestion(target, List.of("spirv64", "spirv32", "vulkan"));
        if (!advice.isEmpty()) {
            throw new CompileException("unknown target '" + target + "'" + advice);
        }
    }
}
