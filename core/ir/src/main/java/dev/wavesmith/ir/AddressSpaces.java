package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.List;

/** How the IR of a family of triples numbers its address spaces. Like the data layout, that follows from the triple. */
@Internal
public enum AddressSpaces {
    AMDGPU(Region.FLAT, Region.GLOBAL, Region.UNKNOWN, Region.LOCAL, Region.CONSTANT, Region.PRIVATE, Region.CONSTANT),
    SPIR(Region.PRIVATE, Region.GLOBAL, Region.CONSTANT, Region.LOCAL, Region.FLAT),
    UNKNOWN;

    /** The kind of memory behind an address space. */
    public enum Region {
        /** Any of the others. */
        FLAT,
        GLOBAL,
        /** Global memory that does not change while a kernel runs. */
        CONSTANT,
        /** Shared by a work-group. */
        LOCAL,
        PRIVATE,
        UNKNOWN;

        public boolean mayOverlap(Region other) {
            return this == other || isOpen() || other.isOpen() || (isDeviceMemory() && other.isDeviceMemory());
        }

        private boolean isOpen() {
            return this == FLAT || this == UNKNOWN;
        }

        private boolean isDeviceMemory() {
            return this == GLOBAL || this == CONSTANT;
        }
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Region> regions;

    AddressSpaces(Region... regions) {
        this.regions = List.of(regions);
    }

    public static AddressSpaces of(IrModule module) {
        if (module.triple().isAmdgcn()) {
            return AMDGPU;
        }
        return module.triple().isSpirv() ? SPIR : UNKNOWN;
    }

    public Region region(int addressSpace) {
        return addressSpace < regions.size() ? regions.get(addressSpace) : Region.UNKNOWN;
    }

    public Region region(Value pointer) {
        return region(pointer.type().addressSpace());
    }

    /** The address space of a region; -1 if there is none. */
    public int numberOf(Region region) {
        return regions.indexOf(region);
    }
}
