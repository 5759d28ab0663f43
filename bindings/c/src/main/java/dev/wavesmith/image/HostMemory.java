package dev.wavesmith.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import org.graalvm.nativeimage.UnmanagedMemory;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.nativeimage.c.type.CIntPointer;
import org.graalvm.nativeimage.c.type.CTypeConversion;
import org.graalvm.word.Pointer;
import org.graalvm.word.WordFactory;

/** Bytes outside the Java heap. They are kept as numbers, since a pointer cannot be put into an object. */
record HostMemory(long address, int size) {
    /** The largest array that Java allows. */
    private static final int MAX_SIZE = Integer.MAX_VALUE - 8;

    static HostMemory of(Pointer data, long size) {
        InvalidCall.unless(data.isNonNull() || size == 0, "data is NULL, but its size is not 0");
        return new HostMemory(data.rawValue(), count(size));
    }

    /** Narrows a {@code size_t}. */
    static int count(long size) {
        InvalidCall.unless(size >= 0 && size <= MAX_SIZE, "a size or count must be less than 2 GB");
        return (int) size;
    }

    static String string(CCharPointer text, String ifNull) {
        if (text.isNull()) {
            return ifNull;
        }
        int length = 0;
        while (text.read(length) != 0) {
            length++;
        }
        return new String(new HostMemory(text.rawValue(), length).read(), UTF_8);
    }

    /** Whether the host has set a flag, which may be NULL. */
    static BooleanSupplier watch(CIntPointer flag) {
        long address = flag.rawValue();
        return () -> isSet(address);
    }

    private static boolean isSet(long address) {
        CIntPointer flag = WordFactory.pointer(address);
        VarHandle.acquireFence();
        return flag.isNonNull() && flag.read() != 0;
    }

    /** A copy from {@code malloc}, with a zero byte after it. */
    static CCharPointer copyOf(byte[] bytes) {
        CCharPointer copy = UnmanagedMemory.malloc(bytes.length + 1);
        new HostMemory(copy.rawValue(), bytes.length).view().put(bytes);
        copy.write(bytes.length, (byte) 0);
        return copy;
    }

    static CCharPointer copyOf(String text) {
        return copyOf(text.getBytes(UTF_8));
    }

    byte[] read() {
        byte[] bytes = new byte[size];
        view().get(bytes);
        return bytes;
    }

    /** Leaves memory alone that already holds these bytes, as it may be read-only. */
    void update(byte[] bytes) {
        if (!view().equals(ByteBuffer.wrap(bytes))) {
            view().put(bytes);
        }
    }

    boolean overlaps(HostMemory other) {
        return Math.max(address, other.address) < Math.min(address + size, other.address + other.size);
    }

    private ByteBuffer view() {
        return CTypeConversion.asByteBuffer(WordFactory.pointer(address), size);
    }
}
