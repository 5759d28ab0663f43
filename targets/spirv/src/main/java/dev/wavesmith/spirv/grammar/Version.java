package dev.wavesmith.spirv.grammar;

/** A version of SPIR-V. */
public enum Version {
    V1_0(0),
    V1_1(1),
    V1_2(2),
    V1_3(3),
    V1_4(4),
    V1_5(5),
    V1_6(6);

    private final int minor;

    Version(int minor) {
        this.minor = minor;
    }

    /** The version as a module's header holds it. */
    public int word() {
        return 1 << 16 | minor << 8;
    }

    public boolean isAtLeast(Version other) {
        return minor >= other.minor;
    }

    @Override
    public String toString() {
        return "1." + minor;
    }
}
