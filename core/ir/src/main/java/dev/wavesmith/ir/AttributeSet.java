package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.internal.ValueRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The attributes of a function, of its result or of one parameter. Immutable. */
public final class AttributeSet {
    public static final AttributeSet EMPTY = new AttributeSet(new Attribute[0], new int[0]);

    private static final long UNSTATED = -1;

    private final Attribute[] attributes;

    /** The hash code of each key. Most look-ups are for an absent one, and need read nothing else. */
    private final int[] hashes;

    /** Threads may race to read it from the text, since the answer is immutable. */
    private @Nullable Meaning meaning;

    /** What passes ask for, read from the text once. */
    private record Meaning(
            Set<Marker> markers,
            MemoryEffect memoryEffect,
            long alignment,
            @Nullable ValueRange range,
            DenormalMode singleDenormals,
            DenormalMode otherDenormals,
            boolean hasUniformGroups) {}

    private AttributeSet(Attribute[] attributes, int[] hashes) {
        this.attributes = attributes;
        this.hashes = hashes;
    }

    public static AttributeSet of(Attribute... attributes) {
        return of(List.of(attributes));
    }

    /** Of two attributes with one key, the later counts. */
    public static AttributeSet of(List<Attribute> attributes) {
        AttributeSet set = new AttributeSet(new Attribute[attributes.size()], new int[attributes.size()]);
        int count = 0;
        for (int i = 0; i < set.attributes.length; i++) {
            Attribute attribute = attributes.get(i);
            int index = set.indexOf(attribute.key(), count);
            index = index < 0 ? count++ : index;
            set.attributes[index] = attribute;
            set.hashes[index] = attribute.key().hashCode();
        }
        if (count == 0) {
            return EMPTY;
        }
        return count == set.attributes.length
                ? set
                : new AttributeSet(Arrays.copyOf(set.attributes, count), Arrays.copyOf(set.hashes, count));
    }

    public List<Attribute> all() {
        return List.of(attributes);
    }

    public boolean isEmpty() {
        return attributes.length == 0;
    }

    public boolean has(String key) {
        return indexOf(key, hashes.length) >= 0;
    }

    @Internal
    public boolean has(Marker marker) {
        return meaning().markers.contains(marker);
    }

    /** The bytes of {@code align}; 1 if it is absent. */
    public long alignment() {
        return alignmentOr(1);
    }

    @Internal
    public long alignmentOr(long otherwise) {
        long stated = meaning().alignment;
        return stated == UNSTATED ? otherwise : stated;
    }

    /** What the pointer stands for under {@link Marker#BYVAL} or {@link Marker#BYREF}; null without that marker. */
    @Internal
    public @Nullable Type type(Marker marker) {
        return type(marker.keyword());
    }

    @Internal
    public @Nullable ValueRange range() {
        return meaning().range;
    }

    /** The mode for floats of this many bits. */
    public DenormalMode denormalMode(int bits) {
        return bits == Float.SIZE ? meaning().singleDenormals : meaning().otherDenormals;
    }

    /** Whether a kernel's grid is promised to be a whole number of work-groups. */
    public boolean hasUniformGroups() {
        return meaning().hasUniformGroups;
    }

    /** The attribute's value; null if the attribute is absent. */
    public @Nullable String value(String key) {
        int index = indexOf(key, hashes.length);
        return index < 0 ? null : attributes[index].value();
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
        int index = indexOf(key, hashes.length);
        return index < 0 ? null : attributes[index].type();
    }

    public AttributeSet with(Attribute attribute) {
        return with(of(attribute));
    }

    public AttributeSet with(AttributeSet other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        List<Attribute> both = new ArrayList<>(all());
        both.addAll(other.all());
        return of(both);
    }

    public AttributeSet without(String key) {
        int index = indexOf(key, hashes.length);
        if (index < 0) {
            return this;
        }
        List<Attribute> rest = new ArrayList<>(all());
        rest.remove(index);
        return of(rest);
    }

    /** What these function attributes allow: {@code memory(...)}, or the older {@code readnone} and its kin. */
    public MemoryEffect memoryEffect() {
        return meaning().memoryEffect;
    }

    private Meaning meaning() {
        Meaning known = meaning;
        if (known == null) {
            Set<Marker> markers = EnumSet.allOf(Marker.class);
            markers.removeIf(marker -> !has(marker.keyword()));
            String range = type("range") == null ? null : value("range");
            DenormalMode denormals = DenormalMode.parse(value("denormal-fp-math"), DenormalMode.DEFAULT);
            known = new Meaning(
                    markers,
                    readMemoryEffect(),
                    integer("align", UNSTATED),
                    range == null ? null : ValueRange.parse(range),
                    DenormalMode.parse(value("denormal-fp-math-f32"), denormals),
                    denormals,
                    "true".equals(value("uniform-work-group-size")));
            meaning = known;
        }
        return known;
    }

    private MemoryEffect readMemoryEffect() {
        String memory = value("memory");
        boolean reads = !has("readnone") && !has("writeonly") && (memory == null || memory.contains("read"));
        boolean writes = !has("readnone") && !has("readonly") && (memory == null || memory.contains("write"));
        return MemoryEffect.of(reads, writes);
    }

    /** Searches the first {@code count} attributes. */
    private int indexOf(String key, int count) {
        int hash = key.hashCode();
        for (int i = 0; i < count; i++) {
            if (hashes[i] == hash && attributes[i].key().equals(key)) {
                return i;
            }
        }
        return -1;
    }
}
