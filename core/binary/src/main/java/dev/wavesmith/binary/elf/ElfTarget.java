package dev.wavesmith.binary.elf;

/** The fields of the file header that say which machine and system the file is for. */
public record ElfTarget(int machine, int osAbi, int abiVersion, int flags) {}
