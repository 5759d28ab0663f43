package dev.wavesmith.amdgpu.compiler.schedule;

/** The nodes that a list scheduler may place next, by ascending rank. It is cheap to change near its greatest. */
final class ReadyList {
    private final int[] nodes;
    private int size;

    ReadyList(int capacity) {
        nodes = new int[capacity];
    }

    int size() {
        return size;
    }

    int get(int rank) {
        return nodes[rank];
    }

    void add(int node) {
        int rank = size++;
        for (; rank > 0 && nodes[rank - 1] > node; rank--) {
            nodes[rank] = nodes[rank - 1];
        }
        nodes[rank] = node;
    }

    int remove(int rank) {
        int node = nodes[rank];
        size--;
        for (int later = rank; later < size; later++) {
            nodes[later] = nodes[later + 1];
        }
        return node;
    }
}
