package dev.wavesmith.binary.elf;

/**
 * A relocation as read. Its offset is one into the section it patches in a relocatable file, and an address in a linked
 * one. Without a symbol it holds the null symbol, which is undefined, nameless and of value zero.
 *
 * @param hasAddend false if the addend is the value stored at the place
 */
public record ElfRelocation(long offset, int type, ElfSymbol symbol, long addend, boolean hasAddend) {}
