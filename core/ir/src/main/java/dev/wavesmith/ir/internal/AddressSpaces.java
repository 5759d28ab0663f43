package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;

/** How the IR of a family of triples numbers its address spaces. Like the data layout, that follows from the triple. */
public enum AddressSpaces {
    AMDGPU(Map.of(
            AmdgpuSpace.FLAT, Region.FLAT,
            AmdgpuSpace.GLOBAL, Region.GLOBAL,
            AmdgpuSpace.LDS, Region.LOCAL,
            AmdgpuSpace.CONSTANT, Region.CONSTANT,
            AmdgpuSpace.PRIVATE, Region.PRIVATE,
            AmdgpuSpace.CONSTANT_32_BIT, Region.CONSTANT)),
    SPIR(Map.of(
            SpirSpace.PRIVATE, Region.PRIVATE,
            SpirSpace.GLOBAL, Region.GLOBAL,
            SpirSpace.CONSTANT, Region.CONSTANT,
            SpirSpace.LOCAL, Region.LOCAL,
            SpirSpace.GENERIC, Region.FLAT)),
    UNKNOWN(Map.of());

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
    private final Region[] regions;

    AddressSpaces(Map<Integer, Region> known) {
        regions = new Region[known.isEmpty() ? 0 : Collections.max(known.keySet()) + 1];
        Arrays.setAll(regions, number -> known.getOrDefault(number, Region.UNKNOWN));
    }

    public static AddressSpaces of(IrModule module) {
        if (module.triple().isAmdgcn()) {
            return AMDGPU;
        }
        return module.triple().isSpirv() ? SPIR : UNKNOWN;
    }

    public Region region(int addressSpace) {
        return addressSpace < regions.length ? regions[addressSpace] : Region.UNKNOWN;
    }

    public Region region(Value pointer) {
        return region(pointer.type().addressSpace());
    }

    /** The first address space of a region; -1 if there is none. */
    public int numberOf(Region region) {
        return Arrays.asList(regions).indexOf(region);
    }
}
