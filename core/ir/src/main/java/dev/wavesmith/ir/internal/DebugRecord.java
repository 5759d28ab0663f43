package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says where a source variable is, or that a label is, just before the instruction it is attached to. Both {@code
 * #dbg_value} and {@code llvm.dbg.value} are read as this. A record follows {@link LocalValue#replaceAllUsesWith}, and
 * its value becomes poison when that is erased, but it is no use: debug information never changes the code.
 */
public final class DebugRecord {
    /** The word after {@code #dbg_}. */
    public enum Kind {
        VALUE,
        DECLARE,
        ASSIGN,
        LABEL
    }

    private final Kind kind;
    private final Value[] values;
    private final boolean argumentList;
    private final MetadataNode variable;
    private final @Nullable MetadataNode expression;
    private @Nullable MetadataNode location;
    private @Nullable Assignment assignment;

    /** What only {@code #dbg_assign} has: its link to a store, and the address stored to. */
    public record Assignment(MetadataNode id, @Nullable Value address, MetadataNode addressExpression) {}

    /** A label has neither values nor an expression. {@code argumentList} says that the values are a DIArgList. */
    public DebugRecord(
            Kind kind,
            List<? extends Value> values,
            boolean argumentList,
            MetadataNode variable,
            @Nullable MetadataNode expression,
            @Nullable MetadataNode location) {
        this.kind = kind;
        this.values = values.toArray(new Value[0]);
        this.argumentList = argumentList;
        this.variable = variable;
        this.expression = expression;
        this.location = location;
        for (Value value : values) {
            track(value);
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The values that the expression works on: usually one. */
    public List<Value> values() {
        return List.of(values);
    }

    public boolean hasArgumentList() {
        return argumentList;
    }

    /** The DILocalVariable or DILabel. */
    public MetadataNode variable() {
        return variable;
    }

    public @Nullable MetadataNode expression() {
        return expression;
    }

    /** The DILocation. */
    public @Nullable MetadataNode location() {
        return location;
    }

    public void setLocation(@Nullable MetadataNode location) {
        this.location = location;
    }

    public @Nullable Assignment assignment() {
        return assignment;
    }

    public void setAssignment(Assignment assignment) {
        untrack(this.assignment == null ? null : this.assignment.address());
        this.assignment = assignment;
        track(assignment.address());
    }

    public void replaceValue(Value old, Value replacement) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == old) {
                untrack(old);
                values[i] = replacement;
                track(replacement);
            }
        }
        if (assignment != null && assignment.address() == old) {
            setAssignment(new Assignment(assignment.id(), replacement, assignment.addressExpression()));
        }
    }

    /** An unattached record like this one, with each value passed through {@code map}. */
    public DebugRecord copy(UnaryOperator<Value> map) {
        List<Value> mapped = new ArrayList<>(values.length);
        for (Value value : values) {
            mapped.add(map.apply(value));
        }
        DebugRecord copy = new DebugRecord(kind, mapped, argumentList, variable, expression, location);
        if (assignment != null) {
            Value address = assignment.address();
            copy.setAssignment(new Assignment(
                    assignment.id(), address == null ? null : map.apply(address), assignment.addressExpression()));
        }
        return copy;
    }

    private void track(@Nullable Value value) {
        if (value instanceof LocalValue local) {
            local.addDebugUser(this);
        }
    }

    private void untrack(@Nullable Value value) {
        if (value instanceof LocalValue local) {
            local.removeDebugUser(this);
        }
    }
}
