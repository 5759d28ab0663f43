package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vector, array or struct that lists its elements. A splat is a vector whose elements are all the same. */
public final class ConstantAggregate extends Constant {
    private final List<Constant> elements;
    private final @Nullable Constant splat;
    private final boolean holdsAddress;

    ConstantAggregate(Type type, List<Constant> elements, @Nullable Constant splat) {
        super(type);
        this.elements = elements;
        this.splat = splat;
        boolean found = false;
        for (int i = 0; i < elements.size() && !found; i++) {
            Constant element = elements.get(i);
            found = element instanceof ConstantExpression
                    || element instanceof GlobalValue
                    || (element instanceof ConstantAggregate inner && inner.holdsAddress);
        }
        this.holdsAddress = found;
    }

    public List<Constant> elements() {
        return elements;
    }

    /** The one value in every lane of a vector; null if they differ, or if this is no vector. */
    public @Nullable Constant splat() {
        return splat;
    }

    /** Whether a global or an expression is among the elements, at any depth. */
    @Internal
    public boolean holdsAddress() {
        return holdsAddress;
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
