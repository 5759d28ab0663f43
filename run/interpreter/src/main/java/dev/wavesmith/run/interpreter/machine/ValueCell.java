package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.fault.Fault;

/**
 * Where a value lies in a {@link CallFrame}. A scalar takes one slot for each 64 bits, zero-extended; a vector or an
 * aggregate takes the slots of its elements in turn. Every lane of a scalar is that scalar.
 */
public final class ValueCell {

    /** Keeps a frame's arrays addressable. Verified input stays far below it. */
    private static final int MAXIMUM_SLOTS = 1 << 20;

    private final Type type;
    private final DataLayout layout;
    final int slot;
    final int size;
    final int lanes;

    /** The slots and the bits of one lane; for an aggregate, all slots and no bits. */
    final int words;

    final int width;
    final int stride;

    ValueCell(Type type, int slot, DataLayout layout) {
        this.type = type;
        this.layout = layout;
        this.slot = slot;
        size = slots(type, layout);
        lanes = type.lanes();
        words = size / lanes;
        width = type.isAggregate() || !type.isSized() ? 0 : (int) layout.bits(type.scalar());
        stride = type.isVector() ? words : 0;
    }

    private static int slots(Type type, DataLayout layout) {
        long slots = 0;
        if (type instanceof StructType struct) {
            for (Type field : struct.fields()) {
                slots += slots(field, layout);
            }
        } else if (type.isVector() || type instanceof ArrayType) {
            slots = Math.min(type.elementCount(), MAXIMUM_SLOTS + 1L) * slots(type.elementType(0), layout);
        } else if (type.isSized()) {
            slots = Math.ceilDiv(layout.bits(type), Long.SIZE);
        }
        if (slots > MAXIMUM_SLOTS) {
            throw new Fault(Fault.Kind.LIMIT, "a value of type " + type + " is too large");
        }
        return (int) slots;
    }

    public Type type() {
        return type;
    }

    /** The part that holds one element of a vector or aggregate. */
    public ValueCell element(int index) {
        int offset = 0;
        if (type instanceof StructType) {
            for (int field = 0; field < index; field++) {
                offset += slots(type.elementType(field), layout);
            }
        } else {
            offset = index * slots(type.elementType(0), layout);
        }
        return new ValueCell(type.elementType(index), slot + offset, layout);
    }

    /** Writes the value into {@code bytes} from bit {@code start} on, laid out as in memory. */
    public void pack(CallFrame frame, ValueBytes bytes, long start) {
        transfer(frame, bytes, start, true);
    }

    public void unpack(CallFrame frame, ValueBytes bytes, long start) {
        transfer(frame, bytes, start, false);
    }

    private void transfer(CallFrame frame, ValueBytes bytes, long start, boolean packs) {
        if (type.isAggregate()) {
            for (int index = 0; size > 0 && index < type.elementCount(); index++) {
                element(index).transfer(frame, bytes, start + layout.offset(type, index) * Byte.SIZE, packs);
            }
            return;
        }
        for (int index = 0; index < size; index++) {
            int within = index % words * Long.SIZE;
            long position = start + (long) (index / words) * width + within;
            int count = Math.min(Long.SIZE, width - within);
            if (packs) {
                bytes.put(position, count, frame.bits[slot + index], frame.undefined[slot + index]);
            } else {
                frame.bits[slot + index] = bytes.get(position, count);
                frame.undefined[slot + index] = bytes.isUndefined(position, count);
            }
        }
    }
}
