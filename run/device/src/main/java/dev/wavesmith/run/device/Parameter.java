package dev.wavesmith.run.device;

/**
 * One parameter of a kernel.
 *
 * @param name its name, or empty where the file keeps none
 * @param type its type in the file's own words, or empty
 * @param size the bytes that a value takes, with the padding of a three-element vector; unused for the other kinds
 */
public record Parameter(String name, String type, Kind kind, int size) {
    /** What a parameter is given. */
    public enum Kind {
        VALUE("value"),
        BUFFER("buffer"),
        LOCAL("local memory"),
        IMAGE("image"),
        SAMPLER("sampler");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    @Override
    public String toString() {
        String what = kind == Kind.VALUE ? size + "-byte value" : kind.toString();
        String declaration = (type + " " + name).strip();
        return declaration.isEmpty() ? what : declaration + ": " + what;
    }
}
