package dev.wavesmith.amdgpu.compiler.registers;

/** Ascending lists of ints, one for each unit, in one array. They are counted first, and then filled in order. */
final class SortedLists {
    /** What a search finds when there is nothing to find. */
    static final int NEVER = Integer.MAX_VALUE;

    /** While filling, a list's entry is one place on, and holds where its next element goes. */
    private final int[] starts;

    private int[] elements = {};

    SortedLists(int lists) {
        starts = new int[lists + 2];
    }

    void count(int list) {
        starts[list + 2]++;
    }

    void startFilling() {
        for (int list = 1; list < starts.length; list++) {
            starts[list] += starts[list - 1];
        }
        elements = new int[starts[starts.length - 1]];
    }

    /** Returns the element's index among those of all lists. */
    int add(int list, int element) {
        elements[starts[list + 1]] = element;
        return starts[list + 1]++;
    }

    int size() {
        return elements.length;
    }

    int start(int list) {
        return starts[list];
    }

    int end(int list) {
        return starts[list + 1];
    }

    int get(int index) {
        return elements[index];
    }

    /** The index of a list's first element that is at least {@code least}, or else its end. */
    int search(int list, int least) {
        int low = start(list);
        int high = end(list);
        while (low < high) {
            int middle = (low + high) >>> 1;
            low = elements[middle] < least ? middle + 1 : low;
            high = elements[middle] < least ? high : middle;
        }
        return low;
    }

    /** That element, or {@link #NEVER}. */
    int atLeast(int list, int least) {
        int index = search(list, least);
        return index < end(list) ? elements[index] : NEVER;
    }
}
