package dev.wavesmith.amdgpu.isa;

/**
 * The operand of {@code s_delay_alu}: what the next instruction waits for, and what a later one does.
 *
 * @param skip instructions between the two; 0 means that both are the next one
 */
@SuppressWarnings("EnumOrdinal")
public record AluDelay(Dependency first, int skip, Dependency second) {
    /** The greatest {@link #skip}. */
    public static final int MAX_SKIP = 5;

    /** In the order of their codes. */
    public enum Dependency {
        NO_DEP,
        VALU_DEP_1,
        VALU_DEP_2,
        VALU_DEP_3,
        VALU_DEP_4,
        TRANS32_DEP_1,
        TRANS32_DEP_2,
        TRANS32_DEP_3,
        FMA_ACCUM_CYCLE_1,
        SALU_CYCLE_1,
        SALU_CYCLE_2,
        SALU_CYCLE_3;

        private static final Dependency[] BY_CODE = values();

        /** The VALU instruction 1 to 4 back. */
        public static Dependency valu(int distance) {
            return BY_CODE[VALU_DEP_1.ordinal() + distance - 1];
        }

        /** The transcendental instruction 1 to 3 back. */
        public static Dependency transcendental(int distance) {
            return BY_CODE[TRANS32_DEP_1.ordinal() + distance - 1];
        }

        /** 1 to 3 cycles for a SALU result. */
        public static Dependency salu(int cycles) {
            return BY_CODE[SALU_CYCLE_1.ordinal() + cycles - 1];
        }
    }

    /** Whether {@link #unpack} can read these bits. */
    public static boolean isValid(int bits) {
        int codes = Dependency.BY_CODE.length;
        return (bits & 0xf) < codes && (bits >> 4 & 7) <= MAX_SKIP && bits >>> 7 < codes;
    }

    public static AluDelay unpack(int bits) {
        return new AluDelay(Dependency.BY_CODE[bits & 0xf], bits >> 4 & 7, Dependency.BY_CODE[bits >> 7]);
    }

    public int pack() {
        return first.ordinal() | skip << 4 | second.ordinal() << 7;
    }
}
