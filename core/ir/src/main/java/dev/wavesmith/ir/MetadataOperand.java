package dev.wavesmith.ir;

/** Metadata as the argument of an intrinsic. */
public final class MetadataOperand extends Value {
    private final Metadata metadata;

    public MetadataOperand(Metadata metadata) {
        super(Type.METADATA);
        this.metadata = metadata;
    }

    public Metadata metadata() {
        return metadata;
    }
}
