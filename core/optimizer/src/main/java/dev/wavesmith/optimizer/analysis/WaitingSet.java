package dev.wavesmith.optimizer.analysis;

import java.util.Arrays;

/**
 * An immutable set of the positions of blocks at which lanes may be waiting, as an ascending list. It is as long as
 * branches nest deep, so the sets of inner blocks share their tails with those of outer ones.
 */
final class WaitingSet {
    static final WaitingSet EMPTY = new WaitingSet();

    private final int first;
    private final WaitingSet rest;

    private WaitingSet() {
        first = Integer.MAX_VALUE;
        rest = this;
    }

    private WaitingSet(int first, WaitingSet rest) {
        this.first = first;
        this.rest = rest;
    }

    boolean isEmpty() {
        return this == EMPTY;
    }

    int first() {
        return first;
    }

    WaitingSet withoutFirst() {
        return rest;
    }

    WaitingSet with(int position) {
        return position < first ? new WaitingSet(position, this) : union(new WaitingSet(position, EMPTY));
    }

    /** Is one of the two sets itself if that holds the other, which keeps their tails shared. */
    WaitingSet union(WaitingSet other) {
        if (other == this || other.isEmpty() || isEmpty()) {
            return isEmpty() ? other : this;
        }
        int[] heads = new int[4];
        int count = 0;
        boolean holdsOther = true;
        boolean isHeldByOther = true;
        WaitingSet own = this;
        WaitingSet others = other;
        while (own != others && !own.isEmpty() && !others.isEmpty()) {
            int least = Math.min(own.first, others.first);
            heads = count < heads.length ? heads : Arrays.copyOf(heads, 2 * count);
            heads[count++] = least;
            holdsOther &= own.first == least;
            isHeldByOther &= others.first == least;
            own = own.first == least ? own.rest : own;
            others = others.first == least ? others.rest : others;
        }
        if (isHeldByOther && (own == others || own.isEmpty())) {
            return other;
        }
        if (holdsOther && (own == others || others.isEmpty())) {
            return this;
        }
        WaitingSet union = own.isEmpty() ? others : own;
        while (count > 0) {
            union = new WaitingSet(heads[--count], union);
        }
        return union;
    }
}
