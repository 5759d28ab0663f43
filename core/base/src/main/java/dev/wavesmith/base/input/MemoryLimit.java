package dev.wavesmith.base.input;

/**
 * A limit on something that has to be held in memory. It is lower in a small heap, so that the user gets a diagnostic and
 * not an {@link OutOfMemoryError}.
 *
 * @param heapBytesEach how much of the heap one unit may come to need, with all its copies
 */
public record MemoryLimit(long stated, int heapBytesEach) {
    public long value() {
        return Math.min(stated, Runtime.getRuntime().maxMemory() / heapBytesEach);
    }

    /** The end of a message, such as {@code more than 1024 bytes}. */
    public String exceeded(String units) {
        return "more than " + value() + " " + units + (value() < stated ? "; a larger heap (-Xmx) allows more" : "");
    }
}
