package dev.wavesmith.run.interpreter.machine;

import static dev.wavesmith.ir.internal.AddressSpaces.AMDGPU;
import static dev.wavesmith.ir.internal.AddressSpaces.SPIR;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.DeviceMemory;

/**
 * What a module's address spaces mean. Inside the interpreter every address is flat, with local and private memory in
 * the apertures that the emulator uses; a 32-bit pointer into either is the offset in its aperture.
 */
public final class MemorySpaces {
    static final long LOCAL_BASE = (long) DeviceMemory.LOCAL_APERTURE << Integer.SIZE;
    static final long PRIVATE_BASE = (long) DeviceMemory.PRIVATE_APERTURE << Integer.SIZE;

    private static final int LOCAL = SPIR.numberOf(Region.LOCAL);

    private static final long NARROW_NULL = 0xFFFF_FFFFL;

    private final DataLayout layout;
    private final int privateSpace;

    public MemorySpaces(IrModule module) {
        layout = module.dataLayout();
        privateSpace = (module.triple().isSpirv() ? SPIR : AMDGPU).numberOf(Region.PRIVATE);
    }

    public static boolean isLocalSpace(int space) {
        return space == LOCAL;
    }

    public static boolean isLocal(long address) {
        return address >>> Integer.SIZE == DeviceMemory.LOCAL_APERTURE;
    }

    public static boolean isPrivate(long address) {
        return address >>> Integer.SIZE == DeviceMemory.PRIVATE_APERTURE;
    }

    public long toFlat(int space, long pointer) {
        int bits = layout.pointerBits(space);
        if (bits == Long.SIZE) {
            return pointer;
        }
        if (bits != Integer.SIZE || (space != LOCAL && space != privateSpace)) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no model of address space " + space);
        }
        return pointer == NARROW_NULL ? 0 : pointer | (space == LOCAL ? LOCAL_BASE : PRIVATE_BASE);
    }

    public long fromFlat(int space, long address) {
        if (layout.pointerBits(space) == Long.SIZE) {
            return address;
        }
        return address == 0 ? NARROW_NULL : address & NARROW_NULL;
    }

    /** Whether it is local memory whose size the launch gives. */
    public static boolean isDynamicLocal(GlobalVariable variable) {
        return isLocalSpace(variable.addressSpace())
                && variable.valueType().isSized()
                && variable.module().dataLayout().allocationSize(variable.valueType()) == 0;
    }
}
