package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A local variable in one {@link Scope}, and where it is in each part of that scope's code. */
final class Variable {
    /** A range of the code with the DWARF expression that holds in it. */
    static final class Stay {
        final int start;
        final byte[] expression;
        int end;

        Stay(int start, byte[] expression) {
            this.start = start;
            this.expression = expression;
        }
    }

    /** The DILocalVariable. */
    final MetadataNode node;
    /** Its size, or 0 if that is not known. */
    final long bits;
    /** The parts of it that debug records assign, by rising offset. */
    final List<VariableBindings.Fragment> fragments = new ArrayList<>();

    final List<Stay> stays = new ArrayList<>();
    private final Scope scope;
    private boolean isStale;
    private boolean isLocated;
    private boolean wasEverLost;

    Variable(MetadataNode node, Scope scope) {
        this.scope = scope;
        this.node = node;
        this.bits = sizeOf(node.node("type"));
    }

    /** Typedefs and qualifiers have no size of their own. */
    private static long sizeOf(@Nullable MetadataNode declared) {
        MetadataNode type = declared;
        for (int depth = 0; type != null && depth < Limits.NESTING_DEPTH; depth++) {
            if (type.integer("size", 0) != 0) {
                return type.integer("size", 0);
            }
            type = type.node("baseType");
        }
        return 0;
    }

    /** Has its location worked out again at the next instruction of its scope. */
    void invalidate() {
        if (!isStale) {
            isStale = true;
            scope.stale.add(this);
        }
    }

    /** Notes where it is from an instruction on that its scope is about to cover; an empty expression means nowhere. */
    void locate(byte[] expression, int start) {
        isStale = false;
        // Code of other scopes in between does not interrupt a stay, since the variable cannot be named there.
        if (isLocated && Arrays.equals(stays.getLast().expression, expression)) {
            return;
        }
        endStay();
        isLocated = expression.length > 0;
        wasEverLost |= !isLocated;
        if (isLocated) {
            stays.add(new Stay(start, expression));
        }
    }

    /** Lets its last stay reach as far as its scope does so far. */
    void endStay() {
        if (isLocated) {
            stays.getLast().end = scope.end();
        }
    }

    /** Whether one expression holds in all of its scope. */
    boolean hasSingleLocation() {
        return stays.size() == 1 && !wasEverLost;
    }
}
