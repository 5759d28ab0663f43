package dev.wavesmith.codegen.report;

import java.util.ArrayList;
import java.util.List;

/** A table with a row for each function, and then what there is to say about each. */
public final class TextReport {
    private TextReport() {}

    public static String write(CostReport module) {
        StringBuilder out = new StringBuilder(printable(module.title())).append("\n\n");
        List<List<String>> rows = new ArrayList<>(List.of(module.columns()));
        for (CostReport.Section function : module.functions()) {
            rows.add(function.cells().stream().map(TextReport::printable).toList());
        }
        writeTable(rows, out);
        for (CostReport.Section function : module.functions()) {
            List<CostReport.Finding> findings = function.findings();
            out.append(findings.isEmpty() ? "" : "\n" + printable(function.name()) + "\n");
            for (CostReport.Finding finding : findings) {
                out.append("  ").append(finding.text()).append('\n');
                for (CostReport.Detail detail : finding.details()) {
                    out.append("    ")
                            .append(printable(detail.place() + ": " + detail.text()))
                            .append('\n');
                }
            }
        }
        return out.toString();
    }

    private static void writeTable(List<List<String>> rows, StringBuilder out) {
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                boolean isWords = column == 0 || column == widths.length - 1;
                line.append(isWords ? row.get(column) + padding : padding + row.get(column))
                        .append("  ");
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }

    /** Names come from the input, and must not steer a terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }
}
