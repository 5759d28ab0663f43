package dev.wavesmith.execution.memory;

/**
 * Storage at an address.
 *
 * @param name how messages call it, such as "argument 2"
 */
public record Allocation(String name, long base, Storage storage, boolean writable) {
    public boolean contains(long address, long size) {
        return storage.contains(address - base, size);
    }
}
