package dev.wavesmith.amdgpu.isa.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The bit layouts of {@code layouts.txt}, with the parts that they share filled in. */
final class LayoutTable {
    static final String FILE_NAME = "layouts.txt";

    /** By generation, then by {@code format.encoding} or {@code @part}: the items, as {@code left=right}. */
    private final Map<String, Map<String, Map<String, String>>> layouts = new LinkedHashMap<>();

    private final Generations generations;

    private LayoutTable(Generations generations) {
        this.generations = generations;
    }

    /** The first line lists the generations. */
    static LayoutTable read(Path file) throws IOException {
        List<List<String>> lines = Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(JavaText::words)
                .toList();
        LayoutTable table = new LayoutTable(
                new Generations(lines.getFirst().subList(1, lines.getFirst().size())));
        for (List<String> words : lines.subList(1, lines.size())) {
            for (String generation : table.generations.expand(words.get(1))) {
                table.add(generation, words.getFirst(), words.subList(2, words.size()));
            }
        }
        return table;
    }

    Generations generations() {
        return generations;
    }

    private void add(String generation, String name, List<String> items) {
        Map<String, Map<String, String>> named = of(generation);
        Map<String, String> layout = named.computeIfAbsent(name, _ -> new LinkedHashMap<>());
        for (String item : items) {
            int equals = item.indexOf('=');
            if (equals > 0) {
                layout.put(item.substring(0, equals), item.substring(equals + 1));
            } else if (named.containsKey(item)) {
                layout.putAll(named.get(item));
            } else {
                throw new IllegalArgumentException(name + " uses " + item + ", which " + generation + " lacks");
            }
        }
    }

    Map<String, Map<String, String>> of(String generation) {
        return layouts.computeIfAbsent(generation, _ -> new LinkedHashMap<>());
    }

    /** The encodings that a format has in a generation. */
    List<String> encodings(String format, String generation) {
        return of(generation).keySet().stream()
                .filter(name -> name.startsWith(format + "."))
                .map(name -> name.substring(format.length() + 1))
                .toList();
    }
}
