package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.FirstTouchStorage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Stands in for the rest of a graphics pipeline. What a shader reads is a function of a seed and of where it reads, so
 * that any descriptor or pointer is good, and two compilations of a shader see the same. What it does is recorded.
 */
public final class Surroundings {
    /** One value in so many is a small integer, which may count a loop or pick an element; the others are floats. */
    private static final int INTEGER_SHARE = 5;

    private static final int SMALL_INTEGERS = 8;

    private final long seed;
    private final FirstTouchStorage memory;
    private final Allocation global;
    private final Allocation own;
    private final SortedMap<String, Integer> effects = new TreeMap<>();
    private final Map<String, Integer> occurrences = new HashMap<>();

    /** The shader's {@code image} lies at {@code base}. */
    public Surroundings(long seed, ByteBuffer image, long base) {
        this.seed = seed;
        memory = new FirstTouchStorage(word -> {
            long offset = word * Integer.BYTES - base;
            return offset >= 0 && offset < image.limit() ? image.getInt((int) offset) : value(word);
        });
        global = new Allocation("memory", 0, memory, true);
        own = unrecorded("private memory");
    }

    /** A memory of any size whose stores are nobody else's business. */
    public Allocation unrecorded(String name) {
        return new Allocation(name, 0, new FirstTouchStorage(word -> value(hash(name.hashCode(), word))), true);
    }

    public Allocation global() {
        return global;
    }

    /** What the lanes reach through the descriptor of their stacks. */
    public Allocation stacks() {
        return own;
    }

    /** Bits that look random, and depend on the seed and on all the parts. */
    public long hash(long... parts) {
        long hash = seed;
        for (long part : parts) {
            hash = new SplittableRandom(hash ^ part * 0x9e37_79b9_7f4a_7c15L).nextLong();
        }
        return hash;
    }

    /** From -1 to 1. */
    public float number(long... parts) {
        return (int) hash(parts) * 0x1p-31f;
    }

    /** A dword that a shader can make sense of, as whichever type. */
    public int value(long... parts) {
        long hash = hash(parts) >>> 1;
        return hash % INTEGER_SHARE == 0
                ? (int) (hash >> Integer.SIZE) % SMALL_INTEGERS
                : Float.floatToRawIntBits(number(parts));
    }

    /** Notes a value that goes out. Repetitions of a name are numbered. */
    public void record(String name, int value) {
        int occurrence = occurrences.merge(name, 1, Integer::sum);
        effects.put(occurrence == 1 ? name : name + " #" + occurrence, value);
    }

    /** All that was recorded, and the dwords of memory that were written. */
    public SortedMap<String, Integer> effects() {
        SortedMap<String, Integer> all = new TreeMap<>(effects);
        long previous = 1;
        for (long offset : memory.storedOffsets()) {
            long dword = offset & -Integer.BYTES;
            if (dword != previous) {
                all.put("store 0x" + Long.toHexString(dword), (int) memory.load(dword, Integer.BYTES));
            }
            previous = dword;
        }
        return all;
    }
}
