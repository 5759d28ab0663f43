package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.DwarfFile;
import dev.wavesmith.binary.dwarf.LineTable;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.debugview.code.Disassembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file's machine code: which addresses hold any, and which scope each line and instruction belongs in. */
final class CodeLines {
    /** A row of the line table or, if it has none, an instruction. */
    private record Item(long address, LineTable.@Nullable Row row, String text) {}

    private final ElfFile file;
    private final DwarfFile dwarf;
    private final NavigableMap<Long, ElfSection> sections = new TreeMap<>();
    private final Map<ElfSection, ByteBuffer> contents = new HashMap<>();
    private @Nullable Disassembler disassembler;

    CodeLines(ElfFile file, DwarfFile dwarf) {
        this.file = file;
        this.dwarf = dwarf;
        file.sections().stream()
                .filter(ElfSection::isExecutable)
                .forEach(section -> sections.put(dwarf.addressOf(section), section));
    }

    static String forwardSlashes(String path) {
        return path.replace('\\', '/');
    }

    int machine() {
        return file.target().machine();
    }

    /** An address as the file has it. */
    long plain(long address) {
        return dwarf.plain(address);
    }

    /** The index of the section that holds a function; for one without code, that of the first code section. */
    int sectionIndex(Element function) {
        Map.Entry<Long, ElfSection> section = function.ranges().isEmpty()
                ? sections.firstEntry()
                : sections.floorEntry(function.ranges().getFirst().start());
        return section == null ? 0 : section.getValue().index();
    }

    /** A linker gives what it discards the address 0 or -1, where there is no code. */
    boolean isLive(long address) {
        Map.Entry<Long, ElfSection> section = sections.floorEntry(address);
        return file.isRelocatable()
                || (section != null
                        && address - section.getKey() <= section.getValue().size());
    }

    /** Adds a unit's lines and instructions, each to the innermost scope that covers its address. */
    void place(Element unit, LineTable table, boolean withLines, boolean withInstructions) {
        List<Item> items = new ArrayList<>();
        if (withLines) {
            liveRows(table).forEach(row -> items.add(new Item(row.address(), row, "")));
        }
        if (withInstructions && machine() == Elf.EM_AMDGPU) {
            unit.all().stream()
                    .filter(element -> element.kind() == Kind.FUNCTION)
                    .forEach(function -> function.ranges().forEach(range -> disassemble(range, items)));
        }
        // The sort is stable, so the rows for an address come before its instruction.
        items.sort(Comparator.comparingLong(Item::address));
        NavigableMap<Long, Element> owners = owners(unit);
        for (Item item : items) {
            Map.Entry<Long, Element> owner = owners.floorEntry(item.address());
            LineTable.Row row = item.row();
            Element element = new Element(
                    row == null ? Kind.CODE : Kind.LINE,
                    owner == null ? unit : owner.getValue(),
                    null,
                    dwarf.plain(item.address()));
            element.setName(item.text());
            if (row != null) {
                element.setPosition(forwardSlashes(table.file(row.file())), row.line(), row.discriminator());
                element.setMarks(row.marks());
            }
        }
    }

    private List<LineTable.Row> liveRows(LineTable table) {
        List<LineTable.Row> rows = new ArrayList<>();
        boolean startsSequence = true;
        boolean live = true;
        for (LineTable.Row row : table.rows()) {
            live = startsSequence ? isLive(row.address()) : live;
            startsSequence = row.marks().contains(LineTable.Mark.END_SEQUENCE);
            if (live) {
                rows.add(row);
            }
        }
        return rows;
    }

    /** From each address at which it changes, the innermost scope. Scopes paint their ranges, outer ones first. */
    private static NavigableMap<Long, Element> owners(Element unit) {
        NavigableMap<Long, Element> owners = new TreeMap<>();
        List<Element> scopes = unit.all();
        scopes.sort(Comparator.comparingInt(Element::level));
        for (Element scope : scopes) {
            for (AddressRange range : scope.ranges()) {
                if (range.start() < range.end()) {
                    Map.Entry<Long, Element> after = owners.floorEntry(range.end());
                    owners.subMap(range.start(), range.end()).clear();
                    owners.put(range.start(), scope);
                    owners.put(range.end(), after == null ? unit : after.getValue());
                }
            }
        }
        return owners;
    }

    private void disassemble(AddressRange range, List<Item> items) {
        Map.Entry<Long, ElfSection> section = sections.floorEntry(range.start());
        if (section == null) {
            return;
        }
        if (disassembler == null) {
            disassembler = new Disassembler(Disassembler.targetOf(file));
        }
        long base = section.getKey();
        ByteBuffer bytes = contents.computeIfAbsent(
                section.getValue(), key -> ByteBuffer.wrap(file.contents(key)).order(ByteOrder.LITTLE_ENDIAN));
        long offset = range.start() - base;
        while (offset >= 0 && offset < Math.min(range.end() - base, bytes.limit())) {
            Disassembler.Item instruction = disassembler.read(bytes, (int) offset);
            items.add(new Item(base + offset, null, instruction.text()));
            offset += instruction.size();
        }
    }
}
