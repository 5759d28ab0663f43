package dev.wavesmith.debugview.view;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a view shows, and how.
 *
 * @param maxLevel the deepest level that is shown
 */
public record ViewOptions(
        Set<Part> parts,
        Set<ViewAttribute> attributes,
        Set<Warning> warnings,
        Set<Report> reports,
        ViewSelection selection,
        SortKey sortKey,
        int maxLevel) {
    /** The values of {@code --print}. */
    public enum Part {
        INSTRUCTIONS,
        LINES,
        SCOPES,
        SYMBOLS,
        TYPES,
        SIZES,
        SUMMARY,
        WARNINGS
    }

    public enum Warning {
        COVERAGES,
        LINES,
        LOCATIONS,
        RANGES
    }

    /** How selected or differing elements are shown: alone, or with their parents, their children or both. */
    public enum Report {
        LIST,
        PARENTS,
        CHILDREN,
        VIEW
    }

    public enum SortKey {
        NONE,
        ID,
        KIND,
        LINE,
        NAME,
        OFFSET
    }

    /** Every part, attribute and warning of every element. */
    public static ViewOptions everything() {
        return new ViewOptions(
                EnumSet.allOf(Part.class),
                EnumSet.allOf(ViewAttribute.class),
                EnumSet.allOf(Warning.class),
                Set.of(),
                new ViewSelection(List.of(), Set.of(), Map.of(), List.of()),
                SortKey.LINE,
                Integer.MAX_VALUE);
    }

    boolean has(Part part) {
        return parts.contains(part);
    }

    boolean has(ViewAttribute attribute) {
        return attributes.contains(attribute);
    }

    boolean has(Report report) {
        return reports.contains(report);
    }

    boolean readsSymbols() {
        return has(Part.SYMBOLS) || has(Part.WARNINGS);
    }

    boolean showsLocations() {
        return has(ViewAttribute.LOCATION)
                || has(ViewAttribute.COVERAGE)
                || has(ViewAttribute.GAPS)
                || has(ViewAttribute.REGISTER);
    }

    boolean namesSources() {
        return has(ViewAttribute.FILENAME) || has(ViewAttribute.PATHNAME);
    }

    /** A path, or only its last name. */
    String pathText(String path) {
        return has(ViewAttribute.PATHNAME) ? path : path.substring(path.lastIndexOf('/') + 1);
    }
}
