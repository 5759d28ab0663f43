package dev.wavesmith.run.memory;

import java.util.function.LongUnaryOperator;

/** Bytes that a kernel reads and writes, little-endian and at any alignment. Callers check bounds first. */
public abstract sealed class Storage permits ByteStorage, FirstTouchStorage {
    private volatile boolean hasUpdates;

    Storage() {}

    public abstract boolean contains(long offset, long size);

    /** Reads 1 to 8 bytes, zero-extended. */
    public abstract long load(long offset, int size);

    /** Writes the low 1 to 8 bytes of a value. */
    public final void store(long offset, int size, long value) {
        // A store between the load and the store of an update would be lost, and it may be what frees a lock.
        if (hasUpdates) {
            synchronized (this) {
                write(offset, size, value);
            }
        } else {
            write(offset, size, value);
        }
    }

    abstract void write(long offset, int size, long value);

    /** Whether anything has been stored. */
    public abstract boolean wasStored();

    /**
     * Replaces a value by a function of it, atomically, and returns the old one. Only a store that is under way when
     * the very first update begins is not excluded.
     */
    public final synchronized long update(long offset, int size, LongUnaryOperator function) {
        hasUpdates = true;
        long old = load(offset, size);
        write(offset, size, function.applyAsLong(old));
        return old;
    }
}
