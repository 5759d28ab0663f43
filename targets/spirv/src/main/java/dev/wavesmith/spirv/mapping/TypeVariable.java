package dev.wavesmith.spirv.mapping;

import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.StorageClass;
import org.jspecify.annotations.Nullable;

/**
 * A type that is being inferred, as a node of a union-find forest. It is open, a known type, or a pointer to another
 * variable. Unlike in Hindley-Milner inference, two types that disagree are no error: they stay apart.
 */
final class TypeVariable {
    /** Longer chains of pointers to pointers end in bytes. This bounds every walk along one. */
    private static final int MAX_INDIRECTION = 6;

    private @Nullable TypeVariable parent;
    private @Nullable SpirvType known;
    private @Nullable TypeVariable pointee;
    private StorageClass storage = StorageClass.Function;

    static TypeVariable open() {
        return new TypeVariable();
    }

    static TypeVariable of(SpirvType type) {
        if (type.isPointer()) {
            return pointer(type.storage(), of(type.pointee()));
        }
        TypeVariable variable = new TypeVariable();
        variable.known = type;
        return variable;
    }

    static TypeVariable pointer(StorageClass storage, TypeVariable pointee) {
        TypeVariable variable = new TypeVariable();
        variable.storage = storage;
        variable.pointee = pointee;
        return variable;
    }

    /** What this points at; a variable of no consequence if it is no pointer. */
    TypeVariable pointee() {
        TypeVariable inner = root().pointee;
        return inner == null ? open() : inner;
    }

    /** Whether this is a known type, or a pointer to one, however indirectly. */
    boolean isDecided() {
        TypeVariable inner = root();
        for (int depth = 0; depth < MAX_INDIRECTION && inner.pointee != null; depth++) {
            inner = inner.pointee.root();
        }
        return !inner.isOpen();
    }

    /** 2 if it is decided, 1 if it is only known to point at some pointer, and else 0. */
    int certainty() {
        return isDecided() ? 2 : pointee().root().isOpen() ? 0 : 1;
    }

    /** Says that a pointer of the IR stands for an image, an event or the like, unless it is known to be an address. */
    void becomeHandle(SpirvType handle) {
        TypeVariable root = root();
        if (root.pointee != null && root.pointee.root().isOpen()) {
            root.pointee = null;
            root.known = handle;
        }
    }

    /** Makes two variables one, if what is known of them agrees. */
    void unify(TypeVariable other) {
        if (!agrees(other)) {
            return;
        }
        TypeVariable left = root();
        TypeVariable right = other.root();
        while (left != right) {
            TypeVariable leftPointee = left.pointee;
            TypeVariable rightPointee = right.pointee;
            if (left.known != null || right.isOpen()) {
                right.parent = left;
            } else {
                left.parent = right;
            }
            if (leftPointee == null || rightPointee == null) {
                return;
            }
            left = leftPointee.root();
            right = rightPointee.root();
        }
    }

    private boolean agrees(TypeVariable other) {
        TypeVariable left = root();
        TypeVariable right = other.root();
        for (int depth = 0; depth < MAX_INDIRECTION && left != right; depth++) {
            if (left.isOpen() || right.isOpen()) {
                return !left.contains(right) && !right.contains(left);
            }
            if (left.pointee == null || right.pointee == null) {
                return left.known == right.known || left.mayBe(right) || right.mayBe(left);
            }
            if (left.storage != right.storage) {
                return false;
            }
            left = left.pointee.root();
            right = right.pointee.root();
        }
        return left == right;
    }

    /** Whether this is a pointer that nothing has been read through, and so may be the other's handle. */
    private boolean mayBe(TypeVariable other) {
        return pointee != null && pointee.root().isOpen() && other.known != null && other.known.isHandle();
    }

    private boolean contains(TypeVariable other) {
        TypeVariable inner = pointee;
        for (int depth = 0; depth < MAX_INDIRECTION && inner != null; depth++) {
            if (inner.root() == other) {
                return true;
            }
            inner = inner.root().pointee;
        }
        return false;
    }

    /** The type, with {@code otherwise} for whatever is still open. */
    SpirvType resolve(SpirvType otherwise) {
        return resolve(otherwise, 0);
    }

    private SpirvType resolve(SpirvType otherwise, int depth) {
        TypeVariable root = root();
        if (root.known != null) {
            return root.known;
        }
        return root.pointee == null || depth == MAX_INDIRECTION
                ? otherwise
                : root.pointee.resolve(otherwise, depth + 1).pointer(root.storage);
    }

    private boolean isOpen() {
        return known == null && pointee == null;
    }

    private TypeVariable root() {
        TypeVariable root = this;
        while (root.parent != null) {
            if (root.parent.parent != null) {
                root.parent = root.parent.parent;
            }
            root = root.parent;
        }
        return root;
    }
}
