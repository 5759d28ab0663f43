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
record Field(MetadataNode node) {
    static Field of(String name, Value value) {
        return new Field(MetadataNode.tuple(new Metadata.Text(name), new Metadata.Wrapped(value)));
    }

    static Field of(String name, List<Field> members) {
        MetadataNode node = MetadataNode.tuple(new Metadata.Text(name));
        members.forEach(member -> node.add(member.node()));
        return new Field(node);
    }

    static <T> Field list(String name, List<T> items, Function<T, List<Field>> members) {
        List<Field> entries = new ArrayList<>();
        for (T item : items) {
            entries.add(of(name + "Vec[" + entries.size() + "]", members.apply(item)));
        }
        return of(name, entries);
    }

    String name() {
        return node.operandCount() == 0 ? "" : node.string(0);
    }

    List<Field> members() {
        List<Field> members = new ArrayList<>();
        for (int i = 0; i < node.operandCount(); i++) {
            if (node.operand(i) instanceof MetadataNode member) {
                members.add(new Field(member));
            }
        }
        return members;
    }

    Field get(String name) {
        for (Field member : members()) {
            if (member.name().equals(name)) {
                return member;
            }
        }
        return of(name, List.of());
    }

    /** Returns a copy that has these members in place of those with their names. */
    Field with(List<Field> replacements) {
        List<Field> members = members();
        for (Field replacement : replacements) {
            int index = members.stream().map(Field::name).toList().indexOf(replacement.name());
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
