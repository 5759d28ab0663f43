package dev.wavesmith.binary.elf;

/** A section header as read; {@link ElfFile#contents} gives the bytes. */
public record ElfSection(
        int index,
        String name,
        int type,
        long flags,
        long address,
        long offset,
        long size,
        int link,
        int info,
        long alignment) {
    public boolean isAllocated() {
        return (flags & Elf.SHF_ALLOC) != 0;
    }

    public boolean isExecutable() {
        return (flags & Elf.SHF_EXECINSTR) != 0;
    }
}
