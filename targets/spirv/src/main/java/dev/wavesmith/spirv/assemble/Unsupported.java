package dev.wavesmith.spirv.assemble;

/** Something that the target cannot express. The translator catches it and adds the place in the input. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unsupported(String message) {
        super(message, null, false, false);
    }
}
