package dev.wavesmith.binary.dwarf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One unit of {@code .debug_info}: its tree of entries, and the tables that their values point into. */
public final class CompileUnit {
    /** Entries nest no deeper than this, so readers of the tree may recurse. */
    public static final int MAX_DEPTH = 500;

    private final DwarfFile file;
    private final int offset;
    private final UnitFormat format;
    private final List<DebugEntry> entries = new ArrayList<>();

    CompileUnit(DwarfFile file, int offset, UnitFormat format) {
        this.file = file;
        this.offset = offset;
        this.format = format;
    }

    /** Reads the tree that lies between the reader's position and its end, and returns its entries in order. */
    List<DebugEntry> readEntries(ByteReader in, Map<Long, Abbreviation> abbreviations) {
        Deque<DebugEntry> open = new ArrayDeque<>();
        do {
            int position = in.position();
            long code = in.uleb128();
            if (code == 0 && !open.isEmpty()) {
                open.pop().endChildrenAt(position);
                continue;
            }
            Abbreviation abbreviation = abbreviations.get(code);
            if (abbreviation == null || open.size() > MAX_DEPTH) {
                String fault = abbreviation == null ? "has the undefined abbreviation " + code : "is nested too deeply";
                throw new MalformedBinaryException(
                        "the entry at offset 0x" + Integer.toHexString(position) + " of .debug_info " + fault);
            }
            DebugEntry entry = new DebugEntry(this, position, abbreviation, in);
            entries.add(entry);
            if (!open.isEmpty()) {
                open.element().add(entry);
            }
            if (abbreviation.hasChildren()) {
                open.push(entry);
            }
        } while (!open.isEmpty() && in.hasRemaining());
        return entries;
    }

    public int version() {
        return format.version();
    }

    public DebugEntry root() {
        return entries.getFirst();
    }

    /** Reads the unit's line table, which is empty if it has none. */
    public LineTable readLineTable() {
        AttributeValue table = root().value(Dwarf.DW_AT_stmt_list);
        return table == null
                ? new LineTable(List.of(), List.of())
                : new LineTableReader(this, section(".debug_line", table.number())).read();
    }

    UnitFormat format() {
        return format;
    }

    ByteReader section(String name, long position) {
        return file.section(name, position);
    }

    /** Where this unit's part of a section starts, as one of the root's attributes says. */
    long base(int attribute) {
        AttributeValue base = root().value(attribute);
        return base == null ? 0 : base.number();
    }

    /** What the addresses in lists count from, until a list says otherwise. */
    long baseAddress() {
        AttributeValue low = root().value(Dwarf.DW_AT_low_pc);
        return low == null ? 0 : address(low);
    }

    long address(AttributeValue value) {
        return value.form() == Dwarf.DW_FORM_addr ? value.number() : indexedAddress(value.number());
    }

    long indexedAddress(long index) {
        return format.address(section(".debug_addr", base(Dwarf.DW_AT_addr_base) + index * format.addressSize()));
    }

    /** An entry of the table of offsets with which the unit's part of a section starts. */
    long indexedOffset(String section, int baseAttribute, long index) {
        return format.offset(section(section, base(baseAttribute) + index * format.offsetSize()));
    }

    String string(AttributeValue value) {
        return switch (value.form()) {
            case Dwarf.DW_FORM_string -> new String(value.bytes(), UTF_8);
            case Dwarf.DW_FORM_strp -> section(".debug_str", value.number()).cString();
            case Dwarf.DW_FORM_line_strp ->
                section(".debug_line_str", value.number()).cString();
            case Dwarf.DW_FORM_strx,
                    Dwarf.DW_FORM_strx1,
                    Dwarf.DW_FORM_strx2,
                    Dwarf.DW_FORM_strx3,
                    Dwarf.DW_FORM_strx4 -> {
                long position = indexedOffset(".debug_str_offsets", Dwarf.DW_AT_str_offsets_base, value.number());
                yield section(".debug_str", position).cString();
            }
            default -> "";
        };
    }

    @Nullable
    DebugEntry entry(AttributeValue value) {
        return switch (value.form()) {
            case Dwarf.DW_FORM_ref1,
                    Dwarf.DW_FORM_ref2,
                    Dwarf.DW_FORM_ref4,
                    Dwarf.DW_FORM_ref8,
                    Dwarf.DW_FORM_ref_udata -> file.entryAt(offset + value.number());
            case Dwarf.DW_FORM_ref_addr -> file.entryAt(value.number());
            default -> null;
        };
    }
}
