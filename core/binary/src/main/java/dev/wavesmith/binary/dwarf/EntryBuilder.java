package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import java.util.ArrayList;
import java.util.List;

/** A debugging information entry under construction. Its attributes are encoded as they are added. */
public final class EntryBuilder {
    /** Four bytes among the values that will hold the offset of another entry. */
    record Reference(int position, EntryBuilder target) {}

    final int tag;
    /** The pairs of attribute and form. */
    final ByteWriter specification = new ByteWriter();

    final SectionData values = new SectionData();
    final List<Reference> references = new ArrayList<>();
    final List<EntryBuilder> children = new ArrayList<>();
    /** From the start of the unit; 0 until the entry is written. */
    int offset;

    public EntryBuilder(int tag) {
        this.tag = tag;
    }

    public int tag() {
        return tag;
    }

    /** Appends a child, and returns it. */
    public EntryBuilder add(EntryBuilder child) {
        children.add(child);
        return child;
    }

    public void flag(int attribute) {
        begin(attribute, Dwarf.DW_FORM_flag_present);
    }

    public void unsigned(int attribute, long value) {
        begin(attribute, Dwarf.DW_FORM_udata).uleb128(value);
    }

    public void signed(int attribute, long value) {
        begin(attribute, Dwarf.DW_FORM_sdata).sleb128(value);
    }

    public void string(int attribute, String text) {
        begin(attribute, Dwarf.DW_FORM_string).cString(text.replace("\0", ""));
    }

    public void reference(int attribute, EntryBuilder target) {
        references.add(new Reference(values.size(), target));
        begin(attribute, Dwarf.DW_FORM_ref4).u32(0);
    }

    public void expression(int attribute, SectionData expression) {
        begin(attribute, Dwarf.DW_FORM_exprloc).uleb128(expression.size());
        values.append(expression);
    }

    /** An address in a symbol; with an empty name, an absolute one. */
    void address(int attribute, String symbol, long addend) {
        begin(attribute, Dwarf.DW_FORM_addr);
        if (symbol.isEmpty()) {
            values.bytes().u64(addend);
        } else {
            values.reference(RelocationKind.ABS64, symbol, addend);
        }
    }

    void sectionOffset(int attribute, String section, long position) {
        begin(attribute, Dwarf.DW_FORM_sec_offset);
        values.reference(RelocationKind.ABS32, section, position);
    }

    private ByteWriter begin(int attribute, int form) {
        specification.uleb128(attribute);
        specification.uleb128(form);
        return values.bytes();
    }
}
