package dev.wavesmith.binary.dwarf;

/** The bytes from {@code start} up to {@code end} of the code at a symbol. */
public record CodeSpan(String symbol, int start, int end) {}
