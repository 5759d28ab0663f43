package dev.wavesmith.amdgpu.flow;

import java.util.Arrays;

/** An immutable set of the positions of blocks at which lanes may be waiting. It is as large as branches nest deep. */
final class WaitingSet {
    static final WaitingSet EMPTY = new WaitingSet(new int[0]);

    private final int[] ascending;

    private WaitingSet(int[] ascending) {
        this.ascending = ascending;
    }

    boolean isEmpty() {
        return ascending.length == 0;
    }

    int first() {
        return ascending[0];
    }

    WaitingSet withoutFirst() {
        return new WaitingSet(Arrays.copyOfRange(ascending, 1, ascending.length));
    }

    WaitingSet with(int position) {
        int found = Arrays.binarySearch(ascending, position);
        if (found >= 0) {
            return this;
        }
        int at = -found - 1;
        int[] larger = Arrays.copyOf(ascending, ascending.length + 1);
        System.arraycopy(ascending, at, larger, at + 1, ascending.length - at);
        larger[at] = position;
        return new WaitingSet(larger);
    }

    WaitingSet union(WaitingSet other) {
        if (isEmpty()) {
            return other;
        }
        WaitingSet union = this;
        for (int position : other.ascending) {
            union = union.with(position);
        }
        return union;
    }
}
