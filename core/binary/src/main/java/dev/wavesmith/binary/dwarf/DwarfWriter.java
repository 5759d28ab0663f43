package dev.wavesmith.binary.dwarf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the sections of 32-bit DWARF 4 or 5 for a target with 64-bit addresses. All units share one table of
 * abbreviations. Strings and addresses stand in the entries themselves, so there are no index sections.
 */
public final class DwarfWriter {
    /** Where a variable is while some code runs. */
    public record LocatedSpan(CodeSpan span, SectionData expression) {}

    static final int ADDRESS_SIZE = 8;

    private static final String INFO = ".debug_info";
    private static final String ABBREVIATIONS = ".debug_abbrev";
    private static final String LINES = ".debug_line";

    private final int version;
    private final Map<String, SectionData> sections = new LinkedHashMap<>();
    private final Map<String, Integer> abbreviationCodes = new HashMap<>();

    public DwarfWriter(int version) {
        this.version = version;
    }

    public LineProgram newLineProgram() {
        return new LineProgram(version);
    }

    /** Says which code an entry covers: by its bounds if that is one span, or else by a list. */
    public void setRanges(EntryBuilder entry, List<CodeSpan> spans) {
        if (spans.size() == 1 && entry.tag != Dwarf.DW_TAG_compile_unit) {
            CodeSpan only = spans.getFirst();
            entry.address(Dwarf.DW_AT_low_pc, only.symbol(), only.start());
            entry.unsigned(Dwarf.DW_AT_high_pc, only.end() - (long) only.start());
            return;
        }
        if (entry.tag == Dwarf.DW_TAG_compile_unit) {
            entry.address(Dwarf.DW_AT_low_pc, "", 0);
        }
        SectionData list = beginList(entry, Dwarf.DW_AT_ranges, version >= 5 ? ".debug_rnglists" : ".debug_ranges");
        String base = "";
        for (CodeSpan span : spans) {
            base = writeSpan(list, span, base, Dwarf.DW_RLE_base_address, Dwarf.DW_RLE_offset_pair);
        }
        endList(list);
    }

    public void setLocations(EntryBuilder entry, List<LocatedSpan> locations) {
        SectionData list = beginList(entry, Dwarf.DW_AT_location, version >= 5 ? ".debug_loclists" : ".debug_loc");
        String base = "";
        for (LocatedSpan location : locations) {
            base = writeSpan(list, location.span(), base, Dwarf.DW_LLE_base_address, Dwarf.DW_LLE_offset_pair);
            if (version >= 5) {
                list.bytes().uleb128(location.expression().size());
            } else {
                list.bytes().u16(location.expression().size());
            }
            list.append(location.expression());
        }
        endList(list);
    }

    /** In DWARF 5, a section of lists has one header, whose length {@link #endList} keeps up to date. */
    private SectionData beginList(EntryBuilder entry, int attribute, String name) {
        SectionData list = section(name);
        if (list.size() == 0 && version >= 5) {
            list.bytes().u32(0);
            list.bytes().u16(version);
            list.bytes().u8(ADDRESS_SIZE);
            list.bytes().u8(0); // no segment selectors
            list.bytes().u32(0); // no table of offsets
        }
        entry.sectionOffset(attribute, name, list.size());
        return list;
    }

    /** Writes a span relative to its symbol, which it first makes the base if need be. Returns that base. */
    private String writeSpan(SectionData list, CodeSpan span, String base, int baseKind, int pairKind) {
        ByteWriter out = list.bytes();
        if (!span.symbol().equals(base)) {
            out.integer(version >= 5 ? baseKind : -1, version >= 5 ? 1 : ADDRESS_SIZE);
            list.reference(RelocationKind.ABS64, span.symbol(), 0);
        }
        if (version >= 5) {
            out.u8(pairKind);
            out.uleb128(span.start());
            out.uleb128(span.end());
        } else {
            out.u64(span.start());
            out.u64(span.end());
        }
        return span.symbol();
    }

    private void endList(SectionData list) {
        list.bytes().zeros(version >= 5 ? 1 : 2 * ADDRESS_SIZE);
        if (version >= 5) {
            patchLength(list.bytes(), 0);
        }
    }

    /** Fills in the length that starts a unit, which ends where the section does for now. */
    static void patchLength(ByteWriter section, int start) {
        section.patch(start, section.size() - start - (long) Integer.BYTES, Integer.BYTES);
    }

    /** Writes a unit. Every entry that is referred to must be in its tree. */
    public void addUnit(EntryBuilder root, LineProgram lines) {
        SectionData info = section(INFO);
        root.sectionOffset(Dwarf.DW_AT_stmt_list, LINES, section(LINES).size());
        lines.write(section(LINES));
        int start = info.size();
        info.bytes().u32(0);
        info.bytes().u16(version);
        if (version >= 5) {
            info.bytes().u8(Dwarf.DW_UT_compile);
            info.bytes().u8(ADDRESS_SIZE);
            info.reference(RelocationKind.ABS32, ABBREVIATIONS, 0);
        } else {
            info.reference(RelocationKind.ABS32, ABBREVIATIONS, 0);
            info.bytes().u8(ADDRESS_SIZE);
        }
        for (EntryBuilder.Reference reference : writeTree(root, info, start)) {
            info.bytes().patch(reference.position(), reference.target().offset, Integer.BYTES);
        }
        patchLength(info.bytes(), start);
    }

    /** Returns the references, at their positions in the section. */
    private List<EntryBuilder.Reference> writeTree(EntryBuilder root, SectionData info, int unitStart) {
        List<EntryBuilder.Reference> references = new ArrayList<>();
        Deque<Iterator<EntryBuilder>> path = new ArrayDeque<>();
        path.push(List.of(root).iterator());
        while (path.size() > 1 || path.getFirst().hasNext()) {
            if (!path.getFirst().hasNext()) {
                path.pop();
                info.bytes().u8(0);
                continue;
            }
            EntryBuilder entry = path.getFirst().next();
            entry.offset = info.size() - unitStart;
            info.bytes().uleb128(abbreviate(entry));
            for (EntryBuilder.Reference reference : entry.references) {
                references.add(new EntryBuilder.Reference(info.size() + reference.position(), reference.target()));
            }
            info.append(entry.values);
            if (!entry.children.isEmpty()) {
                path.push(entry.children.iterator());
            }
        }
        return references;
    }

    private int abbreviate(EntryBuilder entry) {
        ByteWriter declaration = new ByteWriter();
        declaration.uleb128(entry.tag);
        declaration.u8(entry.children.isEmpty() ? 0 : 1);
        declaration.bytes(entry.specification);
        declaration.u16(0);
        String key = new String(declaration.toByteArray(), ISO_8859_1);
        Integer code = abbreviationCodes.get(key);
        if (code == null) {
            code = abbreviationCodes.size() + 1;
            abbreviationCodes.put(key, code);
            section(ABBREVIATIONS).bytes().uleb128(code);
            section(ABBREVIATIONS).bytes().bytes(declaration);
        }
        return code;
    }

    /** The sections by name. A reference to the name of one is to its start. */
    public Map<String, SectionData> finish() {
        if (!abbreviationCodes.isEmpty()) {
            section(ABBREVIATIONS).bytes().u8(0);
        }
        return sections;
    }

    private SectionData section(String name) {
        return sections.computeIfAbsent(name, _ -> new SectionData());
    }
}
