package dev.wavesmith.ir;

/** A part of the metadata graph. */
public sealed interface Metadata permits MetadataNode, Metadata.Text, Metadata.Wrapped, Metadata.Literal {
    /** A string, {@code !"text"}. */
    record Text(String text) implements Metadata {}

    /** A value, such as {@code i32 7} or {@code ptr @kernel}. */
    record Wrapped(Value value) implements Metadata {}

    /** A bare field of a debug node, as written: {@code 12}, {@code true}, {@code DW_TAG_member}, {@code A | B}. */
    record Literal(String text) implements Metadata {}
}
