package dev.wavesmith.amdgpu.isa;

/** A 32-bit literal that is known only once {@code symbol} has an address, such as {@code callee@rel32@lo+4}. */
public record SymbolReference(String symbol, Kind kind, long addend) implements GpuOperand {
    /** Which function of the symbol's address is meant. */
    public enum Kind {
        ABS32("", 6),
        ABS32_LO("@abs32@lo", 1),
        ABS32_HI("@abs32@hi", 2),
        GOTPCREL32_LO("@gotpcrel32@lo", 8),
        GOTPCREL32_HI("@gotpcrel32@hi", 9),
        REL32_LO("@rel32@lo", 10),
        REL32_HI("@rel32@hi", 11);

        private final String suffix;
        private final int elfRelocation;

        Kind(String suffix, int elfRelocation) {
            this.suffix = suffix;
            this.elfRelocation = elfRelocation;
        }

        /** What follows the symbol in assembly. */
        public String suffix() {
            return suffix;
        }

        /** The {@code R_AMDGPU_*} number. */
        public int elfRelocation() {
            return elfRelocation;
        }
    }
}
