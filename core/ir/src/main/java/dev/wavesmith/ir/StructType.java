package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A sequence of fields. Literal structs are equal when their fields are; a named struct equals only itself. */
public final class StructType extends Type {
    private final @Nullable String name;
    private List<Type> fields = List.of();
    private boolean packed;
    private boolean opaque = true;
    private boolean knownSized;

    StructType(@Nullable String name) {
        this.name = name;
    }

    /** The name without its {@code %}; null for a literal struct. */
    public @Nullable String name() {
        return name;
    }

    public List<Type> fields() {
        return fields;
    }

    public boolean isPacked() {
        return packed;
    }

    /** Whether this is a named struct without a body. */
    public boolean isOpaque() {
        return opaque;
    }

    /** Gives a named struct its fields. */
    public void setBody(List<Type> fields, boolean packed) {
        if (name == null && !opaque) {
            throw new IllegalStateException("a literal struct cannot change");
        }
        this.fields = List.copyOf(fields);
        this.packed = packed;
        this.opaque = false;
        this.knownSized = false;
    }

    @Override
    public long elementCount() {
        return fields.size();
    }

    @Override
    public Type elementType(int index) {
        return fields.get(index);
    }

    @Override
    public boolean isSized() {
        if (!knownSized && !opaque) {
            for (Type field : fields) {
                if (!field.isSized()) {
                    return false;
                }
            }
            knownSized = true;
        }
        return knownSized;
    }

    /** The fields as IR text spells them, even for a named struct. */
    @Internal
    public String bodyText() {
        if (opaque) {
            return "opaque";
        }
        StringJoiner text = new StringJoiner(", ", "{ ", " }").setEmptyValue("{}");
        for (Type field : fields) {
            text.add(field.toString());
        }
        return packed ? "<" + text + ">" : text.toString();
    }

    @Override
    public String toString() {
        return name == null ? bodyText() : "%" + Names.quoteUnlessNumber(name);
    }
}
