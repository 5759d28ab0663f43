package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import org.jspecify.annotations.Nullable;

/**
 * What a machine instruction does to memory, as far as reordering and waiting need to know.
 *
 * @param addressSpace of the IR's pointer, so a flat instruction may be known to reach only global memory
 * @param base a value that the address is {@code offset} bytes from, or null if there is no such pointer
 * @param identity what sets it apart from other accesses, whichever lanes make them
 * @param isAsync whether it is a load into LDS that only the program's own waits cover
 */
public record AccessedMemory(
        int addressSpace,
        Kind kind,
        @Nullable Value base,
        long offset,
        int bytes,
        AccessIdentity identity,
        boolean isAsync) {
    public AccessedMemory(int addressSpace, Kind kind, @Nullable Value base, long offset, int bytes) {
        this(addressSpace, kind, base, offset, bytes, AccessIdentity.UNKNOWN, false);
    }

    /** How freely the access may move. */
    public enum Kind {
        /** Reads what nothing writes. */
        INVARIANT,
        PLAIN,
        /** Volatile or atomic: it keeps its place among all accesses that are not invariant. */
        ORDERED,
        /** Reaches a spill slot, which no pointer does. */
        SPILL
    }

    /** An access of which only the address space is known. */
    public static AccessedMemory in(int addressSpace, Kind kind) {
        return new AccessedMemory(addressSpace, kind, null, 0, 0);
    }

    public boolean mayReachLds() {
        return addressSpace == AmdgpuSpace.FLAT || addressSpace == AmdgpuSpace.LDS;
    }

    /** Whether the two may touch the same byte, in one lane. Lanes that exchange data have a fence in between. */
    @SuppressWarnings("ReferenceEquality")
    public boolean mayOverlap(AccessedMemory other) {
        if ((kind == Kind.SPILL) != (other.kind == Kind.SPILL)) {
            return false;
        }
        if (kind == Kind.SPILL || (base != null && base == other.base)) {
            return offset < other.offset + other.bytes && other.offset < offset + bytes;
        }
        return mayOverlapAcrossLanes(other);
    }

    /** Whether any lane of one may touch a byte that any lane of the other does. */
    public boolean mayOverlapAcrossLanes(AccessedMemory other) {
        boolean shareSegment = addressSpace == AmdgpuSpace.FLAT
                || other.addressSpace == AmdgpuSpace.FLAT
                || segment() == other.segment();
        return shareSegment && !identity.excludes(other.identity);
    }

    private int segment() {
        return addressSpace == AmdgpuSpace.LDS || addressSpace == AmdgpuSpace.PRIVATE
                ? addressSpace
                : AmdgpuSpace.GLOBAL;
    }
}
