package dev.wavesmith.ir.internal;

/** The numbers of OpenCL's address spaces under the SPIR and SPIR-V triples. {@link AddressSpaces} says what memory each is. */
public final class SpirSpace {
    public static final int PRIVATE = 0;
    public static final int GLOBAL = 1;
    public static final int CONSTANT = 2;
    public static final int LOCAL = 3;
    public static final int GENERIC = 4;

    private SpirSpace() {}
}
