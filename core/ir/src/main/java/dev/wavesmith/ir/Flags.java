package dev.wavesmith.ir;

/** The bits of {@link Instruction#flags()}. */
public final class Flags {
    /** No unsigned wrap: add, sub, mul, shl, trunc and getelementptr. */
    public static final int NUW = 1;

    /** No signed wrap. */
    public static final int NSW = 1 << 1;

    public static final int EXACT = 1 << 2;
    public static final int DISJOINT = 1 << 3;
    public static final int NNEG = 1 << 4;
    public static final int SAMESIGN = 1 << 5;

    /** On getelementptr; promises all that {@link #NUSW} does, whether or not that bit is set. */
    public static final int INBOUNDS = 1 << 6;

    public static final int NUSW = 1 << 7;
    public static final int REASSOC = 1 << 8;
    public static final int NNAN = 1 << 9;
    public static final int NINF = 1 << 10;
    public static final int NSZ = 1 << 11;
    public static final int ARCP = 1 << 12;
    public static final int CONTRACT = 1 << 13;
    public static final int AFN = 1 << 14;
    public static final int VOLATILE = 1 << 15;

    /** On cmpxchg. */
    public static final int WEAK = 1 << 16;

    public static final int TAIL = 1 << 17;
    public static final int MUSTTAIL = 1 << 18;
    public static final int NOTAIL = 1 << 19;

    /** All the fast-math flags. */
    public static final int FAST = REASSOC | NNAN | NINF | NSZ | ARCP | CONTRACT | AFN;

    /** The promises that make the result poison when they are broken. */
    public static final int POISON_GENERATING =
            NUW | NSW | EXACT | DISJOINT | NNEG | SAMESIGN | INBOUNDS | NUSW | NNAN | NINF;

    private Flags() {}
}
