package dev.wavesmith.builtins;

/** The {@code CLK_} flags that OpenCL C's headers make a sampler of. */
public final class SamplerFlags {
    public static final int NORMALIZED = 0x01;
    public static final int LINEAR = 0x20;

    /** The bits that hold one of the modes below. */
    public static final int ADDRESSING = 0x0E;

    public static final int CLAMP = 0x04;
    public static final int REPEAT = 0x06;
    public static final int MIRRORED_REPEAT = 0x08;

    private SamplerFlags() {}
}
