package dev.wavesmith.binary.elf;

import org.jspecify.annotations.Nullable;

/** A symbol of an {@link ObjectFile}. */
public final class Symbol {
    private final String name;
    private int binding = Elf.STB_GLOBAL;
    private int type = Elf.STT_NOTYPE;
    private int visibility = Elf.STV_DEFAULT;
    private @Nullable Section section;
    private long offset;
    private long size;
    private int specialSection = Elf.SHN_UNDEF;

    Symbol(String name) {
        this.name = name;
    }

    /** Sets the {@code STB_}, {@code STT_} and {@code STV_} values. */
    public void describe(int binding, int type, int visibility) {
        this.binding = binding;
        this.type = type;
        this.visibility = visibility;
    }

    public void define(Section section, long offset, long size) {
        this.section = section;
        this.offset = offset;
        this.size = size;
    }

    /** Makes it a variable that a linker places, by an {@code SHN_} value. The alignment stands for its offset. */
    public void leaveToLinker(int specialSection, long alignment, long size) {
        this.specialSection = specialSection;
        this.offset = alignment;
        this.size = size;
    }

    int specialSection() {
        return specialSection;
    }

    /** Null while the symbol is undefined. */
    public @Nullable Section section() {
        return section;
    }

    public long offset() {
        return offset;
    }

    public long size() {
        return size;
    }

    String name() {
        return name;
    }

    /** Whether no other file may see it. An internal symbol is a hidden one with further promises. */
    boolean isHidden() {
        return visibility == Elf.STV_HIDDEN || visibility == Elf.STV_INTERNAL;
    }

    int binding() {
        return binding;
    }

    int type() {
        return type;
    }

    int visibility() {
        return visibility;
    }
}
