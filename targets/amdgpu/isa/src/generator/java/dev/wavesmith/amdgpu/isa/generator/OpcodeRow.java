package dev.wavesmith.amdgpu.isa.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One opcode, as its table has it.
 *
 * @param cells by generation; a generation that lacks the opcode has none
 * @param properties those of the whole file, then the row's own
 * @param intrinsics the names of what the IR calls the operation
 */
record OpcodeRow(
        String name, Map<String, Cell> cells, List<String> operands, List<String> properties, List<String> intrinsics) {
    record Cell(String format, int number) {}

    static List<OpcodeRow> readAll(Path tables) throws IOException {
        List<OpcodeRow> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(tables)) {
            for (Path file : files.sorted().toList()) {
                if (!file.endsWith(LayoutTable.FILE_NAME)) {
                    read(file, rows);
                }
            }
        }
        return rows;
    }

    private static void read(Path file, List<OpcodeRow> rows) throws IOException {
        String format = file.getFileName().toString().replace(".txt", "");
        List<String> shared = List.of();
        List<String> header = List.of();
        for (String line : Files.readAllLines(file)) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] columns = line.split("\\|", -1);
            List<String> head = JavaText.words(columns[0]);
            if (head.getFirst().equals("every")) {
                shared = head.subList(1, head.size());
            } else if (head.getFirst().equals("name")) {
                header = head;
            } else if (columns.length < 3 || columns.length > 4 || head.size() != header.size()) {
                throw new IllegalArgumentException(file + ": this row does not match the header: " + line);
            } else {
                List<String> properties = new ArrayList<>(shared);
                properties.addAll(JavaText.words(columns[2]));
                List<String> intrinsics = columns.length > 3 ? JavaText.words(columns[3]) : List.of();
                rows.add(new OpcodeRow(
                        head.getFirst(),
                        cells(head, header, format),
                        JavaText.words(columns[1]),
                        properties,
                        intrinsics));
            }
        }
    }

    private static Map<String, Cell> cells(List<String> head, List<String> header, String fileFormat) {
        Map<String, Cell> cells = new LinkedHashMap<>();
        for (int i = 1; i < head.size(); i++) {
            String text = head.get(i);
            int slash = text.indexOf('/');
            if (!text.equals("-")) {
                String format = slash < 0 ? fileFormat : text.substring(0, slash);
                cells.put(header.get(i), new Cell(format, Integer.parseInt(text.substring(slash + 1))));
            }
        }
        return cells;
    }

    /** The row as one generation sees it: with the properties that name it, such as {@code gfx9,gfx10:sdwa}. */
    OpcodeRow on(String generation, Generations generations) {
        List<String> applying = new ArrayList<>();
        for (String property : properties) {
            int colon = property.indexOf(':');
            if (colon < 0 || generations.expand(property.substring(0, colon)).contains(generation)) {
                applying.add(property.substring(colon + 1));
            }
        }
        return new OpcodeRow(name, cells, operands, applying, intrinsics);
    }

    boolean has(String property) {
        return properties.contains(property);
    }

    /** The value of the last {@code key=value}. */
    Optional<String> value(String key) {
        return properties.reversed().stream()
                .filter(property -> property.startsWith(key + "="))
                .map(property -> property.substring(key.length() + 1))
                .findFirst();
    }
}
