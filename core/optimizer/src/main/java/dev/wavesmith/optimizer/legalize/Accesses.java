package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import java.util.List;

/** Makes the loads and stores that together do the work of one. */
public final class Accesses {
    private Accesses() {}

    /** Loads another type from {@code offset} bytes after the address of {@code load}, in the same manner. */
    public static Instruction loadPart(Builder b, Instruction load, Type type, long offset) {
        Instruction part = load.copy(type, b.pointerAdd(load.pointer(), offset));
        part.setAttachments(List.of());
        AccessMetadata.copy(load, part);
        return b.insert(part).setAlignment(DataLayout.alignmentAt(load.alignment(), offset));
    }

    /** Stores another value {@code offset} bytes after the address of {@code store}, in the same manner. */
    public static void storePart(Builder b, Instruction store, Value value, long offset) {
        Instruction part = store.copy(Type.VOID, value, b.pointerAdd(store.pointer(), offset));
        b.insert(part).setAlignment(DataLayout.alignmentAt(store.alignment(), offset));
    }
}
