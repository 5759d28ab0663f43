package dev.wavesmith.binary.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.ElfImage.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Links one {@link ObjectFile} into a shared object, as {@code ld -shared -Bsymbolic} would.
 *
 * <p>The result has three loaded segments: constants (headers, notes, dynamic tables, read-only data), code, and
 * writable data (dynamic section, global offset table, variables). Only 64-bit addresses stored in memory are left
 * for the loader.
 */
final class SharedObjectWriter {
    private static final int PAGE_SIZE = 0x1000;
    private static final int DYNAMIC_ENTRIES = 9;
    private static final int ALLOCATED_AND_WRITABLE = Elf.SHF_ALLOC | Elf.SHF_WRITE;

    /** The groups that sections are laid out in. */
    private enum Group {
        NOTES(Elf.PF_R),
        CONSTANTS(Elf.PF_R),
        CODE(Elf.PF_R | Elf.PF_X),
        DATA(Elf.PF_R | Elf.PF_W),
        ZEROS(Elf.PF_R | Elf.PF_W),
        NOT_LOADED(0);

        final int permissions;

        Group(int permissions) {
            this.permissions = permissions;
        }

        static Group of(Section section) {
            if (!section.has(Elf.SHF_ALLOC)) {
                return NOT_LOADED;
            } else if (section.has(Elf.SHF_WRITE)) {
                return section.type() == Elf.SHT_NOBITS ? ZEROS : DATA;
            } else if (section.has(Elf.SHF_EXECINSTR)) {
                return CODE;
            }
            return section.type() == Elf.SHT_NOTE ? NOTES : CONSTANTS;
        }
    }

    private final ObjectFile object;
    private final ElfImage image = new ElfImage(true);
    private final List<Symbol> exported = new ArrayList<>();
    private final Map<Symbol, Integer> exportIndices = new LinkedHashMap<>();
    private final Map<Symbol, Integer> gotOffsets = new LinkedHashMap<>();
    private final Placement dynamicSymbols;
    private final Placement hashTable;
    private final Placement dynamicNames;
    private final Placement loaderRelocations;
    private final Placement dynamic;
    private final Placement got;
    private int nextLoaderRelocation;

    SharedObjectWriter(ObjectFile object) {
        this.object = object;
        addSections(Group.NOTES);
        dynamicSymbols = image.addTable(".dynsym", Elf.SHT_DYNSYM, Elf.SHF_ALLOC, Elf.SYMBOL_SIZE);
        hashTable = image.addTable(".hash", Elf.SHT_HASH, Elf.SHF_ALLOC, Integer.BYTES);
        dynamicNames = image.addTable(".dynstr", Elf.SHT_STRTAB, Elf.SHF_ALLOC, 0);
        loaderRelocations = image.addTable(".rela.dyn", Elf.SHT_RELA, Elf.SHF_ALLOC, Elf.RELA_SIZE);
        addSections(Group.CONSTANTS);
        addSections(Group.CODE);
        dynamic = image.addTable(".dynamic", Elf.SHT_DYNAMIC, ALLOCATED_AND_WRITABLE, Elf.DYNAMIC_ENTRY_SIZE);
        got = image.addTable(".got", Elf.SHT_PROGBITS, ALLOCATED_AND_WRITABLE, Long.BYTES);
        addSections(Group.DATA);
        addSections(Group.ZEROS);
        addSections(Group.NOT_LOADED);
        dynamicSymbols.link = dynamicNames.index;
        dynamic.link = dynamicNames.index;
        hashTable.link = dynamicSymbols.index;
        loaderRelocations.link = dynamicSymbols.index;
    }

    byte[] write() {
        StringTable names = new StringTable(dynamicNames.contents);
        chooseExports(names);
        reserveTables();
        List<ElfSegment> segments = assignAddresses();
        image.fillSymbolTable(dynamicSymbols, exported, names);
        fillDynamicSection();
        applyRelocations();
        List<Symbol> symbols = new ArrayList<>();
        image.appendLocalsFirst(object.symbols(), symbols);
        image.addSymbolTable(symbols);
        return image.write(Elf.ET_DYN, object.target(), segments);
    }

    private void addSections(Group group) {
        for (Section section : object.sections()) {
            if (Group.of(section) == group) {
                image.add(section);
            }
        }
    }

    private void chooseExports(StringTable names) {
        for (Symbol symbol : object.symbols()) {
            boolean visible = symbol.binding() != Elf.STB_LOCAL && !symbol.isHidden();
            if (visible || symbol.section() == null) {
                exported.add(symbol);
                exportIndices.put(symbol, exported.size());
                names.offsetOf(symbol.name());
            }
        }
    }

    /** Gives every table its final size, so that addresses can be assigned before the tables are filled. */
    private void reserveTables() {
        long addresses = 0;
        for (Section section : object.sections()) {
            for (Section.Relocation relocation : section.relocations()) {
                if (relocation.type().usesGot()) {
                    gotOffsets.putIfAbsent(relocation.symbol(), gotOffsets.size() * Long.BYTES);
                } else if (isLeftToLoader(section, relocation)) {
                    addresses++;
                }
            }
        }
        got.contents.zeros((long) gotOffsets.size() * Long.BYTES);
        loaderRelocations.contents.zeros((addresses + gotOffsets.size()) * Elf.RELA_SIZE);
        dynamicSymbols.contents.zeros((exported.size() + 1L) * Elf.SYMBOL_SIZE);
        dynamic.contents.zeros(DYNAMIC_ENTRIES * Elf.DYNAMIC_ENTRY_SIZE);
        writeHashTable();
    }

    private static boolean isLeftToLoader(Section section, Section.Relocation relocation) {
        return section.has(Elf.SHF_ALLOC) && relocation.type().isAbsolute();
    }

    private void writeHashTable() {
        int count = exported.size() + 1;
        int[] buckets = new int[count];
        int[] chains = new int[count];
        for (int index = 1; index < count; index++) {
            int bucket = hash(exported.get(index - 1).name()) % count;
            chains[index] = buckets[bucket];
            buckets[bucket] = index;
        }
        hashTable.contents.u32(count);
        hashTable.contents.u32(count);
        for (int[] part : List.of(buckets, chains)) {
            for (int index : part) {
                hashTable.contents.u32(index);
            }
        }
    }

    /** The System V ABI's hash of a symbol name. */
    private static int hash(String name) {
        int hash = 0;
        for (byte next : name.getBytes(UTF_8)) {
            hash = (hash << 4) + (next & 0xff);
            hash = (hash ^ ((hash >>> 24) & 0xf0)) & 0x0fffffff;
        }
        return hash;
    }

    /** Each segment starts on a page of its own in memory, but follows the previous one directly in the file. */
    private List<ElfSegment> assignAddresses() {
        List<List<Placement>> loads = new ArrayList<>();
        List<Placement> notes = new ArrayList<>();
        for (Placement placement : image.placements()) {
            Group group = Group.of(placement.section);
            if (group != Group.NOT_LOADED) {
                if (loads.isEmpty() || permissions(loads.getLast()) != group.permissions) {
                    loads.add(new ArrayList<>());
                }
                loads.getLast().add(placement);
            }
            if (group == Group.NOTES) {
                notes.add(placement);
            }
        }
        long offset = ElfImage.headersSize(2 + loads.size() + notes.size());
        long headers = offset - Elf.HEADER_SIZE;
        List<ElfSegment> segments = new ArrayList<>();
        segments.add(
                new ElfSegment(Elf.PT_PHDR, Elf.PF_R, Elf.HEADER_SIZE, Elf.HEADER_SIZE, headers, headers, Long.BYTES));
        for (List<Placement> load : loads) {
            ElfSegment previous = segments.getLast();
            ElfSegment segment = previous.type() == Elf.PT_PHDR
                    ? place(load, offset, 0)
                    : place(load, previous.offset() + previous.fileSize(), previous.address() + previous.memorySize());
            segments.add(segment);
        }
        segments.add(segmentOf(Elf.PT_DYNAMIC, dynamic));
        for (Placement note : notes) {
            segments.add(segmentOf(Elf.PT_NOTE, note));
        }
        return segments;
    }

    /** Places the sections of one segment. The segment at address zero also covers the headers before it. */
    private static ElfSegment place(List<Placement> load, long freeOffset, long freeAddress) {
        long alignment = PAGE_SIZE;
        for (Placement placement : load) {
            alignment = Math.max(alignment, placement.section.alignment());
        }
        long distance = ByteWriter.alignUp(freeAddress, alignment) - (freeOffset & -alignment);
        distance = freeAddress == 0 ? 0 : distance;
        long fileEnd = freeOffset;
        long memoryEnd = freeOffset + distance;
        for (Placement placement : load) {
            placement.address = ByteWriter.alignUp(memoryEnd, placement.section.alignment());
            placement.offset = placement.section.type() == Elf.SHT_NOBITS ? fileEnd : placement.address - distance;
            fileEnd = placement.offset + placement.contents.size();
            memoryEnd = placement.address + placement.size();
        }
        long offset = freeAddress == 0 ? 0 : load.getFirst().offset;
        long address = offset + distance;
        return new ElfSegment(
                Elf.PT_LOAD, permissions(load), offset, address, fileEnd - offset, memoryEnd - address, alignment);
    }

    private static int permissions(List<Placement> load) {
        return Group.of(load.getFirst().section).permissions;
    }

    private static ElfSegment segmentOf(int type, Placement placement) {
        return new ElfSegment(
                type,
                Group.of(placement.section).permissions,
                placement.offset,
                placement.address,
                placement.size(),
                placement.size(),
                placement.section.alignment());
    }

    private void fillDynamicSection() {
        long[][] entries = {
            {Elf.DT_SYMTAB, dynamicSymbols.address},
            {Elf.DT_SYMENT, Elf.SYMBOL_SIZE},
            {Elf.DT_STRTAB, dynamicNames.address},
            {Elf.DT_STRSZ, dynamicNames.size()},
            {Elf.DT_HASH, hashTable.address},
            // A table without entries has no address, so the list ends before it.
            {loaderRelocations.size() == 0 ? Elf.DT_NULL : Elf.DT_RELA, loaderRelocations.address},
            {Elf.DT_RELASZ, loaderRelocations.size()},
            {Elf.DT_RELAENT, Elf.RELA_SIZE},
            {Elf.DT_NULL, 0}
        };
        for (int i = 0; i < DYNAMIC_ENTRIES; i++) {
            dynamic.contents.patch(i * Elf.DYNAMIC_ENTRY_SIZE, entries[i][0], Long.BYTES);
            dynamic.contents.patch(i * Elf.DYNAMIC_ENTRY_SIZE + Long.BYTES, entries[i][1], Long.BYTES);
        }
    }

    private void applyRelocations() {
        for (Map.Entry<Symbol, Integer> entry : gotOffsets.entrySet()) {
            leaveToLoader(got.address + entry.getValue(), RelocationKind.ABS64, entry.getKey(), 0);
        }
        for (Section section : object.sections()) {
            Placement placement = image.placementOf(section);
            for (Section.Relocation relocation : section.relocations()) {
                long place = placement.address + relocation.offset();
                RelocationKind type = relocation.type();
                if (isLeftToLoader(section, relocation)) {
                    leaveToLoader(place, type, relocation.symbol(), relocation.addend());
                } else {
                    long value = type.resolve(targetOf(relocation), relocation.addend(), place);
                    placement.contents.patch((int) relocation.offset(), value, type.size());
                }
            }
        }
    }

    private long targetOf(Section.Relocation relocation) {
        Symbol symbol = relocation.symbol();
        if (relocation.type().usesGot()) {
            return got.address + Objects.requireNonNull(gotOffsets.get(symbol));
        }
        if (symbol.section() == null && !relocation.type().isAbsolute()) {
            throw new IllegalStateException("the distance to the undefined symbol " + symbol.name() + " is unknown");
        }
        return image.addressOf(symbol);
    }

    private void leaveToLoader(long place, RelocationKind type, Symbol symbol, long addend) {
        boolean relative = type == RelocationKind.ABS64 && symbol.section() != null;
        Integer index = relative ? Integer.valueOf(0) : exportIndices.get(symbol);
        if (index == null) {
            throw new IllegalStateException("a loader cannot apply " + type + " to the local symbol " + symbol.name());
        }
        int number = RelocationNumbers.of(object.target()).numberOf(relative ? RelocationKind.RELATIVE64 : type);
        ByteWriter table = loaderRelocations.contents;
        table.patch(nextLoaderRelocation, place, 8);
        table.patch(nextLoaderRelocation + 8, number, 4);
        table.patch(nextLoaderRelocation + 12, index, 4);
        table.patch(nextLoaderRelocation + 16, relative ? image.addressOf(symbol) + addend : addend, 8);
        nextLoaderRelocation += Elf.RELA_SIZE;
    }
}
