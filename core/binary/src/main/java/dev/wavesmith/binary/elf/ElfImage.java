package dev.wavesmith.binary.elf;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The layout of a file being written: where each section goes, and the headers and tables that say so. */
final class ElfImage {
    /** A section with its place in the file and in memory. */
    static final class Placement {
        final Section section;
        final int index;
        /** A copy of the section's bytes, so that writing an object never changes it. */
        final ByteWriter contents = new ByteWriter();

        long offset;
        long address;
        int link;
        int info;
        int entrySize;

        private Placement(Section section, int index) {
            this.section = section;
            this.index = index;
            contents.bytes(section.contents());
        }

        long size() {
            return section.type() == Elf.SHT_NOBITS ? section.size() : contents.size();
        }
    }

    private final List<Placement> placements = new ArrayList<>();
    private final Map<Section, Placement> bySection = new HashMap<>();
    private final boolean isLinked;

    ElfImage(boolean isLinked) {
        this.isLinked = isLinked;
    }

    Placement add(Section section) {
        if (placements.size() == Limits.SECTIONS) {
            throw new CompileException("an object file may have at most " + Limits.SECTIONS + " sections");
        }
        Placement placement = new Placement(section, placements.size() + 1);
        placements.add(placement);
        bySection.put(section, placement);
        return placement;
    }

    /** Adds an empty section for one of the format's own tables; an entry size of zero stands for strings. */
    Placement addTable(String name, int type, int flags, int entrySize) {
        Section section = new Section(name, type, flags);
        section.align(Math.clamp(entrySize, 1, Long.BYTES));
        Placement table = add(section);
        table.entrySize = entrySize;
        return table;
    }

    List<Placement> placements() {
        return placements;
    }

    Placement placementOf(Section section) {
        return Objects.requireNonNull(bySection.get(section), section.name());
    }

    /** Zero for an undefined symbol. */
    long addressOf(Symbol symbol) {
        Section section = symbol.section();
        return section == null ? 0 : placementOf(section).address + symbol.offset();
    }

    /** Adds {@code .symtab} and {@code .strtab}; returns the former. The local symbols must come first. */
    Placement addSymbolTable(List<Symbol> symbols) {
        Placement table = addTable(".symtab", Elf.SHT_SYMTAB, 0, Elf.SYMBOL_SIZE);
        Placement names = addTable(".strtab", Elf.SHT_STRTAB, 0, 0);
        table.link = names.index;
        table.contents.zeros((symbols.size() + 1L) * Elf.SYMBOL_SIZE);
        fillSymbolTable(table, symbols, new StringTable(names.contents));
        return table;
    }

    /** Writes symbols into a table that already has room for them, after the null symbol. */
    void fillSymbolTable(Placement table, List<Symbol> symbols, StringTable names) {
        table.info = 1;
        int at = Elf.SYMBOL_SIZE;
        for (Symbol symbol : symbols) {
            Section section = symbol.section();
            table.contents.patch(at, names.offsetOf(symbol.name()), 4);
            table.contents.patch(at + 4, (bindingOf(symbol) << 4) | symbol.type(), 1);
            table.contents.patch(at + 5, symbol.visibility(), 1);
            table.contents.patch(at + 6, section == null ? symbol.specialSection() : placementOf(section).index, 2);
            table.contents.patch(at + 8, section == null ? symbol.offset() : addressOf(symbol), 8);
            table.contents.patch(at + 16, symbol.size(), 8);
            table.info += bindingOf(symbol) == Elf.STB_LOCAL ? 1 : 0;
            at += Elf.SYMBOL_SIZE;
        }
    }

    /** Appends the local symbols and then the others, as a symbol table needs them. */
    void appendLocalsFirst(Iterable<Symbol> symbols, List<Symbol> into) {
        List<Symbol> others = new ArrayList<>();
        for (Symbol symbol : symbols) {
            (bindingOf(symbol) == Elf.STB_LOCAL ? into : others).add(symbol);
        }
        into.addAll(others);
    }

    /** Linking makes a hidden definition local (System V gABI, "Symbol Visibility"). */
    private int bindingOf(Symbol symbol) {
        return isLinked && symbol.isHidden() && symbol.section() != null ? Elf.STB_LOCAL : symbol.binding();
    }

    /** Writes the file. Sections whose offset is still zero go after the others, in order. */
    byte[] write(int fileType, ElfTarget target, List<ElfSegment> segments) {
        Placement nameTable = addTable(".shstrtab", Elf.SHT_STRTAB, 0, 0);
        StringTable names = new StringTable(nameTable.contents);
        int[] nameOffsets = new int[placements.size()];
        long end = headersSize(segments.size());
        for (int i = 0; i < nameOffsets.length; i++) {
            nameOffsets[i] = names.offsetOf(placements.get(i).section.name());
        }
        for (Placement placement : placements) {
            if (placement.offset == 0) {
                placement.offset = ByteWriter.alignUp(end, placement.section.alignment());
            }
            end = placement.offset + placement.contents.size();
        }
        ByteWriter out = new ByteWriter();
        writeHeader(out, fileType, target, segments.size(), ByteWriter.alignUp(end, Long.BYTES));
        for (ElfSegment segment : segments) {
            writeProgramHeader(out, segment);
        }
        for (Placement placement : placements) {
            out.zeros(placement.offset - out.size());
            out.bytes(placement.contents);
        }
        out.align(Long.BYTES);
        out.zeros(Elf.SECTION_HEADER_SIZE);
        for (int i = 0; i < nameOffsets.length; i++) {
            writeSectionHeader(out, placements.get(i), nameOffsets[i]);
        }
        return out.toByteArray();
    }

    static long headersSize(int segmentCount) {
        return Elf.HEADER_SIZE + (long) segmentCount * Elf.PROGRAM_HEADER_SIZE;
    }

    private void writeHeader(ByteWriter out, int fileType, ElfTarget target, int segmentCount, long sectionTable) {
        out.u32(Elf.MAGIC);
        out.u8(Elf.ELFCLASS64);
        out.u8(Elf.ELFDATA2LSB);
        out.u8(Elf.EV_CURRENT);
        out.u8(target.osAbi());
        out.u8(target.abiVersion());
        out.align(Elf.IDENTITY_SIZE);
        out.u16(fileType);
        out.u16(target.machine());
        out.u32(Elf.EV_CURRENT);
        out.u64(0); // e_entry
        out.u64(segmentCount == 0 ? 0 : Elf.HEADER_SIZE);
        out.u64(sectionTable);
        out.u32(target.flags());
        out.u16(Elf.HEADER_SIZE);
        out.u16(segmentCount == 0 ? 0 : Elf.PROGRAM_HEADER_SIZE);
        out.u16(segmentCount);
        out.u16(Elf.SECTION_HEADER_SIZE);
        out.u16(placements.size() + 1);
        out.u16(placements.size()); // .shstrtab is last
    }

    private static void writeProgramHeader(ByteWriter out, ElfSegment segment) {
        out.u32(segment.type());
        out.u32(segment.flags());
        out.u64(segment.offset());
        out.u64(segment.address());
        out.u64(segment.address());
        out.u64(segment.fileSize());
        out.u64(segment.memorySize());
        out.u64(segment.alignment());
    }

    private static void writeSectionHeader(ByteWriter out, Placement placement, int name) {
        out.u32(name);
        out.u32(placement.section.type());
        out.u64(placement.section.flags());
        out.u64(placement.address);
        out.u64(placement.offset);
        out.u64(placement.size());
        out.u32(placement.link);
        out.u32(placement.info);
        out.u64(placement.section.alignment());
        out.u64(placement.entrySize);
    }
}
