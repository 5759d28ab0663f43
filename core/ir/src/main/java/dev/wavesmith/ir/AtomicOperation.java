package dev.wavesmith.ir;

import java.util.Locale;

/** What an {@code atomicrmw} computes. */
public enum AtomicOperation {
    XCHG,
    ADD,
    SUB,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    FADD,
    FSUB,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT;

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isFloat() {
        return name().charAt(0) == 'F';
    }
}
