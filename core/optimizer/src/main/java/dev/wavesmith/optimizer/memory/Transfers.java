package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.Collections;

/** Does a piece of the work of a {@code memset} or {@code memcpy}, on the side that is not the alloca. */
final class Transfers {
    private Transfers() {}

    /** The value that the call writes, {@code offset} bytes into its destination. */
    static Value read(Instruction call, long offset, Type type, Builder b) {
        Value source = call.operand(1);
        if (source.type().isPointer()) {
            return b.load(type, b.pointerAdd(source, offset), alignment(call, 1, offset));
        }
        if (Patterns.isZero(source)) {
            return b.zero(type);
        }
        return new SlotPieces(b).join(Collections.nCopies((int) b.dataLayout().storeSize(type), source), type);
    }

    /** Stores a value that the call reads, {@code offset} bytes into its destination. */
    static void write(Instruction call, long offset, Value value, Builder b) {
        b.store(value, b.pointerAdd(call.operand(0), offset), alignment(call, 0, offset));
    }

    private static long alignment(Instruction call, int argument, long offset) {
        return DataLayout.alignmentAt(call.attributeList().parameter(argument).alignment(), offset);
    }
}
