package dev.wavesmith.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The result of one part: rows for the manual, and bars for its plot. */
final class Table {
    private final StringBuilder text = new StringBuilder();
    private final List<Plot.Bar> bars = new ArrayList<>();

    Table(String title, String... columns) {
        text.append("### ").append(title).append("\n\n");
        row((Object[]) columns);
        text.append("|---".repeat(columns.length)).append("|\n");
    }

    /** Adds a row. Fractions are shown to three digits or so. */
    void row(Object... cells) {
        text.append(Arrays.stream(cells).map(Table::show).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    /** Adds a row that sets our time against the peer's, and a bar for it. */
    void race(String work, double ourSeconds, double peerSeconds, Object... further) {
        row(Stream.concat(Stream.of(work, ourSeconds, peerSeconds, peerSeconds / ourSeconds), Stream.of(further))
                .toArray());
        bars.add(new Plot.Bar(work, peerSeconds / ourSeconds));
    }

    private static String show(Object cell) {
        if (!(cell instanceof Double number)) {
            return cell.toString();
        }
        String format = number >= 100 ? "%.0f" : number >= 10 ? "%.1f" : number >= 1 ? "%.2f" : "%.3g";
        return String.format(Locale.ROOT, format, number);
    }

    List<Plot.Bar> bars() {
        return bars;
    }

    String toMarkdown() {
        return text.toString();
    }
}
