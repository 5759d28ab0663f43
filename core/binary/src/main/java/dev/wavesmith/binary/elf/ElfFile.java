package dev.wavesmith.binary.elf;

import dev.wavesmith.base.input.FileKind;
import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.MalformedBinaryException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A little-endian ELF64 file, relocatable or linked. No offset or count in it is trusted: every method throws a {@link
 * MalformedBinaryException} that says what is wrong with the part it reads.
 */
public final class ElfFile {
    private static final ElfSymbol NULL_SYMBOL = new ElfSymbol("", 0, 0, 0, Elf.SHN_UNDEF, 0, 0);
    private static final int R_X86_64_64 = 1;
    private static final int R_X86_64_32 = 10;
    private static final int R_AARCH64_ABS64 = 257;
    private static final int R_AARCH64_ABS32 = 258;

    private final ByteReader file;
    private final SectionCompression zstd;
    private final int type;
    private final ElfTarget target;
    private final List<ElfSegment> segments;
    private final List<ElfSection> sections;
    private final List<ElfSymbol> symbols;

    /** Whether the bytes start as an ELF file does. */
    public static boolean isElf(byte[] bytes) {
        return bytes.length >= Integer.BYTES && new ByteReader(bytes, "the file").i32() == Elf.MAGIC;
    }

    /** Reads the headers and the symbol table. The bytes must not change afterwards. */
    public static ElfFile read(byte[] bytes) {
        return read(bytes, SectionCompression.ABSENT);
    }

    /** The same for a file whose sections may be compressed with zstd. */
    public static ElfFile read(byte[] bytes, SectionCompression zstd) {
        if (!isElf(bytes)) {
            FileKind kind = FileKind.of(bytes);
            throw new MalformedBinaryException(
                    "not an ELF file" + (kind == FileKind.UNKNOWN ? "" : ": it looks like " + kind));
        }
        return new ElfFile(new ByteReader(bytes, "the file"), zstd);
    }

    private ElfFile(ByteReader file, SectionCompression zstd) {
        this.zstd = zstd;
        this.file = file;
        ByteReader header = file.slice(0, Math.min(file.size(), Elf.HEADER_SIZE), "the ELF header");
        header.skip(Integer.BYTES);
        if (header.u8() != Elf.ELFCLASS64) {
            throw new MalformedBinaryException("only 64-bit ELF files are supported");
        }
        if (header.u8() != Elf.ELFDATA2LSB) {
            throw new MalformedBinaryException("only little-endian ELF files are supported");
        }
        header.skip(1); // EI_VERSION
        int osAbi = header.u8();
        int abiVersion = header.u8();
        header.skip(Elf.IDENTITY_SIZE - header.position());
        type = header.u16();
        int machine = header.u16();
        header.skip(Integer.BYTES + Long.BYTES); // e_version, e_entry
        long segmentTable = header.i64();
        long sectionTable = header.i64();
        target = new ElfTarget(machine, osAbi, abiVersion, header.i32());
        header.skip(2 * Short.BYTES); // e_ehsize, e_phentsize
        segments = readSegments(segmentTable, header.u16());
        header.skip(Short.BYTES); // e_shentsize
        sections = sectionTable == 0 ? List.of() : readSections(sectionTable, header.u16(), header.u16());
        ElfSection table = firstOfType(Elf.SHT_SYMTAB);
        table = table == null ? firstOfType(Elf.SHT_DYNSYM) : table;
        symbols = table == null ? List.of() : readSymbols(table);
    }

    /** {@link Elf#ET_REL}, {@link Elf#ET_DYN} or another file type. */
    public int type() {
        return type;
    }

    public boolean isRelocatable() {
        return type == Elf.ET_REL;
    }

    public ElfTarget target() {
        return target;
    }

    public List<ElfSegment> segments() {
        return segments;
    }

    /** All sections by index, the null section first. */
    public List<ElfSection> sections() {
        return sections;
    }

    /** The first section of that name. */
    public @Nullable ElfSection section(String name) {
        for (ElfSection section : sections) {
            if (section.name().equals(name)) {
                return section;
            }
        }
        return null;
    }

    /** The symbol table, or the dynamic one if the file is stripped; the null symbol comes first. */
    public List<ElfSymbol> symbols() {
        return symbols;
    }

    /** The first defined symbol of that name. */
    public @Nullable ElfSymbol symbol(String name) {
        for (ElfSymbol symbol : symbols) {
            if (symbol.isDefined() && symbol.name().equals(name)) {
                return symbol;
            }
        }
        return null;
    }

    /** The section that defines a symbol; null for undefined and absolute ones. */
    public @Nullable ElfSection sectionOf(ElfSymbol symbol) {
        int index = symbol.sectionIndex();
        return index == Elf.SHN_UNDEF || index >= Elf.SHN_LORESERVE ? null : sectionAt(index);
    }

    /** A copy of the bytes that the file holds for a section: none for {@link Elf#SHT_NOBITS}. */
    public byte[] contents(ElfSection section) {
        ByteReader in = reader(section);
        return in.bytes(in.size());
    }

    /** A copy of the bytes that the file holds for a segment. */
    public byte[] contents(ElfSegment segment) {
        return file.slice(segment.offset(), segment.fileSize(), "a segment").bytes(segment.fileSize());
    }

    /** A copy of the bytes that a symbol covers. */
    public byte[] contents(ElfSymbol symbol) {
        ElfSection section = sectionOf(symbol);
        if (section == null) {
            throw new MalformedBinaryException("symbol " + symbol.name() + " is in no section");
        }
        return reader(section)
                .slice(symbol.value() - section.address(), symbol.size(), "symbol " + symbol.name())
                .bytes(symbol.size());
    }

    /**
     * The bytes of a section with its absolute 32- and 64-bit relocations applied as if every section lay at address
     * zero, which is how debug sections of a relocatable file are read.
     */
    public byte[] relocatedContents(ElfSection section) {
        return relocatedContents(section, ElfSymbol::value);
    }

    /** The same, with the symbols at other addresses. */
    public byte[] relocatedContents(ElfSection section, ToLongFunction<ElfSymbol> addresses) {
        byte[] patched = contents(section);
        ByteReader original = reader(section);
        for (ElfRelocation relocation : isRelocatable() ? relocations(section) : List.<ElfRelocation>of()) {
            int size = absoluteSize(relocation.type());
            long stored =
                    original.slice(relocation.offset(), size, "a relocation").unsigned(size);
            long addend = relocation.hasAddend() ? relocation.addend() : stored;
            ByteWriter.patch(
                    patched, (int) relocation.offset(), addresses.applyAsLong(relocation.symbol()) + addend, size);
        }
        return patched;
    }

    /** The relocations that a linker has to apply to a section. */
    public List<ElfRelocation> relocations(ElfSection section) {
        List<ElfRelocation> relocations = new ArrayList<>();
        for (ElfSection table : sections) {
            if (holdsRelocations(table) && !table.isAllocated() && table.info() == section.index()) {
                readRelocations(table, relocations);
            }
        }
        return relocations;
    }

    /** The relocations that a loader has to apply to a linked file. */
    public List<ElfRelocation> dynamicRelocations() {
        List<ElfRelocation> relocations = new ArrayList<>();
        for (ElfSection table : sections) {
            if (holdsRelocations(table) && table.isAllocated()) {
                readRelocations(table, relocations);
            }
        }
        return relocations;
    }

    public List<ElfNote> notes() {
        List<ElfNote> notes = new ArrayList<>();
        for (ElfSection section : sections) {
            if (section.type() == Elf.SHT_NOTE) {
                ByteReader in = reader(section);
                while (in.hasRemaining()) {
                    notes.add(ElfNote.read(in));
                }
            }
        }
        return notes;
    }

    /** The bytes that a relocation type fills with an address; 0 if it does something else. */
    private int absoluteSize(int relocation) {
        return switch (target.machine()) {
            case Elf.EM_AMDGPU, Elf.EM_INTELGT -> {
                RelocationNumbers numbers = RelocationNumbers.of(target);
                yield sizeOf(
                        relocation, numbers.numberOf(RelocationKind.ABS32), numbers.numberOf(RelocationKind.ABS64));
            }
            case Elf.EM_X86_64 -> sizeOf(relocation, R_X86_64_32, R_X86_64_64);
            case Elf.EM_AARCH64 -> sizeOf(relocation, R_AARCH64_ABS32, R_AARCH64_ABS64);
            default ->
                throw new MalformedBinaryException(
                        "relocations for ELF machine " + target.machine() + " are not supported; link the file first");
        };
    }

    private static int sizeOf(int relocation, int absolute32, int absolute64) {
        if (relocation == absolute32) {
            return Integer.BYTES;
        }
        return relocation == absolute64 ? Long.BYTES : 0;
    }

    private static boolean holdsRelocations(ElfSection section) {
        return section.type() == Elf.SHT_RELA || section.type() == Elf.SHT_REL;
    }

    private ByteReader reader(ElfSection section) {

        boolean empty = section.type() == Elf.SHT_NOBITS || section.type() == Elf.SHT_NULL;
        String subject = "section " + section.name();
        ByteReader stored = file.slice(empty ? 0 : section.offset(), empty ? 0 : section.size(), subject);
        return (section.flags() & Elf.SHF_COMPRESSED) == 0
                ? stored
                : new ByteReader(SectionCompression.expand(zstd, stored, subject), subject);
    }

    private ElfSection sectionAt(int index) {
        if (index < 0 || index >= sections.size()) {
            throw new MalformedBinaryException("there is no section " + Integer.toUnsignedString(index));
        }
        return sections.get(index);
    }

    private @Nullable ElfSection firstOfType(int sectionType) {
        for (ElfSection section : sections) {
            if (section.type() == sectionType) {
                return section;
            }
        }
        return null;
    }

    private List<ElfSegment> readSegments(long offset, int count) {
        ByteReader in = file.slice(offset, (long) count * Elf.PROGRAM_HEADER_SIZE, "the program header table");
        List<ElfSegment> result = new ArrayList<>();
        while (in.hasRemaining()) {
            int segmentType = in.i32();
            int flags = in.i32();
            long fileOffset = in.i64();
            long address = in.i64();
            in.skip(Long.BYTES); // p_paddr
            result.add(new ElfSegment(segmentType, flags, fileOffset, address, in.i64(), in.i64(), in.i64()));
        }
        return List.copyOf(result);
    }

    private List<ElfSection> readSections(long offset, int headerCount, int headerNames) {
        String subject = "the section header table";
        // Numbers too large for the file header are kept in the null section.
        ElfSection first = readSection(file.slice(offset, Elf.SECTION_HEADER_SIZE, subject), 0, null);
        long count = headerCount == 0 ? Math.clamp(first.size(), 1, Integer.MAX_VALUE) : headerCount;
        long namesIndex = headerNames == Elf.SHN_XINDEX ? first.link() : headerNames;
        ByteReader table = file.slice(offset, count * Elf.SECTION_HEADER_SIZE, subject);
        table.seek(namesIndex * Elf.SECTION_HEADER_SIZE);
        ElfSection nameTable = readSection(table, 0, null);
        ByteReader names =
                namesIndex == 0 ? null : file.slice(nameTable.offset(), nameTable.size(), "the table of section names");
        table.seek(0);
        List<ElfSection> result = new ArrayList<>();
        while (table.hasRemaining()) {
            result.add(readSection(table, result.size(), names));
        }
        return List.copyOf(result);
    }

    private static ElfSection readSection(ByteReader in, int index, @Nullable ByteReader names) {
        long nameOffset = in.u32();
        String name = names == null ? "" : names.cStringAt(nameOffset);
        ElfSection section = new ElfSection(
                index, name, in.i32(), in.i64(), in.i64(), in.i64(), in.i64(), in.i32(), in.i32(), in.i64());
        in.skip(Long.BYTES); // sh_entsize
        return section;
    }

    private List<ElfSymbol> readSymbols(ElfSection table) {
        ByteReader in = reader(table);
        ByteReader names = reader(sectionAt(table.link()));
        List<ElfSymbol> result = new ArrayList<>();
        while (in.hasRemaining()) {
            String name = names.cStringAt(in.u32());
            int info = in.u8();
            int visibility = in.u8() & 3;
            result.add(new ElfSymbol(name, info >> 4, info & 0xf, visibility, in.u16(), in.i64(), in.i64()));
        }
        return List.copyOf(result);
    }

    private void readRelocations(ElfSection table, List<ElfRelocation> into) {
        ElfSection symbolTable = sectionAt(table.link());
        List<ElfSymbol> targets = symbolTable.type() == Elf.SHT_DYNSYM ? readSymbols(symbolTable) : symbols;
        boolean hasAddend = table.type() == Elf.SHT_RELA;
        ByteReader in = reader(table);
        while (in.hasRemaining()) {
            long offset = in.i64();
            int relocationType = in.i32();
            long index = in.u32();
            if (index != 0 && index >= targets.size()) {
                throw new MalformedBinaryException(
                        "section " + table.name() + " refers to symbol " + index + ", which does not exist");
            }
            ElfSymbol symbol = index == 0 ? NULL_SYMBOL : targets.get((int) index);
            into.add(new ElfRelocation(offset, relocationType, symbol, hasAddend ? in.i64() : 0, hasAddend));
        }
    }
}
