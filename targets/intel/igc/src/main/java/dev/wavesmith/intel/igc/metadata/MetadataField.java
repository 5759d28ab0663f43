package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A node in the form that all of IGC's metadata has: a name, then either a value or more such nodes. The members of a
 * list are named {@code listVec[i]}, but only their order counts. A field that is absent reads as an empty one.
 */
record MetadataField(MetadataNode node) {
    static MetadataField of(String name, Value value) {
        return new MetadataField(MetadataNode.tuple(new Metadata.Text(name), new Metadata.Wrapped(value)));
    }

    static MetadataField of(String name, List<MetadataField> members) {
        MetadataNode node = MetadataNode.tuple(new Metadata.Text(name));
        members.forEach(member -> node.add(member.node()));
        return new MetadataField(node);
    }

    static <T> MetadataField list(String name, List<T> items, Function<T, List<MetadataField>> members) {
        List<MetadataField> entries = new ArrayList<>();
        for (T item : items) {
            entries.add(of(name + "Vec[" + entries.size() + "]", members.apply(item)));
        }
        return of(name, entries);
    }

    String name() {
        return node.operandCount() == 0 ? "" : node.string(0);
    }

    List<MetadataField> members() {
        List<MetadataField> members = new ArrayList<>();
        for (int i = 0; i < node.operandCount(); i++) {
            if (node.operand(i) instanceof MetadataNode member) {
                members.add(new MetadataField(member));
            }
        }
        return members;
    }

    MetadataField get(String name) {
        for (MetadataField member : members()) {
            if (member.name().equals(name)) {
                return member;
            }
        }
        return of(name, List.of());
    }

    /** Returns a copy that has these members in place of those with their names. */
    MetadataField with(List<MetadataField> replacements) {
        List<MetadataField> members = members();
        for (MetadataField replacement : replacements) {
            int index = members.stream().map(MetadataField::name).toList().indexOf(replacement.name());
            if (index < 0) {
                members.add(replacement);
            } else {
                members.set(index, replacement);
            }
        }
        return of(name(), members);
    }

    @Nullable
    Value value() {
        return hasValue() ? node.value(1) : null;
    }

    int integer(int otherwise) {
        return hasValue() ? (int) node.integer(1, otherwise) : otherwise;
    }

    boolean isTrue() {
        return integer(0) != 0;
    }

    String text() {
        return hasValue() ? node.string(1) : "";
    }

    private boolean hasValue() {
        return node.operandCount() > 1;
    }
}
