package dev.wavesmith.binary.elf;

/** A symbol as read. Its value is an offset into its section in a relocatable file, and an address in a linked one. */
public record ElfSymbol(String name, int binding, int type, int visibility, int sectionIndex, long value, long size) {
    public boolean isDefined() {
        return sectionIndex != Elf.SHN_UNDEF;
    }
}
