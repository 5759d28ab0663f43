package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The layouts of one target. */
@SuppressWarnings("EnumOrdinal")
final class Layouts {
    /** Layouts never change, and every function that is compiled needs them. */
    private static final Map<Generation, Layouts> BY_GENERATION = new ConcurrentHashMap<>();

    private final List<Layout> all;
    private final @Nullable Layout[][] byFormat = new Layout[Format.values().length][Encoding.values().length];

    static Layouts of(Target target) {
        return BY_GENERATION.computeIfAbsent(target.gpu().generation(), Layouts::new);
    }

    private Layouts(Generation generation) {
        all = List.of(LayoutData.of(generation));
        for (Layout layout : all) {
            byFormat[layout.format().ordinal()][layout.encoding().ordinal()] = layout;
        }
    }

    List<Layout> all() {
        return all;
    }

    Layout get(Format format, Encoding encoding) {
        Layout layout = byFormat[format.ordinal()][encoding.ordinal()];
        if (layout == null) {
            throw new IllegalStateException(format + " has no layout for " + encoding);
        }
        return layout;
    }
}
