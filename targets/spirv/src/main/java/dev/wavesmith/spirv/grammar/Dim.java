package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Image1D;
import static dev.wavesmith.spirv.grammar.Capability.ImageBuffer;
import static dev.wavesmith.spirv.grammar.Capability.Sampled1D;
import static dev.wavesmith.spirv.grammar.Capability.SampledBuffer;
import static dev.wavesmith.spirv.grammar.Requirement.needs;

/** The dimensionality of an image. */
public enum Dim implements Enumerant {
    Dim1D(0, needs(Sampled1D, Image1D)),
    Dim2D(1),
    Dim3D(2),
    Buffer(5, needs(SampledBuffer, ImageBuffer));

    private final EnumerantRow row;

    Dim(int value) {
        row = new EnumerantRow(value, Requirement.NONE);
    }

    Dim(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }

    @Override
    public String spelling() {
        return name().replace("Dim", "");
    }

    public int axes() {
        return switch (this) {
            case Dim1D, Buffer -> 1;
            case Dim2D -> 2;
            case Dim3D -> 3;
        };
    }
}
