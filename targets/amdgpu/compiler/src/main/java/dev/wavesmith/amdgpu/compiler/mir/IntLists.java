package dev.wavesmith.amdgpu.compiler.mir;

import java.util.Arrays;

/** Many lists of ints in two arrays. Each is walked from its newest element, by links that end in {@link #END}. */
public final class IntLists {
    public static final int END = 0;

    private final int[] heads;

    /** Pairs of an element and the link to the one after it. */
    private int[] cells;

    private int size = 2;

    /** @param expected about how many elements there will be in all */
    public IntLists(int lists, int expected) {
        heads = new int[lists];
        cells = new int[2 * expected + 2];
    }

    /** Lists that last for one pass. */
    public IntLists(ScratchTables scratch, int lists, int expected) {
        heads = scratch.zeros(lists);
        cells = scratch.zeros(2 * expected + 2);
    }

    public void add(int list, int element) {
        if (size + 2 > cells.length) {
            cells = Arrays.copyOf(cells, 2 * size);
        }
        cells[size] = element;
        cells[size + 1] = heads[list];
        heads[list] = size;
        size += 2;
    }

    public void clear(int list) {
        heads[list] = END;
    }

    public int first(int list) {
        return heads[list];
    }

    public int next(int link) {
        return cells[link + 1];
    }

    void setElement(int link, int element) {
        cells[link] = element;
    }

    public int element(int link) {
        return cells[link];
    }
}
