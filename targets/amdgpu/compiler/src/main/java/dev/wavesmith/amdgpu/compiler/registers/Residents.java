package dev.wavesmith.amdgpu.compiler.registers;

import java.util.Arrays;

/** The virtual units that are in registers at one point, and which of them have no valid copy in their homes. */
final class Residents {
    private final int[] members;

    /** By unit: one more than its index among the members, or 0. */
    private final int[] ranks;

    private final boolean[] isDirty;
    private int size;

    Residents(int unitCount) {
        members = new int[unitCount];
        ranks = new int[unitCount];
        isDirty = new boolean[unitCount];
    }

    int size() {
        return size;
    }

    /** Removing a member moves the last one to its index. */
    int get(int index) {
        return members[index];
    }

    boolean has(int unit) {
        return ranks[unit] != 0;
    }

    boolean isDirty(int unit) {
        return isDirty[unit];
    }

    /** Adds a unit, or changes whether it is dirty. */
    void put(int unit, boolean dirty) {
        if (!has(unit)) {
            members[size++] = unit;
            ranks[unit] = size;
        }
        isDirty[unit] = dirty;
    }

    void remove(int unit) {
        if (has(unit)) {
            int last = members[--size];
            members[ranks[unit] - 1] = last;
            ranks[last] = ranks[unit];
            ranks[unit] = 0;
        }
    }

    void clear() {
        while (size > 0) {
            ranks[members[--size]] = 0;
        }
    }

    /** The members in ascending order, each as an <em>entry</em> that also says whether it is dirty. */
    int[] snapshot() {
        int[] entries = new int[size];
        for (int index = 0; index < size; index++) {
            entries[index] = entry(members[index], isDirty[members[index]]);
        }
        Arrays.sort(entries);
        return entries;
    }

    static boolean holds(int[] snapshot, int unit, boolean isDirty) {
        return Arrays.binarySearch(snapshot, entry(unit, isDirty)) >= 0;
    }

    static int entry(int unit, boolean dirty) {
        return unit << 1 | (dirty ? 1 : 0);
    }

    static int unitOf(int entry) {
        return entry >> 1;
    }

    static boolean isDirtyEntry(int entry) {
        return (entry & 1) != 0;
    }
}
