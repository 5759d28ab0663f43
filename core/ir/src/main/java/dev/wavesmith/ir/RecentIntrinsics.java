package dev.wavesmith.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declarations of intrinsics that were last asked for, which saves spelling out their names. Thread-safe. */
final class RecentIntrinsics {
    /** A power of two, and several times what one module calls. */
    private static final int SLOTS = 128;

    /** Its final field makes the function visible to a thread that finds the entry without a lock. */
    private record Entry(Function declaration) {}

    private final @Nullable Entry[] entries = new Entry[SLOTS];

    @Nullable
    Function find(Intrinsic intrinsic, Type returnType, Value[] arguments) {
        Entry entry = entries[slot(intrinsic, returnType)];
        if (entry == null
                || entry.declaration.intrinsic() != intrinsic
                || entry.declaration.returnType() != returnType) {
            return null;
        }
        List<Type> parameters = entry.declaration.functionType().parameters();
        boolean matches = parameters.size() == arguments.length;
        for (int i = 0; matches && i < arguments.length; i++) {
            matches = parameters.get(i) == arguments[i].type;
        }
        return matches ? entry.declaration : null;
    }

    void add(Function declaration) {
        entries[slot(declaration.intrinsic(), declaration.returnType())] = new Entry(declaration);
    }

    /** For when a function is removed or renamed. */
    void clear() {
        Arrays.fill(entries, null);
    }

    @SuppressWarnings("EnumOrdinal") // It is only hashed.
    private static int slot(Intrinsic intrinsic, Type returnType) {
        return (intrinsic.ordinal() + 5 * returnType.bits()) & (SLOTS - 1);
    }
}
