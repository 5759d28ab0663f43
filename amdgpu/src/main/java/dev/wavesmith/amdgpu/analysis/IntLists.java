package dev.wavesmith.amdgpu.analysis;

import java.util.Arrays;

/** Many lists of ints in two arrays. Each is walked from its newest element, by links that end in {@link #END}. */
public final class IntLists {
    public static final int END = 0;

    private static final int INITIAL_CAPACITY = 64;

    private final int[] heads;
    private int[] elements = new int[INITIAL_CAPACITY];
    private int[] links = new int[INITIAL_CAPACITY];
    private int size = 1;

    public IntLists(int lists) {
        heads = new int[lists];
    }

    public void add(int list, int element) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, 2 * size);
            links = Arrays.copyOf(links, 2 * size);
        }
        elements[size] = element;
        links[size] = heads[list];
        heads[list] = size++;
    }

    public void clear(int list) {
        heads[list] = END;
    }

    public int first(int list) {
        return heads[list];
    }

    public int next(int link) {
        return links[link];
    }

    public int element(int link) {
        return elements[link];
    }
}
