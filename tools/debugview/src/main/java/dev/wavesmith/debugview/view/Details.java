package dev.wavesmith.debugview.view;

import static dev.wavesmith.debugview.view.ElementText.hex;
import static dev.wavesmith.debugview.view.ElementText.quoted;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.AttributeValue;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.LineTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The lines that attributes add below the elements of one compile unit. */
final class Details {
    private record Place(@Nullable AddressRange range, long offset, String text) {}

    private final ViewOptions options;
    private final CodeLines code;
    private final LineTable table;
    private final ElementText text;
    private final ExpressionText expressions;
    private final NavigableMap<Long, Integer> linesByAddress = new TreeMap<>();

    Details(ViewOptions options, CodeLines code, LineTable table, ElementText text) {
        this.options = options;
        this.code = code;
        this.table = table;
        this.text = text;
        this.expressions = new ExpressionText(code.machine(), options.has(ViewAttribute.REGISTER));
        table.rows().stream()
                .filter(row -> !row.marks().contains(LineTable.Mark.END_SEQUENCE))
                .forEach(row -> linesByAddress.putIfAbsent(row.address(), row.line()));
    }

    void write(Element element, Page page) {
        if (element.kind() == Kind.COMPILE_UNIT) {
            writeUnit(element, page);
        }
        if (options.has(ViewAttribute.ENCODED) && element.kind() != Kind.TEMPLATE_PACK && element.isTemplate()) {
            page.detail(element, element.offset(), 1, "{Encoded} " + text.templateArguments(element));
        }
        if (options.has(ViewAttribute.RANGE)) {
            element.ranges().forEach(range -> page.detail(element, element.offset(), 1, "{Range}" + interval(range)));
        }
        if (options.has(ViewAttribute.LINKAGE) && !element.linkageName().isEmpty()) {
            String section =
                    element.kind().isFunction() ? " 0x" + Integer.toHexString(code.sectionIndex(element)) + " " : "";
            page.detail(element, element.offset(), 1, "{Linkage} " + section + quoted(element.linkageName()));
        }
        Element reference = element.reference();
        if (options.has(ViewAttribute.REFERENCE) && reference != null) {
            String line = reference.line() == 0 ? "" : "@" + reference.line();
            page.detail(element, element.offset(), 1, "{Reference} " + text.offset(reference) + line);
        }
        if (options.showsLocations()) {
            Whereabouts.of(element).forEach(whereabouts -> writeLocations(whereabouts, page));
        }
    }

    private void writeUnit(Element unit, Page page) {
        if (options.has(ViewAttribute.PRODUCER)) {
            page.detail(unit, unit.offset(), 1, "{Producer} " + quoted(unit.string(Dwarf.DW_AT_producer)));
        }
        if (options.has(ViewAttribute.LANGUAGE)) {
            page.detail(
                    unit,
                    unit.offset(),
                    1,
                    "{Language} " + quoted(Languages.name(unit.constant(Dwarf.DW_AT_language, 0))));
        }
        Set<String> directories = new TreeSet<>();
        Set<String> files = new TreeSet<>();
        for (String path : table.files().stream()
                .filter(path -> !path.isEmpty())
                .map(CodeLines::forwardSlashes)
                .toList()) {
            directories.add(path.substring(0, Math.max(path.lastIndexOf('/'), 0)));
            files.add(path.substring(path.lastIndexOf('/') + 1));
        }
        if (options.has(ViewAttribute.DIRECTORIES)) {
            directories.forEach(directory -> page.note(unit, "{Directory} " + quoted(directory)));
        }
        if (options.has(ViewAttribute.FILES)) {
            files.forEach(file -> page.note(unit, "{File} " + quoted(file)));
        }
        if (options.has(ViewAttribute.PUBLICS)) {
            unit.all().stream()
                    .filter(function -> function.kind() == Kind.FUNCTION
                            && !function.ranges().isEmpty())
                    .sorted(Order.of(ViewOptions.SortKey.OFFSET))
                    .forEach(function -> page.note(
                            unit,
                            "{Public} " + quoted(function.name())
                                    + addresses(function.ranges().getFirst())));
        }
    }

    private void writeLocations(Whereabouts whereabouts, Page page) {
        Element symbol = whereabouts.symbol();
        if (options.has(ViewAttribute.COVERAGE)) {
            page.detail(symbol, symbol.offset(), 1, "{Coverage} " + whereabouts.coverageText());
        }
        for (Place place : places(whereabouts)) {
            page.detail(
                    symbol, place.offset(), 1, "{Location}" + (place.range() == null ? "" : interval(place.range())));
            page.detail(symbol, place.offset(), 2, "{Entry} " + place.text());
        }
    }

    private List<Place> places(Whereabouts whereabouts) {
        AttributeValue attribute = whereabouts.attribute();
        if (whereabouts.locations().isEmpty() && attribute.isConstant()) {
            return List.of(new Place(null, attribute.offset(), "offset " + attribute.number()));
        }
        List<Place> places = new ArrayList<>();
        whereabouts
                .locations()
                .forEach(location -> places.add(
                        new Place(location.range(), attribute.offset(), expressions.of(location.expression()))));
        if (options.has(ViewAttribute.GAPS)) {
            whereabouts.gaps().forEach(gap -> places.add(new Place(gap, 0, "missing")));
            places.sort(Comparator.comparingLong(
                    place -> place.range() == null ? 0 : place.range().start()));
        }
        return places;
    }

    /** The lines of a range's first and last instruction, and its addresses. */
    String interval(AddressRange range) {
        return " Lines " + lineAt(range.start()) + ":" + lineAt(range.end() - 1) + addresses(range);
    }

    private String lineAt(long address) {
        Map.Entry<Long, Integer> row = linesByAddress.floorEntry(address);
        return row == null ? "?" : Integer.toUnsignedString(row.getValue());
    }

    private String addresses(AddressRange range) {
        return options.has(ViewAttribute.OFFSET)
                ? " [" + hex(code.plain(range.start())) + ":" + hex(code.plain(range.end())) + "]"
                : "";
    }
}
