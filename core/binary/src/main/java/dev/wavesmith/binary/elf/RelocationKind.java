package dev.wavesmith.binary.elf;

/** How a linker or a loader fills in a place from a symbol's address. {@link RelocationNumbers} says what a file calls each. */
public enum RelocationKind {
    ABS32_LO(Base.ABSOLUTE, 4, 0),
    ABS32_HI(Base.ABSOLUTE, 4, 32),
    ABS64(Base.ABSOLUTE, 8, 0),
    REL32(Base.PLACE, 4, 0),
    REL64(Base.PLACE, 8, 0),
    ABS32(Base.ABSOLUTE, 4, 0),
    GOTPCREL(Base.GOT_ENTRY, 4, 0),
    GOTPCREL32_LO(Base.GOT_ENTRY, 4, 0),
    GOTPCREL32_HI(Base.GOT_ENTRY, 4, 32),
    REL32_LO(Base.PLACE, 4, 0),
    REL32_HI(Base.PLACE, 4, 32),
    /** Has no symbol: what counts as its address is the address that the code object was loaded at. */
    RELATIVE64(Base.ABSOLUTE, 8, 0);

    private enum Base {
        ABSOLUTE,
        PLACE,
        GOT_ENTRY
    }

    private final Base base;
    private final int size;
    private final int shift;

    RelocationKind(Base base, int size, int shift) {
        this.base = base;
        this.size = size;
        this.shift = shift;
    }

    /** The number of bytes that it patches. */
    public int size() {
        return size;
    }

    public boolean isAbsolute() {
        return base == Base.ABSOLUTE;
    }

    /** Whether it refers to the symbol's entry in the global offset table in place of the symbol. */
    public boolean usesGot() {
        return base == Base.GOT_ENTRY;
    }

    /**
     * Returns the value whose low {@link #size} bytes belong at {@code place}.
     *
     * @param target the address of the symbol, or of its entry if the type {@link #usesGot}
     */
    public long resolve(long target, long addend, long place) {
        return (target + addend - (isAbsolute() ? 0 : place)) >> shift;
    }
}
