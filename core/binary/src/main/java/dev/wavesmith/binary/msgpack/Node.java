package dev.wavesmith.binary.msgpack;

import dev.wavesmith.binary.MalformedBinaryException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A value in a MessagePack document. The {@code as} methods throw a {@link MalformedBinaryException} on another kind. */
public sealed interface Node {
    record Nil() implements Node {}

    record Bool(boolean value) implements Node {}

    /**
     * A whole number.
     *
     * @param exceedsSigned whether it is 2^63 or more, as a hash may be, and so only looks negative
     */
    record Int(long value, boolean exceedsSigned) implements Node {
        public Int(long value) {
            this(value, false);
        }

        public static Int unsigned(long value) {
            return new Int(value, value < 0);
        }
    }

    record Real(double value) implements Node {}

    record Text(String value) implements Node {}

    record Array(List<Node> elements) implements Node {}

    /** A map with integers or strings for keys, kept sorted so that equal documents have equal bytes. */
    record Mapping(SortedMap<Node, Node> entries) implements Node {
        public Mapping() {
            this(new TreeMap<>(KeyOrder.INSTANCE));
        }

        public void put(String key, Node value) {
            entries.put(new Text(key), value);
        }

        public void put(String key, String value) {
            put(key, new Text(value));
        }

        public void put(String key, long value) {
            put(key, new Int(value));
        }

        public void put(String key, boolean value) {
            put(key, new Bool(value));
        }

        public @Nullable Node find(String key) {
            return entries.get(new Text(key));
        }

        /** The value of a key that has to be there. */
        public Node get(String key) {
            Node value = find(key);
            if (value == null) {
                throw new MalformedBinaryException("the metadata has no " + key);
            }
            return value;
        }

        /** The map under a key, which is added if it is missing. */
        public Mapping child(String key) {
            if (find(key) == null) {
                put(key, new Mapping());
            }
            return get(key).asMapping();
        }
    }

    default long asLong() {
        return as(Int.class, "an integer").value();
    }

    default String asString() {
        return as(Text.class, "a string").value();
    }

    default List<Node> asList() {
        return as(Array.class, "an array").elements();
    }

    default Mapping asMapping() {
        return as(Mapping.class, "a map");
    }

    private <T extends Node> T as(Class<T> kind, String description) {
        if (!kind.isInstance(this)) {
            throw new MalformedBinaryException("expected " + description + " in the metadata");
        }
        return kind.cast(this);
    }
}
