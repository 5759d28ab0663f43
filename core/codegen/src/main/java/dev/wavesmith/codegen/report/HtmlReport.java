package dev.wavesmith.codegen.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.codegen.report.CostReport.Row;
import dev.wavesmith.codegen.report.CostReport.Section;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * One page with its style and script inside. For each function it has the findings, a plot of register pressure, and the
 * source beside the instructions. Elements that belong to one source line share a {@code data-line} number.
 */
public final class HtmlReport {
    /** How many lines of source are shown around those that have code. */
    private static final int CONTEXT_LINES = 3;

    private final StringBuilder out = new StringBuilder();
    private final CostReport.Banks banks;
    private final Function<String, Optional<String>> sources;
    private final Map<String, List<String>> sourceLines = new HashMap<>();
    private final Map<Place, Integer> lineNumbers = new HashMap<>();

    private HtmlReport(CostReport.Banks banks, Function<String, Optional<String>> sources) {
        this.banks = banks;
        this.sources = sources;
    }

    public static String write(CostReport module, Function<String, Optional<String>> sources) {
        HtmlReport page = new HtmlReport(module.banks(), sources);
        page.writePage(module);
        return page.out.toString();
    }

    private void writePage(CostReport module) {
        out.append("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
        out.append("<meta name=\"viewport\" content=\"width=device-width\">\n");
        element("title", "", module.title());
        out.append("<style>\n").append(resource("report.css")).append("</style>\n");
        element("h1", "", module.title());
        writeTable(module.columns(), module.functions());
        for (int i = 0; i < module.functions().size(); i++) {
            writeFunction(module.functions().get(i), i);
        }
        out.append("<script>\n").append(resource("report.js")).append("</script>\n</html>\n");
    }

    private void writeTable(List<String> columns, List<Section> functions) {
        out.append("<table>\n<tr>");
        columns.forEach(column -> element("th", "", column));
        for (int i = 0; i < functions.size(); i++) {
            List<String> cells = functions.get(i).cells();
            out.append("<tr><td>");
            element("a", " href=\"#function" + i + '"', cells.getFirst());
            cells.stream().skip(1).forEach(cell -> element("td", "", cell));
        }
        out.append("</table>\n");
    }

    private void writeFunction(Section function, int number) {
        out.append("<section id=\"function").append(number).append("\">\n");
        element("h2", "", function.name());
        for (CostReport.Finding finding : function.findings()) {
            element("p", "", finding.text());
            out.append("<ul>");
            for (CostReport.Detail detail : finding.details()) {
                element("li", lineOf(detail.place()), detail.place() + ": " + detail.text());
            }
            out.append("</ul>\n");
        }
        writePlot(function);
        out.append("<div class=\"panes\">\n<div class=\"pane source\">\n");
        writeSource(function);
        out.append("</div>\n<div class=\"pane code\">\n");
        for (Row row : function.listing()) {
            if (!row.label().isEmpty()) {
                element("h3", "", row.label() + ":");
            }
            element("div", rowAttributes(row.liveVectors(), row.place(), row.isSpill() ? "spill" : ""), row.text());
        }
        out.append("</div>\n</div>\n</section>\n");
    }

    /** The plot's units are instructions across and registers up, and the style sheet stretches it. */
    private void writePlot(Section function) {
        List<Row> rows = function.listing();
        int vectors = rows.stream().mapToInt(Row::liveVectors).max().orElse(0);
        int scalars = rows.stream().mapToInt(Row::liveScalars).max().orElse(0);
        int height = Math.max(vectors, scalars) + 1;
        out.append("<figure>\n<svg role=\"img\" aria-label=\"Live registers at each instruction\"");
        out.append(" preserveAspectRatio=\"none\" viewBox=\"0 ").append(-height).append(' ');
        out.append(Math.max(rows.size(), 1)).append(' ').append(height).append("\">\n");
        writeSteps("vectors", rows, Row::liveVectors);
        writeSteps("scalars", rows, Row::liveScalars);
        writeSteps("spills", rows, row -> row.isSpill() ? Math.ceilDiv(height, 10) : 0);
        out.append("</svg>\n<figcaption>Live registers, from the first instruction to the last: ");
        element(
                "b",
                " class=\"vectors\"",
                banks.vector() + " (at most " + vectors + ", of " + function.vectorBudget() + " allowed)");
        element("b", " class=\"scalars\"", banks.scalar() + " (at most " + scalars + ")");
        if (rows.stream().anyMatch(Row::isSpill)) {
            element("b", " class=\"spills\"", "spill stores and reloads");
        }
        out.append("</figcaption>\n</figure>\n");
    }

    private void writeSteps(String kind, List<Row> rows, ToIntFunction<Row> value) {
        out.append("<path class=\"").append(kind).append("\" d=\"M0 0");
        int level = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (value.applyAsInt(rows.get(i)) != level) {
                level = value.applyAsInt(rows.get(i));
                out.append('H').append(i).append('V').append(-level);
            }
        }
        out.append('H').append(rows.size()).append("V0\"/>\n");
    }

    private void writeSource(Section function) {
        Map<String, SortedMap<Integer, Place>> byFile = new TreeMap<>();
        for (Row row : function.listing()) {
            addLines(row.place(), byFile);
        }
        addLines(function.place(), byFile);
        Set<Place> spilled = function.spilled();
        Set<Place> divergent = function.divergent();
        byFile.forEach((file, places) -> {
            List<String> text = linesOf(file);
            element("h3", "", file + (text.isEmpty() ? " (not found)" : ""));
            for (Place place : places.values()) {
                if (place.line() > places.firstKey() && !places.containsKey(place.line() - 1)) {
                    out.append("<hr>\n");
                }
                String kind =
                        (spilled.contains(place) ? "spill " : "") + (divergent.contains(place) ? "divergent" : "");
                String line = place.line() <= text.size() ? text.get(place.line() - 1) : "";
                element("div", rowAttributes(place.line(), place, kind.strip()), line);
            }
        });
    }

    private void addLines(Place place, Map<String, SortedMap<Integer, Place>> byFile) {
        if (!place.isKnown()) {
            return;
        }
        SortedMap<Integer, Place> lines = byFile.computeIfAbsent(place.file(), _ -> new TreeMap<>());
        lines.put(place.line(), place);
        long last = Math.min(
                (long) place.line() + CONTEXT_LINES, linesOf(place.file()).size());
        for (int line = Math.max(place.line() - CONTEXT_LINES, 1); line <= last; line++) {
            lines.put(line, new Place(place.file(), line));
        }
    }

    private List<String> linesOf(String file) {
        return sourceLines.computeIfAbsent(
                file, _ -> sources.apply(file).orElse("").lines().toList());
    }

    private String rowAttributes(int margin, Place place, String kind) {
        return " data-margin=\"" + margin + '"' + lineOf(place) + (kind.isEmpty() ? "" : " class=\"" + kind + '"');
    }

    private String lineOf(Place place) {
        return place.isKnown()
                ? " data-line=\"" + lineNumbers.computeIfAbsent(place, _ -> lineNumbers.size()) + '"'
                : "";
    }

    /** All text from the input reaches the page through here, and none of it stands in an attribute. */
    private void element(String tag, String attributes, String text) {
        out.append('<').append(tag).append(attributes).append('>');
        out.append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        out.append("</").append(tag).append(">\n");
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
