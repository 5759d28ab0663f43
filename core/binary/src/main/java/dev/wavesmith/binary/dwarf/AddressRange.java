package dev.wavesmith.binary.dwarf;

/** The addresses from {@code start} up to, but without, {@code end}. */
public record AddressRange(long start, long end) {
    public boolean contains(long address) {
        return address >= start && address < end;
    }

    public long size() {
        return end - start;
    }
}
