package dev.wavesmith.amdgpu.debug;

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
    final List<Bindings.Fragment> fragments = new ArrayList<>();

    final List<Stay> stays = new ArrayList<>();
    private boolean isLocated;
    private boolean wasEverLost;

    Variable(MetadataNode node) {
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

    /** Notes where it is during one instruction of its scope; an empty expression means nowhere. */
    void locate(byte[] expression, int start, int end) {
        // Code of other scopes in between does not interrupt a stay, since the variable cannot be named there.
        boolean continues = isLocated && Arrays.equals(stays.getLast().expression, expression);
        isLocated = expression.length > 0;
        wasEverLost |= !isLocated;
        if (isLocated && !continues) {
            stays.add(new Stay(start, expression));
        }
        if (isLocated) {
            stays.getLast().end = end;
        }
    }

    /** Whether one expression holds in all of its scope. */
    boolean hasSingleLocation() {
        return stays.size() == 1 && !wasEverLost;
    }
}
