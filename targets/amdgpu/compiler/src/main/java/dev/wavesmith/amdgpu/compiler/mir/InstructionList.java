package dev.wavesmith.amdgpu.compiler.mir;

import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;

/** The instructions of a block, as a list for those who edit them and as a bare array for the many who only read. */
public final class InstructionList extends AbstractList<MachineInstruction> implements RandomAccess {
    private static final int LEAST_CAPACITY = 16;

    private MachineInstruction[] elements;
    private int size;

    /** An empty list, which a pass fills and then {@linkplain MachineBlock#setInstructions gives to a block}. */
    public InstructionList(int capacity) {
        elements = new MachineInstruction[capacity];
    }

    /** The list's own array, cut to its size. */
    MachineInstruction[] array() {
        if (elements.length != size) {
            resize(size);
        }
        return elements;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public MachineInstruction get(int index) {
        return elements[Objects.checkIndex(index, size)];
    }

    @Override
    public MachineInstruction set(int index, MachineInstruction instruction) {
        MachineInstruction old = get(index);
        elements[index] = instruction;
        return old;
    }

    @Override
    public boolean add(MachineInstruction instruction) {
        if (size == elements.length) {
            resize(Math.max(2 * size, LEAST_CAPACITY));
        }
        elements[size++] = instruction;
        return true;
    }

    @Override
    public void add(int index, MachineInstruction instruction) {
        addAll(index, List.of(instruction));
    }

    @Override
    public boolean addAll(int index, Collection<? extends MachineInstruction> more) {
        MachineInstruction[] added = more.toArray(new MachineInstruction[0]);
        resize(size + added.length);
        System.arraycopy(elements, index, elements, index + added.length, size - index);
        System.arraycopy(added, 0, elements, index, added.length);
        size += added.length;
        return added.length > 0;
    }

    @Override
    public MachineInstruction remove(int index) {
        MachineInstruction removed = get(index);
        removeRange(index, index + 1);
        return removed;
    }

    @Override
    public void removeRange(int from, int to) {
        if (from < to && to < size) {
            System.arraycopy(elements, to, elements, from, size - to);
        }
        size -= to - from;
    }

    /** Keeps only the instructions that pass a test, in linear time. */
    public void retain(Predicate<MachineInstruction> test) {
        int kept = 0;
        for (int index = 0; index < size; index++) {
            if (test.test(elements[index])) {
                elements[kept++] = elements[index];
            }
        }
        size = kept;
    }

    private void resize(int capacity) {
        MachineInstruction[] resized = new MachineInstruction[capacity];
        System.arraycopy(elements, 0, resized, 0, size);
        elements = resized;
    }
}
