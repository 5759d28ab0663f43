package dev.wavesmith.ir;

/** What a call may do to memory, or to any other state. */
public enum MemoryEffect {
    NONE,
    READ,
    WRITE,
    READ_WRITE;

    public static MemoryEffect of(boolean reads, boolean writes) {
        if (reads) {
            return writes ? READ_WRITE : READ;
        }
        return writes ? WRITE : NONE;
    }

    public boolean reads() {
        return this == READ || this == READ_WRITE;
    }

    public boolean writes() {
        return this == WRITE || this == READ_WRITE;
    }

    /** What both allow. */
    public MemoryEffect and(MemoryEffect other) {
        return of(reads() && other.reads(), writes() && other.writes());
    }
}
