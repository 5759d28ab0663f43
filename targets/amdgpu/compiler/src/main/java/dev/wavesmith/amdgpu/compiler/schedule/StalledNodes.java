package dev.wavesmith.amdgpu.compiler.schedule;

import java.util.Arrays;

/** The nodes that wait only for time to pass, in a heap by the slot at which it has. */
final class StalledNodes {
    private long[] heap = new long[Long.SIZE];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** The slot of the first. */
    int nextSlot() {
        return size == 0 ? Integer.MAX_VALUE : (int) (heap[0] >> Integer.SIZE);
    }

    void add(int node, int slot) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        long entry = (long) slot << Integer.SIZE | node;
        int at = size++;
        for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = entry;
    }

    int removeFirst() {
        int node = (int) heap[0];
        long entry = heap[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= entry) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = entry;
        return node;
    }
}
