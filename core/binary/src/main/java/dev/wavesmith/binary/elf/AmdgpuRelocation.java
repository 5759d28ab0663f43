package dev.wavesmith.binary.elf;

import org.jspecify.annotations.Nullable;

/** AMDGPU's relocation types: {@code R_AMDGPU_} and the constant's name. */
public enum AmdgpuRelocation {
    ABS32_LO(1, Base.ABSOLUTE, 4, 0, "@abs32@lo"),
    ABS32_HI(2, Base.ABSOLUTE, 4, 32, "@abs32@hi"),
    ABS64(3, Base.ABSOLUTE, 8, 0, ""),
    REL32(4, Base.PLACE, 4, 0, ""),
    REL64(5, Base.PLACE, 8, 0, "@rel64"),
    ABS32(6, Base.ABSOLUTE, 4, 0, ""),
    GOTPCREL(7, Base.GOT_ENTRY, 4, 0, "@gotpcrel"),
    GOTPCREL32_LO(8, Base.GOT_ENTRY, 4, 0, "@gotpcrel32@lo"),
    GOTPCREL32_HI(9, Base.GOT_ENTRY, 4, 32, "@gotpcrel32@hi"),
    REL32_LO(10, Base.PLACE, 4, 0, "@rel32@lo"),
    REL32_HI(11, Base.PLACE, 4, 32, "@rel32@hi"),
    /** Has no symbol: what counts as its address is the address that the code object was loaded at. */
    RELATIVE64(13, Base.ABSOLUTE, 8, 0, "");

    private enum Base {
        ABSOLUTE,
        PLACE,
        GOT_ENTRY
    }

    private final int number;
    private final Base base;
    private final int size;
    private final int shift;
    private final String suffix;

    AmdgpuRelocation(int number, Base base, int size, int shift, String suffix) {
        this.number = number;
        this.base = base;
        this.size = size;
        this.shift = shift;
        this.suffix = suffix;
    }

    public static @Nullable AmdgpuRelocation withNumber(int number) {
        for (AmdgpuRelocation type : values()) {
            if (type.number == number) {
                return type;
            }
        }
        return null;
    }

    public int number() {
        return number;
    }

    /** The number of bytes that it patches. */
    public int size() {
        return size;
    }

    /** What follows the symbol's name in assembly. */
    public String suffix() {
        return suffix;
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
