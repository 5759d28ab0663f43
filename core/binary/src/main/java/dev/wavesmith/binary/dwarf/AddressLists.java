package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads range lists and location lists, which differ only in the expression after each range. */
final class AddressLists {
    private final CompileUnit unit;
    private final UnitFormat format;
    private final ByteReader in;
    private final boolean hasExpressions;
    private final List<Location> items = new ArrayList<>();
    private long base;

    private AddressLists(CompileUnit unit, ByteReader in, boolean hasExpressions) {
        this.unit = unit;
        this.format = unit.format();
        this.in = in;
        this.hasExpressions = hasExpressions;
        this.base = unit.baseAddress();
    }

    static List<AddressRange> ranges(CompileUnit unit, AttributeValue list) {
        String section = unit.format().isVersion5() ? ".debug_rnglists" : ".debug_ranges";
        List<AddressRange> ranges = new ArrayList<>();
        for (Location item :
                new AddressLists(unit, open(unit, list, section, Dwarf.DW_AT_rnglists_base), false).read()) {
            if (item.range() != null) {
                ranges.add(item.range());
            }
        }
        return ranges;
    }

    static List<Location> locations(CompileUnit unit, AttributeValue list) {
        String section = unit.format().isVersion5() ? ".debug_loclists" : ".debug_loc";
        return new AddressLists(unit, open(unit, list, section, Dwarf.DW_AT_loclists_base), true).read();
    }

    private static ByteReader open(CompileUnit unit, AttributeValue list, String section, int baseAttribute) {
        boolean indexed = list.form() == Dwarf.DW_FORM_rnglistx || list.form() == Dwarf.DW_FORM_loclistx;
        long position = indexed
                ? unit.base(baseAttribute) + unit.indexedOffset(section, baseAttribute, list.number())
                : list.number();
        return unit.section(section, position);
    }

    private List<Location> read() {
        boolean more = true;
        while (more) {
            more = format.isVersion5() ? readEntry() : readPair();
        }
        return items;
    }

    private boolean readPair() {
        long start = format.address(in);
        long end = format.address(in);
        if (start == 0 && end == 0) {
            return false;
        }
        if (start == -1L >>> (Long.SIZE - format.addressSize() * Byte.SIZE)) {
            base = end;
        } else {
            add(new AddressRange(base + start, base + end));
        }
        return true;
    }

    private boolean readEntry() {
        int kind = in.u8();
        // Range lists have the same kinds but for the default location, so their later ones are numbered one less.
        switch (!hasExpressions && kind >= Dwarf.DW_RLE_base_address ? kind + 1 : kind) {
            case Dwarf.DW_LLE_end_of_list -> {
                return false;
            }
            case Dwarf.DW_LLE_base_addressx -> base = indexed();
            case Dwarf.DW_LLE_base_address -> base = format.address(in);
            case Dwarf.DW_LLE_startx_endx -> add(new AddressRange(indexed(), indexed()));
            case Dwarf.DW_LLE_startx_length -> add(withLength(indexed()));
            case Dwarf.DW_LLE_offset_pair -> add(new AddressRange(base + in.uleb128(), base + in.uleb128()));
            case Dwarf.DW_LLE_default_location -> add(null);
            case Dwarf.DW_LLE_start_end -> add(new AddressRange(format.address(in), format.address(in)));
            case Dwarf.DW_LLE_start_length -> add(withLength(format.address(in)));
            default ->
                throw new MalformedBinaryException("a range or location list has an entry of the unknown kind " + kind);
        }
        return true;
    }

    private long indexed() {
        return unit.indexedAddress(in.uleb128());
    }

    private AddressRange withLength(long start) {
        return new AddressRange(start, start + in.uleb128());
    }

    private void add(@Nullable AddressRange range) {
        long length = !hasExpressions ? 0 : format.isVersion5() ? in.uleb128() : in.u16();
        items.add(new Location(
                range, DwarfOperation.readAll(new ByteReader(in.bytes(length), "a location expression"), format)));
    }
}
