package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Type;

/** One call of a function. Poison and undef are one thing here: a slot is either defined or not. */
public final class CallFrame {
    final Routine routine;
    final long[] bits;
    final boolean[] undefined;
    final int stackMark;
    int next;

    CallFrame(Routine routine, long[] bits, boolean[] undefined, int stackMark) {
        this.routine = routine;
        this.bits = bits;
        this.undefined = undefined;
        this.stackMark = stackMark;
    }

    /** Copies a value of any type, from this frame or another. */
    public void copy(ValueCell target, CallFrame source, ValueCell value) {
        System.arraycopy(source.bits, value.slot, bits, target.slot, target.size);
        System.arraycopy(source.undefined, value.slot, undefined, target.slot, target.size);
    }

    public void copyLane(ValueCell target, int targetLane, CallFrame source, ValueCell value, int lane) {
        for (int word = 0; word < target.words; word++) {
            int to = target.slot + targetLane * target.stride + word;
            bits[to] = source.bits[value.slot + lane * value.stride + word];
            undefined[to] = source.undefined[value.slot + lane * value.stride + word];
        }
    }

    /** The value of a lane that holds a float. */
    public double number(ValueCell register, int lane) {
        long encoding = bits[register.slot + lane * register.stride];
        Type type = register.type().scalar();
        if (type == Type.FLOAT) {
            return Float.intBitsToFloat((int) encoding);
        }
        return Latitude.format(type).decode(encoding);
    }

    boolean isUndefined(int slot, int count) {
        for (int index = 0; index < count; index++) {
            if (undefined[slot + index]) {
                return true;
            }
        }
        return false;
    }

    boolean isPartlyDefined(ValueCell register) {
        for (int index = 0; index < register.size; index++) {
            if (!undefined[register.slot + index]) {
                return true;
            }
        }
        return register.size == 0;
    }

    void setUndefined(int slot, int count, boolean isUndefined) {
        for (int index = 0; index < count; index++) {
            undefined[slot + index] = isUndefined;
        }
    }
}
