package dev.wavesmith.isa.encoding;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layouts of one target. */
@SuppressWarnings("EnumOrdinal")
final class Layouts {
    private final List<Layout> all;
    private final @Nullable Layout[][] byFormat = new Layout[Format.values().length][Encoding.values().length];

    Layouts(Target target) {
        all = List.of(LayoutData.of(target.gpu().generation()));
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
