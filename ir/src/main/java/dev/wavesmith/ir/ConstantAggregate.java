package dev.wavesmith.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vector, array or struct that lists its elements. A splat is a vector whose elements are all the same. */
public final class ConstantAggregate extends Constant {
    private final List<Constant> elements;
    private final @Nullable Constant splat;

    ConstantAggregate(Type type, List<Constant> elements, @Nullable Constant splat) {
        super(type);
        this.elements = elements;
        this.splat = splat;
    }

    public List<Constant> elements() {
        return elements;
    }

    /** The one value in every lane of a vector; null if they differ, or if this is no vector. */
    public @Nullable Constant splat() {
        return splat;
    }

    @Override
    public boolean isOne() {
        return splat != null && splat.isOne();
    }

    @Override
    public boolean isAllOnes() {
        return splat != null && splat.isAllOnes();
    }

    @Override
    public String toString() {
        return elements.toString();
    }
}
