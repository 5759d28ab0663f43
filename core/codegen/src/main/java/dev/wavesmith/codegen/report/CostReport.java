package dev.wavesmith.codegen.report;

import java.util.List;
import java.util.Set;

/**
 * What a back end has to say about the code of one input: a table with a row for each function, and more on each.
 *
 * @param columns the table's headings; the first and the last column hold words, and the others numbers
 * @param json the same for programs, as {@code docs/report.md} specifies it
 */
public record CostReport(String title, List<String> columns, Banks banks, List<Section> functions, Json json) {
    /** What the target calls the registers that hold a value for each lane, and those that hold one for all. */
    public record Banks(String vector, String scalar) {}

    /**
     * One function.
     *
     * @param cells its row of the table, its name first
     * @param spilled the lines whose values spill
     * @param divergent the lines with branches that diverge
     */
    public record Section(
            Place place,
            List<String> cells,
            List<Finding> findings,
            int vectorBudget,
            List<Row> listing,
            Set<Place> spilled,
            Set<Place> divergent) {
        public String name() {
            return cells.getFirst();
        }
    }

    /** A sentence, and the places that it is about. */
    public record Finding(String text, List<Detail> details) {}

    public record Detail(Place place, String text) {}

    /** One instruction, with the registers that are live before it. The label is empty unless it starts a block. */
    public record Row(String label, String text, Place place, int liveVectors, int liveScalars, boolean isSpill) {}
}
