package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** A scalar or vector inside an aggregate, at a byte offset. Any other type is its own only leaf. */
public final class Leaf {
    private static final int[] ROOT = {};

    private final Type type;
    private final long offset;
    private final int[] path;

    private Leaf(Type type, long offset, int[] path) {
        this.type = type;
        this.offset = offset;
        this.path = path;
    }

    public Type type() {
        return type;
    }

    public long offset() {
        return offset;
    }

    /** The leaves of a type, in the order of their offsets. */
    public static List<Leaf> of(Type type, DataLayout layout) {
        if (!type.isAggregate()) {
            return List.of(new Leaf(type, 0, ROOT));
        }
        List<Leaf> leaves = new ArrayList<>();
        Deque<Leaf> pending = new ArrayDeque<>();
        pending.push(new Leaf(type, 0, ROOT));
        while (!pending.isEmpty()) {
            Leaf next = pending.pop();
            if (!next.type.isAggregate()) {
                leaves.add(next);
                continue;
            }
            for (int i = Math.toIntExact(next.type.elementCount()) - 1; i >= 0; i--) {
                int[] path = Arrays.copyOf(next.path, next.path.length + 1);
                path[next.path.length] = i;
                pending.push(new Leaf(next.type.elementType(i), next.offset + layout.offset(next.type, i), path));
            }
        }
        return leaves;
    }

    /** The values of all leaves. */
    public static Value[] extractAll(Builder b, Value value) {
        List<Leaf> leaves = of(value.type(), b.dataLayout());
        Value[] values = new Value[leaves.size()];
        Arrays.setAll(values, i -> leaves.get(i).extract(b, value));
        return values;
    }

    private Value extract(Builder b, Value value) {
        if (!(value instanceof Constant whole)) {
            return path.length == 0 ? value : b.extractValue(value, path);
        }
        Constant element = whole;
        for (int index : path) {
            element = Objects.requireNonNull(b.constants().element(element, index));
        }
        return element;
    }

    /** The value of a type, given its leaves. */
    public static Value insertAll(Builder b, List<Value> values, Type type) {
        if (!type.isAggregate()) {
            return values.getFirst();
        }
        List<Leaf> leaves = of(type, b.dataLayout());
        Value aggregate = b.poison(type);
        for (int i = 0; i < leaves.size(); i++) {
            aggregate = b.insertValue(aggregate, values.get(i), leaves.get(i).path);
        }
        return aggregate;
    }

    /** Recurses only as deep as types nest, which the reader limits. */
    public static int count(Type type) {
        return type.isAggregate() ? countBefore(type, Math.toIntExact(type.elementCount())) : 1;
    }

    /** How many leaves precede the element at a path. */
    static int countBefore(Type aggregate, int[] path) {
        int count = 0;
        Type type = aggregate;
        for (int index : path) {
            count += countBefore(type, index);
            type = type.elementType(index);
        }
        return count;
    }

    private static int countBefore(Type aggregate, int index) {
        if (aggregate instanceof ArrayType array) {
            return index * count(array.element());
        }
        int count = 0;
        for (int i = 0; i < index; i++) {
            count += count(aggregate.elementType(i));
        }
        return count;
    }
}
