package dev.wavesmith.run.memory;

import dev.wavesmith.run.fault.Fault;

/**
 * Storage at an address.
 *
 * @param name how messages call it, such as "argument 2"
 */
public record Allocation(String name, long base, Storage storage, boolean writable) {
    public boolean contains(long address, long size) {
        return storage.contains(address - base, size);
    }

    /** Throws a fault unless this access is allowed. */
    public void check(long address, long size, boolean writes) {
        if (contains(address, size) && (writable || !writes)) {
            return;
        }
        String place = " at offset " + (address - base) + " of " + name;
        if (contains(address, size)) {
            place += ", which is read-only";
        } else if (storage instanceof ByteStorage bytes) {
            place += ", which has " + bytes.size() + " bytes";
        }
        throw refusal(size, writes, place);
    }

    static Fault refusal(long size, boolean writes, String place) {
        String access = (writes ? "store" : "load") + " of " + size + (size == 1 ? " byte" : " bytes");
        return new Fault(Fault.Kind.OUT_OF_BOUNDS, "out of bounds: " + access + place);
    }
}
