package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The condition of an {@code icmp}, or of an {@code fcmp} if it starts with {@code F}. */
public enum Predicate {
    // A float predicate's ordinal is its truth table: 1 equal, 2 greater, 4 less, 8 unordered.
    FFALSE,
    FOEQ,
    FOGT,
    FOGE,
    FOLT,
    FOLE,
    FONE,
    FORD,
    FUNO,
    FUEQ,
    FUGT,
    FUGE,
    FULT,
    FULE,
    FUNE,
    FTRUE,
    EQ,
    NE,
    UGT,
    UGE,
    ULT,
    ULE,
    SGT,
    SGE,
    SLT,
    SLE;

    private static final List<Predicate> ALL = List.of(values());
    private static final int FLOAT_COUNT = 16;
    private static final int FIRST_INTEGER_CODE = 32;

    /** The predicate with this {@link #code()}, if any. */
    @Internal
    public static @Nullable Predicate ofCode(long code) {
        for (Predicate predicate : ALL) {
            if (predicate.code() == code) {
                return predicate;
            }
        }
        return null;
    }

    /** LLVM's number, which bitcode and {@code llvm.amdgcn.icmp} use. */
    @SuppressWarnings("EnumOrdinal")
    @Internal
    public int code() {
        return ordinal() < FLOAT_COUNT ? ordinal() : ordinal() - FLOAT_COUNT + FIRST_INTEGER_CODE;
    }

    public String keyword() {
        return name().substring(isFloat() ? 1 : 0).toLowerCase(Locale.ROOT);
    }

    public boolean isFloat() {
        return code() < FLOAT_COUNT;
    }

    public boolean isSigned() {
        return this == SGT || this == SGE || this == SLT || this == SLE;
    }

    public boolean isUnsigned() {
        return this == UGT || this == UGE || this == ULT || this == ULE;
    }

    /** Whether this is the integer {@code eq} or {@code ne}. */
    public boolean isEquality() {
        return this == EQ || this == NE;
    }

    /** The predicate that holds exactly when this one does not. */
    public Predicate inverse() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case UGT -> ULE;
            case UGE -> ULT;
            case ULT -> UGE;
            case ULE -> UGT;
            case SGT -> SLE;
            case SGE -> SLT;
            case SLT -> SGE;
            case SLE -> SGT;
            default -> ALL.get(code() ^ 15);
        };
    }

    /** The predicate that gives the same answer with the operands exchanged. */
    public Predicate swapped() {
        return switch (this) {
            case EQ, NE -> this;
            case UGT -> ULT;
            case UGE -> ULE;
            case ULT -> UGT;
            case ULE -> UGE;
            case SGT -> SLT;
            case SGE -> SLE;
            case SLT -> SGT;
            case SLE -> SGE;
            default -> ALL.get((code() & 9) | (code() & 2) << 1 | (code() & 4) >> 1);
        };
    }

    /** The answer for two integers that compare as {@code order} says: negative, zero or positive. */
    @Internal
    public boolean holdsFor(int order) {
        return switch (this) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case UGT, SGT -> order > 0;
            case UGE, SGE -> order >= 0;
            case ULT, SLT -> order < 0;
            case ULE, SLE -> order <= 0;
            default -> holdsFor(order, 0);
        };
    }

    /** The answer of a float predicate. */
    @Internal
    public boolean holdsFor(double left, double right) {
        int relation = (left == right ? 1 : 0) | (left > right ? 2 : 0) | (left < right ? 4 : 0);
        return (code() & (relation == 0 ? 8 : relation)) != 0;
    }
}
