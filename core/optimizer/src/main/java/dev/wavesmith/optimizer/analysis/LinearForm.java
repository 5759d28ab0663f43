package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An integer or an address as {@code base + factor * atom + ... + constant}, modulo two to the power of its width. Two
 * values with {@linkplain #hasSameTerms the same terms} differ by a constant. Immutable.
 */
public final class LinearForm {
    /** Longer sums are rare in addresses, and every step of one would copy all its terms. */
    static final int MAX_TERMS = 8;

    private static final Term[] NO_TERMS = {};

    /** How an atom gets from its own width to that of the form. */
    public enum Extension {
        NONE,
        SIGNED,
        UNSIGNED
    }

    /** A multiple of a value that is not taken apart further. */
    public record Term(LocalValue atom, Extension extension, long factor) {
        /** Terms are kept in this order. */
        int compareAtom(Term other) {
            return atom != other.atom
                    ? Integer.compare(atom.id(), other.atom.id())
                    : extension.compareTo(other.extension);
        }
    }

    private final @Nullable Value base;
    private final Term[] terms;
    private final long constant;
    private final int width;
    private final boolean mayAddPoison;

    private LinearForm(@Nullable Value base, Term[] terms, long constant, int width, boolean mayAddPoison) {
        this.base = base;
        this.terms = terms;
        this.constant = wrap(constant, width);
        this.width = width;
        this.mayAddPoison = mayAddPoison;
    }

    static LinearForm ofConstant(long constant, int width) {
        return new LinearForm(null, NO_TERMS, constant, width, false);
    }

    static LinearForm ofBase(Value base, long offset, int width) {
        return new LinearForm(base, NO_TERMS, offset, width, false);
    }

    static LinearForm ofAtom(LocalValue atom, Extension extension, int width) {
        return new LinearForm(null, new Term[] {new Term(atom, extension, 1)}, 0, width, false);
    }

    /** The pointer that an address starts from; for an integer, a constant whose value only the linker knows. */
    public @Nullable Value base() {
        return base;
    }

    public int termCount() {
        return terms.length;
    }

    public Term term(int index) {
        return terms[index];
    }

    /** Sign-extended from the width. */
    public long constant() {
        return constant;
    }

    public boolean isConstant() {
        return base == null && terms.length == 0;
    }

    /** Whether the value may be poison although its atoms are not: by an unproved flag, or a term that has cancelled. */
    public boolean mayAddPoison() {
        return mayAddPoison;
    }

    public boolean hasSameTerms(LinearForm other) {
        if (base != other.base || width != other.width || terms.length != other.terms.length) {
            return false;
        }
        for (int i = 0; i < terms.length; i++) {
            if (terms[i].compareAtom(other.terms[i]) != 0 || terms[i].factor != other.terms[i].factor) {
                return false;
            }
        }
        return true;
    }

    /** For a form with the same terms, what must be added to it to get this one. */
    public long distanceFrom(LinearForm other) {
        return wrap(constant - other.constant, width);
    }

    /** A key that is equal for forms with the same terms. */
    public Family family() {
        return new Family(this);
    }

    /** All the forms that differ from this member by a constant. */
    public record Family(LinearForm member) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Family family && member.hasSameTerms(family.member);
        }

        @Override
        public int hashCode() {
            int hash = member.base instanceof LocalValue local ? local.id() : Objects.hashCode(member.base);
            for (Term term : member.terms) {
                hash = (hash * 31 + term.atom.id()) * 31 + Long.hashCode(term.factor);
            }
            return hash;
        }
    }

    public int width() {
        return width;
    }

    LinearForm trusting(boolean flags) {
        return !flags || mayAddPoison ? this : new LinearForm(base, terms, constant, width, true);
    }

    /** This form plus a multiple of another; null if that has too many terms or bases. */
    @Nullable
    LinearForm plus(LinearForm other, long factor) {
        if (other.base != null && (base != null || factor != 1)) {
            return null;
        }
        Term[] sum =
                terms.length == 0 && factor == 1 && width == other.width ? other.terms : merge(other.terms, factor);
        return sum.length > MAX_TERMS
                ? null
                : new LinearForm(
                        base != null ? base : other.base,
                        sum,
                        constant + other.constant * factor,
                        width,
                        mayAddPoison || other.mayAddPoison || lacksAny(sum, other.terms));
    }

    /** Both are in the order of their atoms. */
    private static boolean lacksAny(Term[] sum, Term[] added) {
        int found = 0;
        for (int i = 0; i < sum.length && found < added.length; i++) {
            found += sum[i].compareAtom(added[found]) == 0 ? 1 : 0;
        }
        return found < added.length;
    }

    private Term[] merge(Term[] added, long factor) {
        if (added.length == 0) {
            return terms;
        }
        Term[] merged = new Term[terms.length + added.length];
        int count = 0;
        int own = 0;
        for (Term term : added) {
            while (own < terms.length && terms[own].compareAtom(term) < 0) {
                merged[count++] = terms[own++];
            }
            long earlier = own < terms.length && terms[own].compareAtom(term) == 0 ? terms[own++].factor : 0;
            long total = wrap(earlier + term.factor * factor, width);
            if (total != 0) {
                merged[count++] = total == term.factor ? term : new Term(term.atom, term.extension, total);
            }
        }
        while (own < terms.length) {
            merged[count++] = terms[own++];
        }
        return count == merged.length ? merged : Arrays.copyOf(merged, count);
    }

    private static long wrap(long value, int width) {
        int unused = Long.SIZE - width;
        return value << unused >> unused;
    }
}
