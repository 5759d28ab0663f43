package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.DebugEntry;
import dev.wavesmith.debugview.view.ViewOptions.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;

/** What can follow a compile unit's elements: how many there are, how much room they take, and what looks wrong. */
final class Statistics {
    private static final double PERCENT = 100;
    private static final int TITLE_WIDTH = 9;
    private static final int COLUMN_WIDTH = 11;

    private Statistics() {}

    /** A table that counts each list of elements by category. */
    static void writeCounts(List<String> headings, List<Collection<Element>> columns, Page page) {
        String rule = "-".repeat(TITLE_WIDTH + COLUMN_WIDTH * columns.size() - 2);
        page.plain("\n" + rule);
        page.plain(row("Element", headings));
        page.plain(rule);
        for (Category category : Category.values()) {
            page.plain(row(
                    category.title(),
                    columns.stream()
                            .map(column -> column.stream()
                                    .filter(element -> element.category() == category)
                                    .count())
                            .toList()));
        }
        page.plain(rule);
        page.plain(row("Total", columns.stream().map(Collection::size).toList()));
    }

    private static String row(String title, List<?> cells) {
        StringJoiner row = new StringJoiner("  ", "%-9s".formatted(title), "");
        cells.forEach(cell -> row.add("%9s".formatted(cell)));
        return row.toString();
    }

    static void writeSizes(Element unit, ElementText text, int maxLevel, Page page) {
        page.plain("\nScope Sizes:");
        Map<Integer, Integer> byLevel = new TreeMap<>();
        for (Element scope : unit.all()) {
            if (size(scope) > 0 && scope.level() <= maxLevel) {
                page.plain(share(size(scope), unit) + " : " + page.prefix(scope) + text.of(scope));
                byLevel.merge(scope.level(), size(scope), Integer::sum);
            }
        }
        page.plain("\nTotals by lexical level:");
        byLevel.forEach(
                (level, size) -> page.plain(String.format(Locale.ROOT, "[%03d]: %s", level, share(size, unit))));
    }

    private static int size(Element scope) {
        DebugEntry entry = scope.entry();
        return entry == null ? 0 : entry.extent();
    }

    private static String share(int size, Element unit) {
        return String.format(Locale.ROOT, "%10d (%6.2f%%)", size, PERCENT * size / size(unit));
    }

    static void writeWarnings(Element unit, Set<Warning> wanted, Details details, Page page) {
        for (Warning warning : Warning.values()) {
            if (!wanted.contains(warning)) {
                continue;
            }
            switch (warning) {
                case COVERAGES ->
                    writeFindings(
                            "Symbols Invalid Coverages",
                            unit,
                            page,
                            symbol -> Whereabouts.of(symbol).stream()
                                    .filter(whereabouts -> whereabouts.coverage() > PERCENT)
                                    .map(whereabouts -> " {Coverage} " + whereabouts.coverageText())
                                    .toList());
                case LINES ->
                    writeFindings(
                            "Lines Zero References",
                            unit,
                            page,
                            scope -> scope.lines().stream()
                                    .filter(line -> line.kind() == Kind.LINE && line.line() == 0)
                                    .map(line -> " [" + ElementText.hex(line.offset()) + "]")
                                    .toList());
                case LOCATIONS ->
                    writeFindings(
                            "Invalid Location Ranges",
                            unit,
                            page,
                            symbol -> Whereabouts.of(symbol).stream()
                                    .flatMap(whereabouts -> outside(whereabouts.ranges(), unit).stream())
                                    .map(details::interval)
                                    .toList());
                case RANGES ->
                    writeFindings(
                            "Invalid Code Ranges",
                            unit,
                            page,
                            scope -> outside(scope.ranges(), unit).stream()
                                    .map(details::interval)
                                    .toList());
            }
        }
    }

    /** The ranges that end before they start, or that start in no code of the unit. */
    private static List<AddressRange> outside(List<AddressRange> ranges, Element unit) {
        return ranges.stream()
                .filter(range -> range.size() < 0
                        || (range.size() > 0 && unit.ranges().stream().noneMatch(code -> code.contains(range.start()))))
                .toList();
    }

    private static void writeFindings(String title, Element unit, Page page, Function<Element, List<String>> check) {
        List<String> lines = new ArrayList<>();
        for (Element element : unit.all()) {
            List<String> findings = check.apply(element);
            if (!findings.isEmpty()) {
                lines.add("[" + ElementText.hex(element.offset()) + "] {"
                        + element.kind().label() + "} " + ElementText.quoted(element.name())
                        + String.join("", findings));
            }
        }
        page.plain("\n" + title + ":\n" + (lines.isEmpty() ? "None" : String.join("\n", lines)));
    }
}
