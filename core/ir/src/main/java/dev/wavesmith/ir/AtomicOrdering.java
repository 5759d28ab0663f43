package dev.wavesmith.ir;

import java.util.Locale;

/** How an atomic operation is ordered with other memory accesses. */
public enum AtomicOrdering {
    NOT_ATOMIC,
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST;

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean acquires() {
        return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
    }

    public boolean releases() {
        return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
    }
}
