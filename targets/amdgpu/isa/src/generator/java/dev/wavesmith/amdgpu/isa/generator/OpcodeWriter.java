package dev.wavesmith.amdgpu.isa.generator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes {@code GpuOpcode} and {@code OpcodeData}. Rows share their operands, traits and forms, so each distinct one is
 * written once, and a row is a few indices in a string constant, which costs nothing to load. {@code OpcodeTable} reads
 * what this writes.
 */
final class OpcodeWriter {
    private static final Pattern OPERAND = Pattern.compile("(\\w+):(\\w+):(\\w+?)(?:x(\\d+|\\*))?([~?=]*)");
    private static final Map<String, String> CLASSES = Map.of(
            "v",
            "VGPR",
            "a",
            "AGPR",
            "s",
            "SGPR",
            "scalar",
            "SCALAR",
            "inline",
            "SCALAR_INLINE",
            "any",
            "ANY",
            "vi",
            "VGPR_INLINE",
            "imm",
            "IMMEDIATE",
            "label",
            "LABEL");
    private static final Set<String> FORM_PROPERTIES = Set.of("no-e64", "sdwa", "dpp", "op-sel");

    private final List<OpcodeRow> rows;
    private final List<String> generations;
    private final LayoutTable layouts;
    private final Map<String, Integer> rowNumbers = new HashMap<>();
    private final List<String> operands = new ArrayList<>();
    private final List<String> traits = new ArrayList<>();
    private final List<String> forms = new ArrayList<>();
    private final StringBuilder signatures = new StringBuilder();
    private final Map<String, Integer> signatureOffsets = new HashMap<>();
    private final StringBuilder spellings = new StringBuilder(" ");

    OpcodeWriter(List<OpcodeRow> rows, LayoutTable layouts) {
        this.rows = rows;
        this.generations = layouts.generations().names();
        this.layouts = layouts;
        for (OpcodeRow row : rows) {
            if (rowNumbers.put(row.name(), rowNumbers.size()) != null) {
                throw new IllegalArgumentException(row.name() + " has two rows");
            }
        }
    }

    String enumSource() {
        String names = rows.stream().map(row -> JavaText.constant(row.name())).collect(Collectors.joining(",\n    "));
        return JavaText.HEADER + """
                package dev.wavesmith.amdgpu.isa;

                /** Every operation in the instruction table. {@link Operation} has the methods. */
                @SuppressWarnings("ImmutableEnumChecker") // The row is read when it is first needed, and never changes.
                public enum GpuOpcode implements Operation {
                    %s;

                    private OpcodeTable.@org.jspecify.annotations.Nullable Row row;

                    OpcodeTable.Row row() {
                        OpcodeTable.Row known = row;
                        return known != null ? known : readRow();
                    }

                    private OpcodeTable.Row readRow() {
                        OpcodeTable.Row read = OpcodeTable.row(this);
                        row = read;
                        return read;
                    }
                }
                """.formatted(names);
    }

    String dataSource() {
        StringBuilder facts = new StringBuilder();
        for (OpcodeRow row : rows) {
            facts.append(index(traits, traits(row))).append(signature(row)).append(twin(row));
        }
        StringBuilder columns = new StringBuilder();
        for (String generation : generations) {
            columns.append("            case %s -> %s;\n"
                    .formatted(JavaText.constant(generation), JavaText.stringLiteral(column(generation))));
        }
        return JavaText.HEADER
                + """
                package dev.wavesmith.amdgpu.isa;

                @SuppressWarnings("all")
                final class OpcodeData {
                %s%s%s
                    static final String FACTS = %s;
                    static final String SIGNATURES = %s;
                    static final String SPELLINGS = "%s";
                    static final String INTRINSICS = "%s";

                    private OpcodeData() {}

                    static String column(Generation generation) {
                        return switch (generation) {
                %s        };
                    }
                }
                """.formatted(
                                JavaText.array("OperandSpec", "OPERANDS", operands),
                                JavaText.array("OpcodeTable.Traits", "TRAITS", traits),
                                JavaText.array("OpcodeTable.Form", "FORMS", forms),
                                JavaText.stringLiteral(facts),
                                JavaText.stringLiteral(signatures),
                                spellings,
                                intrinsics(),
                                columns);
    }

    /** For each intrinsic: a semicolon, its name, an equals sign, and the numbers of its rows with commas between. */
    private String intrinsics() {
        Map<String, StringJoiner> byName = new TreeMap<>();
        for (OpcodeRow row : rows) {
            for (String name : row.intrinsics()) {
                byName.computeIfAbsent(name, _ -> new StringJoiner(",", ";" + name + "=", ""))
                        .add(String.valueOf(rowNumbers.get(row.name())));
            }
        }
        return byName.values().stream().map(StringJoiner::toString).collect(Collectors.joining("", "", ";"));
    }

    private static char index(List<String> pool, String entry) {
        if (!pool.contains(entry)) {
            pool.add(entry);
        }
        return (char) pool.indexOf(entry);
    }

    private static String traits(OpcodeRow row) {
        String flags = row.properties().stream()
                .filter(word -> !word.contains("=") && !word.contains(":") && !FORM_PROPERTIES.contains(word))
                .sorted()
                .map(word -> " | Flag." + JavaText.constant(word) + ".bit()")
                .collect(Collectors.joining());
        return "new OpcodeTable.Traits(Unit.%s, LatencyClass.%s, 0L%s)"
                .formatted(
                        JavaText.constant(row.value("unit").orElseThrow()),
                        JavaText.constant(row.value("latency").orElseThrow()),
                        flags);
    }

    /** One more than the number of the row with swapped sources, or 0. */
    private char twin(OpcodeRow row) {
        String name = row.value("swapped").orElse(row.has("commutable") ? row.name() : "");
        if (!name.isEmpty() && !rowNumbers.containsKey(name)) {
            throw new IllegalArgumentException(row.name() + " swaps with " + name + ", which has no row");
        }
        return (char) (rowNumbers.getOrDefault(name, -1) + 1);
    }

    /** Where the row's operand count, and then its operands, are in the signatures. */
    private char signature(OpcodeRow row) {
        StringBuilder signature =
                new StringBuilder().append((char) row.operands().size());
        for (String operand : row.operands()) {
            signature.append(index(operands, operand(operand, row)));
        }
        if (signatureOffsets.putIfAbsent(signature.toString(), signatures.length()) == null) {
            signatures.append(signature);
        }
        return (char) signatureOffsets.get(signature.toString()).intValue();
    }

    private static String operand(String text, OpcodeRow row) {
        Matcher parts = OPERAND.matcher(text);
        if (!parts.matches() || !CLASSES.containsKey(parts.group(2))) {
            throw new IllegalArgumentException(row.name() + " has a malformed operand: " + text);
        }
        String type = parts.group(3);
        String dwords = parts.group(4) != null ? parts.group(4) : type.endsWith("64") ? "2" : "1";
        String marks = parts.group(5);
        return "new OperandSpec(Slot.%s, OperandClass.%s, ValueType.%s, %s, %b, %b, %b)"
                .formatted(
                        JavaText.constant(parts.group(1)),
                        CLASSES.get(parts.group(2)),
                        type.equals("mask") ? "LANE_MASK" : JavaText.constant(type),
                        type.equals("mask") || dwords.equals("*") ? "OperandSpec.VARIABLE" : dwords,
                        marks.contains("?"),
                        marks.contains("="),
                        marks.contains("~"));
    }

    /** For each row: one more than the index of its form (or 0), its number, and where its spelling is (or 0). */
    private CharSequence column(String generation) {
        StringBuilder column = new StringBuilder();
        for (OpcodeRow general : rows) {
            OpcodeRow row = general.on(generation, layouts.generations());
            OpcodeRow.Cell cell = row.cells().get(generation);
            if (cell == null) {
                column.append("\0\0\0");
            } else {
                column.append((char) (index(forms, form(row, cell.format(), generation)) + 1))
                        .append((char) cell.number())
                        .append((char) row.value("spelling")
                                .map(this::spelling)
                                .orElse(0)
                                .intValue());
            }
        }
        return column;
    }

    private int spelling(String name) {
        if (spellings.indexOf(" " + name + " ") < 0) {
            spellings.append(name).append(' ');
        }
        return spellings.indexOf(" " + name + " ") + 1;
    }

    private String form(OpcodeRow row, String format, String generation) {
        List<String> encodings = new ArrayList<>(layouts.encodings(format, generation));
        encodings.removeIf(encoding -> (encoding.contains("e64") && row.has("no-e64"))
                || (encoding.contains("sdwa") && !row.has("sdwa"))
                || (encoding.contains("dpp") && !row.has("dpp")));
        String dual = layouts.encodings("vopd_x", generation).isEmpty()
                ? "-1"
                : row.value("dual").orElse("-1");
        if (!dual.equals("-1")) {
            encodings.add("dual");
        }
        return "new OpcodeTable.Form(Format.%s, %s, %s, %b, %s, %s)"
                .formatted(
                        JavaText.constant(format),
                        encodings.stream()
                                .map(encoding -> "Encoding." + JavaText.constant(encoding) + ".bit()")
                                .collect(Collectors.joining(" | ")),
                        dual,
                        row.has("op-sel"),
                        row.value("passes").orElse("0"),
                        row.value("needs")
                                .map(name -> "Feature." + JavaText.constant(name))
                                .orElse("null"));
    }
}
