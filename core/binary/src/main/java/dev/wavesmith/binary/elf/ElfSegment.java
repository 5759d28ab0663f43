package dev.wavesmith.binary.elf;

/** A program header. Memory past the {@code fileSize} bytes from the file is zero. */
public record ElfSegment(
        int type, int flags, long offset, long address, long fileSize, long memorySize, long alignment) {}
