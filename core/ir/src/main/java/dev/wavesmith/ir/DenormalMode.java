package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/** What a function's arithmetic does with the subnormal numbers that it gives and that it reads. */
public record DenormalMode(Handling results, Handling inputs) {
    static final DenormalMode DEFAULT = new DenormalMode(Handling.IEEE, Handling.IEEE);

    public enum Handling {
        IEEE,
        PRESERVE_SIGN,
        POSITIVE_ZERO,
        /** Whatever the caller has chosen. */
        DYNAMIC;

        public boolean flushes() {
            return this == PRESERVE_SIGN || this == POSITIVE_ZERO;
        }

        private static Handling parse(String word) {
            return switch (word) {
                case "preserve-sign" -> PRESERVE_SIGN;
                case "positive-zero" -> POSITIVE_ZERO;
                case "dynamic" -> DYNAMIC;
                default -> IEEE;
            };
        }
    }

    /** Reads {@code RESULTS[,INPUTS]}. */
    static DenormalMode parse(@Nullable String text, DenormalMode otherwise) {
        if (text == null || text.isEmpty()) {
            return otherwise;
        }
        int comma = text.indexOf(',');
        return new DenormalMode(
                Handling.parse(comma < 0 ? text : text.substring(0, comma)), Handling.parse(text.substring(comma + 1)));
    }
}
