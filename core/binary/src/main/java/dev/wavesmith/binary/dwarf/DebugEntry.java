package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A debugging information entry: a tag, attributes and children. */
public final class DebugEntry {
    private final CompileUnit unit;
    private final int offset;
    private final Abbreviation abbreviation;
    private final AttributeValue[] values;
    private final List<DebugEntry> children = new ArrayList<>();
    private int childrenEnd;

    DebugEntry(CompileUnit unit, int offset, Abbreviation abbreviation, ByteReader in) {
        this.unit = unit;
        this.offset = offset;
        this.abbreviation = abbreviation;
        values = new AttributeValue[abbreviation.attributes().size()];
        for (int i = 0; i < values.length; i++) {
            Abbreviation.Attribute attribute = abbreviation.attributes().get(i);
            values[i] = AttributeValue.read(in, attribute.form(), attribute.implicitConstant(), unit.format());
        }
        childrenEnd = offset;
    }

    void add(DebugEntry child) {
        children.add(child);
    }

    void endChildrenAt(int end) {
        childrenEnd = end;
    }

    public CompileUnit unit() {
        return unit;
    }

    /** In {@code .debug_info}. */
    public int offset() {
        return offset;
    }

    /** The bytes from this entry to the mark that ends its children; 0 if it can have none. */
    public int extent() {
        return childrenEnd - offset;
    }

    public int tag() {
        return abbreviation.tag();
    }

    public List<DebugEntry> children() {
        return Collections.unmodifiableList(children);
    }

    public @Nullable AttributeValue value(int attribute) {
        for (int i = 0; i < values.length; i++) {
            if (abbreviation.attributes().get(i).name() == attribute) {
                return values[i];
            }
        }
        return null;
    }

    public boolean has(int attribute) {
        return value(attribute) != null;
    }

    public boolean flag(int attribute) {
        AttributeValue value = value(attribute);
        return value != null && value.number() != 0;
    }

    /** The attribute's value if it is a constant, else {@code otherwise}. */
    public long constant(int attribute, long otherwise) {
        AttributeValue value = value(attribute);
        return value != null && value.isConstant() ? value.number() : otherwise;
    }

    /** Empty if the attribute is missing. */
    public String string(int attribute) {
        AttributeValue value = value(attribute);
        return value == null ? "" : unit.string(value);
    }

    /** Null if the attribute is missing, or refers to something outside the file's compile units. */
    public @Nullable DebugEntry reference(int attribute) {
        AttributeValue value = value(attribute);
        return value == null ? null : unit.entry(value);
    }

    /** The code that the entry covers. */
    public List<AddressRange> ranges() {
        AttributeValue list = value(Dwarf.DW_AT_ranges);
        if (list != null) {
            return AddressLists.ranges(unit, list);
        }
        AttributeValue low = value(Dwarf.DW_AT_low_pc);
        AttributeValue high = value(Dwarf.DW_AT_high_pc);
        if (low == null || high == null) {
            return List.of();
        }
        long start = unit.address(low);
        return List.of(new AddressRange(start, high.isConstant() ? start + high.number() : unit.address(high)));
    }

    /** The expression or the location list in an attribute; empty if there is neither. */
    public List<Location> locations(int attribute) {
        AttributeValue value = value(attribute);
        // Before DWARF 4 a list's offset had the form of a constant.
        if (value == null
                || (value.isConstant() && (unit.format().version() >= 4 || attribute != Dwarf.DW_AT_location))) {
            return List.of();
        }
        if (value.isBlock()) {
            ByteReader expression = new ByteReader(value.bytes(), "a location expression");
            return List.of(new Location(null, DwarfOperation.readAll(expression, unit.format())));
        }
        return AddressLists.locations(unit, value);
    }
}
