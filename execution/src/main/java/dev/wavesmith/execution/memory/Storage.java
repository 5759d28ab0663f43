package dev.wavesmith.execution.memory;

import java.util.function.LongUnaryOperator;

/** Bytes that a kernel reads and writes, little-endian and at any alignment. Callers check bounds first. */
public abstract sealed class Storage permits ByteStorage, FirstTouchStorage {
    Storage() {}

    public abstract boolean contains(long offset, long size);

    /** Reads 1 to 8 bytes, zero-extended. */
    public abstract long load(long offset, int size);

    /** Writes the low 1 to 8 bytes of a value. */
    public abstract void store(long offset, int size, long value);

    /** Whether anything has been stored. */
    public abstract boolean wasStored();

    /** Replaces a value by a function of it, atomically among the callers of this method, and returns the old one. */
    public final synchronized long update(long offset, int size, LongUnaryOperator function) {
        long old = load(offset, size);
        store(offset, size, function.applyAsLong(old));
        return old;
    }
}
