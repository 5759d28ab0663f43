package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import org.jspecify.annotations.Nullable;

/**
 * Type-based aliasing, from {@code !tbaa}. A tag names a base type, an offset into it, and the scalar type that is
 * accessed there. A type lists its fields with their offsets, and a scalar's only field is the type that may alias it.
 * Two accesses overlap only if the path down from one base passes through the other.
 */
final class TypeTags {
    /** Metadata may have cycles; real types nest far less. */
    private static final int MAX_DEPTH = 32;

    private TypeTags() {}

    static boolean mayOverlap(Instruction first, Instruction second) {
        MetadataNode a = first.metadata("tbaa");
        MetadataNode b = a == null ? null : second.metadata("tbaa");
        if (a == null || b == null || a == b || !isTag(a) || !isTag(b)) {
            return true;
        }
        MetadataNode root = rootOf(a);
        return root == null || !isSame(root, rootOf(b)) || reaches(a, b) || reaches(b, a);
    }

    /** Other forms, in which a type starts with its parent and not its name, count as unknown. */
    private static boolean isTag(MetadataNode tag) {
        MetadataNode base = tag.operandCount() >= 3 ? tag.node(0) : null;
        return base != null && base.operandCount() > 1 && base.node(0) == null && tag.node(1) != null;
    }

    private static @Nullable MetadataNode rootOf(MetadataNode tag) {
        MetadataNode type = tag.node(1);
        for (int depth = 0; type != null && depth < MAX_DEPTH; depth++) {
            if (type.operandCount() < 2) {
                return type;
            }
            type = type.node(1);
        }
        return null;
    }

    /** Whether {@code outer} may access the object that {@code inner} does, as a part of its own base. */
    private static boolean reaches(MetadataNode outer, MetadataNode inner) {
        MetadataNode type = outer.node(0);
        long offset = outer.integer(2, 0);
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            if (type == null || type.operandCount() < 2) {
                return false;
            }
            // A namesake at another offset may still hold the type: C gives all its untagged structs the empty name.
            if (isSame(type, inner.node(0))
                    && (offset == inner.integer(2, 0) || isSame(type, inner.node(1)) || isSame(type, outer.node(1)))) {
                return true;
            }
            int field = 1;
            while (field + 3 < type.operandCount() && type.integer(field + 3, 0) <= offset) {
                field += 2;
            }
            offset -= field + 1 < type.operandCount() ? type.integer(field + 1, 0) : 0;
            type = type.node(field);
        }
        return true;
    }

    /** By name, since linked modules bring their own nodes for one type. */
    private static boolean isSame(MetadataNode type, @Nullable MetadataNode other) {
        return type == other
                || (other != null
                        && type.operandCount() > 0
                        && other.operandCount() > 0
                        && type.string(0).equals(other.string(0)));
    }
}
