package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of export targets, of attributes and of their three values. */
final class GraphicsNames {
    private static final int ATTRIBUTES = 33 * 4;
    private static final List<String> VERTICES = List.of("p10", "p20", "p0");

    private GraphicsNames() {}

    static String of(int bits, ValueType type, Gpu gpu) {
        String name = find(bits, type, gpu);
        return name != null ? name : (type == ValueType.VERTEX ? "invalid_param_" : "invalid_target_") + bits;
    }

    static int parse(Line line, ValueType type, Gpu gpu) {
        String word = line.peekWord();
        for (int bits = 0; bits < ATTRIBUTES; bits++) {
            if (word.equals(find(bits, type, gpu)) && line.accept(word)) {
                return bits;
            }
        }
        throw line.error(
                gpu + " has no " + (type == ValueType.EXPORT_TARGET ? "export target '" : "attribute '") + word + "'");
    }

    private static @Nullable String find(int bits, ValueType type, Gpu gpu) {
        return switch (type) {
            case EXPORT_TARGET -> ExportTargets.name(bits, gpu);
            case VERTEX -> bits < VERTICES.size() ? VERTICES.get(bits) : null;
            default -> "attr" + (bits >> 2) + "." + "xyzw".charAt(bits & 3);
        };
    }
}
