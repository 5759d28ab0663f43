package dev.wavesmith.intel.isa;

/** The pipes that finish their instructions in order, and the ways in which a wait can name them. */
public enum ExecutionPipe {
    /** The pipe that goes with the types of the waiting instruction's sources. */
    INFERRED(""),
    ALL("A"),
    FLOAT("F"),
    INTEGER("I"),
    /** Double precision. */
    LONG("L"),
    MATH("M");

    private final String letter;

    ExecutionPipe(String letter) {
        this.letter = letter;
    }

    public String letter() {
        return letter;
    }
}
