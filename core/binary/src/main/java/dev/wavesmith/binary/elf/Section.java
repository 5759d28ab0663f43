package dev.wavesmith.binary.elf;

import dev.wavesmith.binary.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A section of an {@link ObjectFile}. */
public final class Section {
    record Relocation(long offset, RelocationKind type, Symbol symbol, long addend) {}

    private final String name;
    private final int type;
    private final int flags;
    private final ByteWriter contents = new ByteWriter();
    private final List<Relocation> relocations = new ArrayList<>();
    private final Symbol start = new Symbol("");
    private long alignment = 1;
    private long reserved;

    Section(String name, int type, int flags) {
        this.name = name;
        this.type = type;
        this.flags = flags;
        start.describe(Elf.STB_LOCAL, Elf.STT_SECTION, Elf.STV_DEFAULT);
        start.define(this, 0, 0);
    }

    /** The bytes so far, to append to. */
    public ByteWriter contents() {
        return contents;
    }

    public long size() {
        return contents.size() + reserved;
    }

    /** The symbol that stands for the section's first byte. */
    public Symbol start() {
        return start;
    }

    /** Appends zeros; in a {@link Elf#SHT_NOBITS} section they take no room in the file. */
    public void zeros(long count) {
        if (type == Elf.SHT_NOBITS) {
            reserved += count;
        } else {
            contents.zeros(count);
        }
    }

    /** Pads with zeros, so that the address of the next byte will be a multiple of a power of two. */
    public void align(long multiple) {
        alignment = Math.max(alignment, multiple);
        zeros(ByteWriter.alignUp(size(), multiple) - size());
    }

    /** Has the linker fill in the bytes at an offset. */
    public void relocate(long offset, RelocationKind relocation, Symbol symbol, long addend) {
        relocations.add(new Relocation(offset, relocation, symbol, addend));
    }

    /** Appends bytes with their fixups, whose names {@code symbols} resolves. */
    public void append(SectionData data, Function<String, Symbol> symbols) {
        for (SectionData.Fixup fixup : data.fixups()) {
            relocate(size() + fixup.offset(), fixup.type(), symbols.apply(fixup.symbol()), fixup.addend());
        }
        contents.bytes(data.bytes());
    }

    String name() {
        return name;
    }

    int type() {
        return type;
    }

    int flags() {
        return flags;
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    long alignment() {
        return alignment;
    }

    List<Relocation> relocations() {
        return relocations;
    }
}
