package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.AttributeValue;
import dev.wavesmith.binary.dwarf.DebugEntry;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Where a symbol is, over the code of its scope.
 *
 * @param attribute the value that says so: an expression, a list, or a member's offset
 */
record Whereabouts(Element symbol, AttributeValue attribute, List<Location> locations) {
    private static final int[] ATTRIBUTES = {Dwarf.DW_AT_location, Dwarf.DW_AT_data_member_location};
    private static final double PERCENT = 100;

    /** One, or none for a symbol without a location or with discarded code. */
    static List<Whereabouts> of(Element symbol) {
        DebugEntry entry = symbol.entry();
        for (int name : ATTRIBUTES) {
            AttributeValue attribute = symbol.value(name);
            if (entry != null && attribute != null && !symbol.isDiscarded()) {
                return List.of(new Whereabouts(symbol, attribute, entry.locations(name)));
            }
        }
        return List.of();
    }

    /** The ranges of its locations; empty if one location holds everywhere. */
    List<AddressRange> ranges() {
        List<AddressRange> ranges = new ArrayList<>();
        for (Location location : locations) {
            if (location.range() == null) {
                return List.of();
            }
            ranges.add(location.range());
        }
        return ranges;
    }

    /** The bytes of code at which it has a location, as a percentage of those in its scope. */
    double coverage() {
        long whole = bytes(scopeRanges());
        return ranges().isEmpty() ? PERCENT : whole == 0 ? 0 : PERCENT * bytes(ranges()) / whole;
    }

    String coverageText() {
        return String.format(Locale.ROOT, "%.2f%%", coverage());
    }

    /** The parts of its scope in which it has no location. */
    List<AddressRange> gaps() {
        List<AddressRange> covered = new ArrayList<>(ranges());
        covered.sort(Comparator.comparingLong(AddressRange::start));
        List<AddressRange> gaps = new ArrayList<>();
        for (AddressRange scope : covered.isEmpty() ? List.<AddressRange>of() : scopeRanges()) {
            long reached = scope.start();
            for (AddressRange range : covered) {
                if (range.start() > reached && reached < scope.end()) {
                    gaps.add(new AddressRange(reached, Math.min(range.start(), scope.end())));
                }
                reached = Math.max(reached, range.end());
            }
            if (reached < scope.end()) {
                gaps.add(new AddressRange(reached, scope.end()));
            }
        }
        return gaps;
    }

    private List<AddressRange> scopeRanges() {
        return symbol.parent() == null ? List.of() : symbol.parent().ranges();
    }

    private static long bytes(List<AddressRange> ranges) {
        return ranges.stream().mapToLong(AddressRange::size).sum();
    }
}
