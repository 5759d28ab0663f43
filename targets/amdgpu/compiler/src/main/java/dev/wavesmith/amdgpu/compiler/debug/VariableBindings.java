package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which IR values make up each variable, just before any IR instruction. Machine instructions ask for the state at the
 * instruction they were made for, so a variable has the value that the source gives it however the code was scheduled.
 * Where paths that disagree meet, the variable is unknown.
 */
final class VariableBindings {
    /** A variable, or a run of its bits, that records assign as one. */
    static final class Fragment {
        final int index;
        final long offset;
        /** 0 for the whole variable. */
        final long bits;

        /** Set if the variable is in memory for all its life. */
        @Nullable
        Binding declaration;

        private final List<Fragment> overlapping = new ArrayList<>();

        private Fragment(int index, long offset, long bits) {
            this.index = index;
            this.offset = offset;
            this.bits = bits;
        }

        private boolean overlaps(Fragment other) {
            return bits == 0 || other.bits == 0 || (offset < other.offset + other.bits && other.offset < offset + bits);
        }
    }

    /** What a debug record says. Records that say the same are equal. */
    record Binding(List<Value> values, Expression expression, boolean isAddress) {}

    /** One change of a fragment within a block, with what it replaces once it has been applied. */
    private static final class Change {
        final int fragment;
        final @Nullable Binding binding;

        @Nullable
        Binding replaced;

        Change(int fragment, @Nullable Binding binding) {
            this.fragment = fragment;
            this.binding = binding;
        }
    }

    private final Scopes scopes;
    private final Map<MetadataNode, Expression> expressions = new HashMap<>();
    private final Map<Binding, Binding> interned = new HashMap<>();
    private final Map<DebugRecord, Fragment> assigned = new HashMap<>();
    private final Map<Block, List<Change>> changes = new HashMap<>();
    private final Map<Block, @Nullable Binding[]> atStart = new HashMap<>();
    /** By instruction id: how many of its block's changes come before it. */
    private final int[] changesBefore;

    /** By the index of a fragment. */
    private final List<Variable> owners = new ArrayList<>();

    // The point that the state is for.
    private final @Nullable Binding[] state;
    private @Nullable Block block;
    private int applied;

    /** Also enters the variables into their scopes. */
    VariableBindings(Function function, Scopes scopes) {
        this.scopes = scopes;
        changesBefore = new int[function.valueIdBound()];
        for (Instruction instruction : function.instructions()) {
            instruction.debugRecords().forEach(this::declare);
        }
        for (Block each : function.blocks()) {
            changes.put(each, listChanges(each));
        }
        state = new Binding[owners.size()];
        propagate(ControlFlow.of(function).order().blocks());
    }

    @Nullable
    Binding of(Fragment fragment) {
        return fragment.declaration != null ? fragment.declaration : state[fragment.index];
    }

    /** Those that have a record, once for each fragment. */
    List<Variable> variables() {
        return owners;
    }

    /** Makes {@link #of} answer for the point just before an instruction. */
    void moveTo(Instruction instruction) {
        if (!instruction.block().equals(block)) {
            enter(instruction.block());
        }
        seek(changes.getOrDefault(instruction.block(), List.of()), changesBefore[instruction.id()]);
    }

    private void enter(Block next) {
        @Nullable Binding[] start = atStart.get(next);
        for (int fragment = 0; fragment < state.length; fragment++) {
            bind(fragment, start == null ? null : start[fragment]);
        }
        block = next;
        applied = 0;
    }

    private void seek(List<Change> list, int count) {
        for (; applied < count; applied++) {
            Change change = list.get(applied);
            change.replaced = state[change.fragment];
            bind(change.fragment, change.binding);
        }
        for (; applied > count; applied--) {
            Change change = list.get(applied - 1);
            bind(change.fragment, change.replaced);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Bindings are interned.
    private void bind(int fragment, @Nullable Binding binding) {
        if (state[fragment] != binding) {
            state[fragment] = binding;
            owners.get(fragment).invalidate();
        }
    }

    private void declare(DebugRecord record) {
        MetadataNode location = record.location();
        if (record.kind() == DebugRecord.Kind.LABEL || location == null) {
            return;
        }
        Scope scope = scopes.declaring(record.variable(), location.node("inlinedAt"));
        if (scope == null) {
            return;
        }
        Binding binding = bindingOf(record);
        Fragment fragment = fragmentOf(scope.variable(record.variable()), binding.expression());
        if (binding.isAddress()) {
            fragment.declaration = binding;
        } else {
            assigned.put(record, fragment);
        }
    }

    private Binding bindingOf(DebugRecord record) {
        MetadataNode node = record.expression();
        Expression expression = node == null ? Expression.EMPTY : expressions.computeIfAbsent(node, Expression::parse);
        Binding binding =
                new Binding(ValueOrigins.valuesOf(record), expression, record.kind() == DebugRecord.Kind.DECLARE);
        return interned.computeIfAbsent(binding, same -> same);
    }

    private Fragment fragmentOf(Variable variable, Expression expression) {
        for (Fragment known : variable.fragments) {
            if (known.offset == expression.fragmentOffset() && known.bits == expression.fragmentBits()) {
                return known;
            }
        }
        Fragment fragment = new Fragment(owners.size(), expression.fragmentOffset(), expression.fragmentBits());
        owners.add(variable);
        for (Fragment other : variable.fragments) {
            if (other.overlaps(fragment)) {
                other.overlapping.add(fragment);
                fragment.overlapping.add(other);
            }
        }
        variable.fragments.add(fragment);
        variable.fragments.sort(Comparator.comparingLong(each -> each.offset));
        return fragment;
    }

    private List<Change> listChanges(Block source) {
        List<Change> list = new ArrayList<>();
        for (Instruction instruction : source) {
            for (DebugRecord record : instruction.debugRecords()) {
                Fragment fragment = assigned.get(record);
                if (fragment != null) {
                    fragment.overlapping.forEach(other -> list.add(new Change(other.index, null)));
                    list.add(new Change(fragment.index, bindingOf(record)));
                }
            }
            changesBefore[instruction.id()] = list.size();
        }
        return list;
    }

    /** A block starts with what its first visited predecessor leaves, and only ever loses bindings after that. */
    private void propagate(List<Block> order) {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block each : order) {
                List<Change> list = changes.getOrDefault(each, List.of());
                enter(each);
                seek(list, list.size());
                for (Block successor : each.successors()) {
                    changed |= meet(successor);
                }
            }
        }
        block = null;
    }

    @SuppressWarnings("ReferenceEquality") // Bindings are interned.
    private boolean meet(Block successor) {
        @Nullable Binding[] start = atStart.putIfAbsent(successor, Arrays.copyOf(state, state.length));
        boolean changed = false;
        for (int i = 0; start != null && i < start.length; i++) {
            if (start[i] != null && start[i] != state[i]) {
                start[i] = null;
                changed = true;
            }
        }
        return changed;
    }
}
