package dev.wavesmith.spirv.reflection;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first contents of a module's global and constant variables. Only pages that have been written take room. */
public final class InitialData {
    /** The most bytes, which a host must be able to put in one buffer. */
    public static final int MAX_BYTES = 1 << 30;

    static final int PAGE_BYTES = 4096;

    private final Map<Integer, byte[]> pages = new HashMap<>();
    private final List<Integer> relocations = new ArrayList<>();
    private int size;

    public int size() {
        return size;
    }

    /** Adds zeros up to a size. */
    public void growTo(int newSize) {
        size = newSize;
    }

    public void put(int offset, byte value) {
        if (value != 0) {
            pages.computeIfAbsent(offset / PAGE_BYTES, _ -> new byte[PAGE_BYTES])[offset % PAGE_BYTES] = value;
        }
    }

    /** Says that the data's address is added to the 64-bit number at an offset. */
    public void relocate(int offset) {
        relocations.add(offset);
    }

    List<Integer> relocations() {
        return relocations;
    }

    /** The page that starts at an offset; null if it holds only zeros. */
    byte @Nullable [] pageAt(int offset) {
        return pages.get(offset / PAGE_BYTES);
    }

    /** All the bytes, for a buffer at an address. */
    public byte[] placedAt(long address) {
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        pages.forEach((number, page) ->
                bytes.put(number * PAGE_BYTES, page, 0, Math.min(PAGE_BYTES, size - number * PAGE_BYTES)));
        for (int offset : relocations) {
            bytes.putLong(offset, bytes.getLong(offset) + address);
        }
        return bytes.array();
    }
}
