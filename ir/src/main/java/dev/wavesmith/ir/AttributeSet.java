package dev.wavesmith.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes of a function, of its result or of one parameter. Immutable. */
public final class AttributeSet {
    public static final AttributeSet EMPTY = new AttributeSet(List.of());

    private final List<Attribute> attributes;

    private AttributeSet(List<Attribute> attributes) {
        this.attributes = attributes;
    }

    public static AttributeSet of(Attribute... attributes) {
        return of(List.of(attributes));
    }

    /** Of two attributes with one key, the later counts. */
    public static AttributeSet of(List<Attribute> attributes) {
        List<Attribute> unique = new ArrayList<>(attributes.size());
        for (Attribute attribute : attributes) {
            int index = indexOf(unique, attribute.key());
            if (index >= 0) {
                unique.set(index, attribute);
            } else {
                unique.add(attribute);
            }
        }
        return unique.isEmpty() ? EMPTY : new AttributeSet(List.copyOf(unique));
    }

    public List<Attribute> all() {
        return attributes;
    }

    public boolean isEmpty() {
        return attributes.isEmpty();
    }

    public boolean has(String key) {
        return indexOf(attributes, key) >= 0;
    }

    /** The attribute's value; null if the attribute is absent. */
    public @Nullable String value(String key) {
        int index = indexOf(attributes, key);
        return index < 0 ? null : attributes.get(index).value();
    }

    /** The attribute's value if it is present and one decimal number. */
    public long integer(String key, long otherwise) {
        String value = value(key);
        try {
            return value == null ? otherwise : Long.parseLong(value.strip());
        } catch (NumberFormatException notANumber) {
            return otherwise;
        }
    }

    /** The type of {@code byval}, {@code byref}, {@code sret} and the like; null if absent. */
    public @Nullable Type type(String key) {
        int index = indexOf(attributes, key);
        return index < 0 ? null : attributes.get(index).type();
    }

    public AttributeSet with(Attribute attribute) {
        return with(of(attribute));
    }

    public AttributeSet with(AttributeSet other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        List<Attribute> both = new ArrayList<>(attributes);
        both.addAll(other.attributes);
        return of(both);
    }

    public AttributeSet without(String key) {
        int index = indexOf(attributes, key);
        if (index < 0) {
            return this;
        }
        List<Attribute> rest = new ArrayList<>(attributes);
        rest.remove(index);
        return of(rest);
    }

    /** What these function attributes allow: {@code memory(...)}, or the older {@code readnone} and its kin. */
    public MemoryEffect memoryEffect() {
        String memory = value("memory");
        boolean reads = !has("readnone") && !has("writeonly") && (memory == null || memory.contains("read"));
        boolean writes = !has("readnone") && !has("readonly") && (memory == null || memory.contains("write"));
        return MemoryEffect.of(reads, writes);
    }

    private static int indexOf(List<Attribute> attributes, String key) {
        for (int i = 0; i < attributes.size(); i++) {
            if (attributes.get(i).key().equals(key)) {
                return i;
            }
        }
        return -1;
    }
}
