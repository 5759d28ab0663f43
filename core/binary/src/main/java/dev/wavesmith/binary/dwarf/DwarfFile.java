package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.binary.elf.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The debug information in an ELF file. Anything in it may turn out to be malformed when it is first read, and then
 * throws a {@link MalformedBinaryException}. Not for several threads at once.
 *
 * <p>In a relocatable file every section starts at zero. If it has several with code, addresses here keep them apart by
 * the section's index in their top bits; {@link #addressOf} and {@link #plain} convert.
 */
public final class DwarfFile {
    private static final int SECTION_SHIFT = 44;
    private static final int SIGNATURE_BYTES = 8;

    private final ElfFile elf;
    private final boolean tagsAddresses;
    private final Map<String, ByteReader> sections = new HashMap<>();
    private final Map<Long, DebugEntry> entries = new HashMap<>();
    private final List<CompileUnit> units = new ArrayList<>();

    private DwarfFile(ElfFile elf) {
        this.elf = elf;
        tagsAddresses = elf.isRelocatable()
                && elf.sections().stream().filter(ElfSection::isExecutable).count() > 1;
    }

    /** Reads the entries of every compile unit. A file without {@code .debug_info} has no units. */
    public static DwarfFile read(ElfFile elf) {
        DwarfFile file = new DwarfFile(elf);
        if (elf.section(".debug_info") != null) {
            ByteReader in = file.section(".debug_info", 0);
            while (in.hasRemaining()) {
                file.readUnit(in);
            }
        }
        return file;
    }

    public List<CompileUnit> units() {
        return List.copyOf(units);
    }

    /** The address of a section's first byte, as the debug information has it. */
    public long addressOf(ElfSection section) {
        return tagsAddresses && section.isExecutable() ? (long) section.index() << SECTION_SHIFT : section.address();
    }

    /** An address as the file has it. */
    public long plain(long address) {
        return tagsAddresses ? address & ((1L << SECTION_SHIFT) - 1) : address;
    }

    private void readUnit(ByteReader in) {
        int offset = in.position();
        UnitFormat.Start start = UnitFormat.Start.read(in, ".debug_info");
        boolean isVersion5 = start.version() == 5;
        int type = isVersion5 ? in.u8() : Dwarf.DW_UT_compile;
        int earlyAddressSize = isVersion5 ? in.u8() : 0;
        long abbreviations = in.unsigned(start.offsetSize());
        UnitFormat format =
                new UnitFormat(start.version(), isVersion5 ? earlyAddressSize : in.u8(), start.offsetSize());
        if (type != Dwarf.DW_UT_type && type != Dwarf.DW_UT_split_type) {
            in.skip(type == Dwarf.DW_UT_skeleton || type == Dwarf.DW_UT_split_compile ? SIGNATURE_BYTES : 0);
            ByteReader body = in.slice(0, start.end(), "a unit of .debug_info");
            body.seek(in.position());
            CompileUnit unit = new CompileUnit(this, offset, format);
            for (DebugEntry entry :
                    unit.readEntries(body, Abbreviation.readTable(section(".debug_abbrev", abbreviations)))) {
                entries.put((long) entry.offset(), entry);
            }
            units.add(unit);
        }
        in.seek(start.end());
    }

    @Nullable
    DebugEntry entryAt(long offset) {
        return entries.get(offset);
    }

    /** A new reader over a whole section, at a position. */
    ByteReader section(String name, long position) {
        ByteReader whole = sections.computeIfAbsent(name, this::load);
        ByteReader in = whole.slice(0, whole.size(), "section " + name);
        in.seek(position);
        return in;
    }

    private ByteReader load(String name) {
        // Type units come first, in sections of the same name.
        for (ElfSection section : elf.sections().reversed()) {
            if (section.name().equals(name)) {
                return new ByteReader(elf.relocatedContents(section, this::addressOf), "section " + name);
            }
        }
        throw new MalformedBinaryException("the debug information needs section " + name + ", which is missing");
    }

    private long addressOf(ElfSymbol symbol) {
        ElfSection section = elf.sectionOf(symbol);
        return symbol.value() + (section == null ? 0 : addressOf(section));
    }
}
