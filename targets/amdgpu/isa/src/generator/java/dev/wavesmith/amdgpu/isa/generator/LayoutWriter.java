package dev.wavesmith.amdgpu.isa.generator;

import java.util.List;
import java.util.Map;

/** Writes {@code LayoutData}: a method for each generation that builds its layouts. */
final class LayoutWriter {
    private final List<String> generations;
    private final LayoutTable layouts;

    LayoutWriter(LayoutTable layouts) {
        this.generations = layouts.generations().names();
        this.layouts = layouts;
    }

    String source() {
        StringBuilder cases = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        for (String generation : generations) {
            cases.append("            case %s -> %s();\n".formatted(JavaText.constant(generation), generation));
            methods.append(
                    "\n    private static Layout[] %s() {\n        return new Layout[] {\n".formatted(generation));
            layouts.of(generation).forEach((name, items) -> {
                if (!name.startsWith("@")) {
                    methods.append("            ").append(layout(name, items)).append(",\n");
                }
            });
            methods.append("        };\n    }\n");
        }
        return JavaText.HEADER + """
                package dev.wavesmith.amdgpu.isa.encoding;

                import static dev.wavesmith.amdgpu.isa.Field.*;
                import static dev.wavesmith.amdgpu.isa.Slot.*;
                import static dev.wavesmith.amdgpu.isa.encoding.EncodingSelector.*;

                import dev.wavesmith.amdgpu.isa.Encoding;
                import dev.wavesmith.amdgpu.isa.Format;
                import dev.wavesmith.amdgpu.isa.Generation;

                @SuppressWarnings("all")
                final class LayoutData {
                    private LayoutData() {}

                    static Layout[] of(Generation generation) {
                        return switch (generation) {
                %s        };
                    }
                %s}
                """.formatted(cases, methods);
    }

    private static String layout(String name, Map<String, String> items) {
        String[] parts = JavaText.constant(name).split("\\.", -1);
        StringBuilder text = new StringBuilder("new Layout(Format.%s, Encoding.%s, %s)"
                .formatted(parts[0], parts[1], items.getOrDefault("first", "0")));
        items.forEach((left, right) -> {
            if (Character.isDigit(left.charAt(0))) {
                text.append(".fix(%s, %s)".formatted(bits(left), right));
            } else if (!left.equals("first")) {
                text.append(".place(%s, %s)".formatted(JavaText.constant(left), bits(right)));
            }
        });
        return text.toString();
    }

    /** {@code 7:0}, {@code 14,60:59} with the upper part first, or {@code !55,39:32} with the upper part inverted. */
    private static String bits(String text) {
        String[] parts = text.replace("!", "").split(",", -1);
        String upper = parts.length == 1 ? "0, 0" : range(parts[0]);
        return "new BitField(%s, %s, %b)".formatted(range(parts[parts.length - 1]), upper, text.startsWith("!"));
    }

    private static String range(String text) {
        String[] ends = text.split(":", -1);
        int low = Integer.parseInt(ends[ends.length - 1]);
        return low + ", " + (Integer.parseInt(ends[0]) - low + 1);
    }
}
