package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.hsa.BufferDescriptor;
import dev.wavesmith.run.memory.DeviceMemory;
import java.lang.invoke.VarHandle;

/** The addresses of flat, global, scratch and buffer instructions. */
final class VectorMemory {
    private VectorMemory() {}

    static WaveAction of(WaveOperands operands) {
        return switch (operands.opcode()) {
            case BUFFER_GL0_INV,
                    BUFFER_GL1_INV,
                    BUFFER_WBINVL1,
                    BUFFER_WBINVL1_VOL,
                    BUFFER_WBL2,
                    BUFFER_INV,
                    BUFFER_INVL2,
                    GLOBAL_INV,
                    GLOBAL_WB,
                    GLOBAL_WBINV -> _ -> VarHandle.fullFence();
            case BUFFER_LOAD_FORMAT_X, BUFFER_LOAD_FORMAT_XY, BUFFER_LOAD_FORMAT_XYZ, BUFFER_LOAD_FORMAT_XYZW ->
                FormattedTransfers.load(operands, buffer(operands));
            case BUFFER_STORE_FORMAT_X, BUFFER_STORE_FORMAT_XY, BUFFER_STORE_FORMAT_XYZ, BUFFER_STORE_FORMAT_XYZW ->
                FormattedTransfers.store(operands, buffer(operands));
            default ->
                switch (operands.opcode().unit()) {
                    case GLOBAL -> TransferSemantics.of(operands, global(operands));
                    case SCRATCH -> TransferSemantics.of(operands, scratch(operands));
                    case BUFFER -> TransferSemantics.of(operands, buffer(operands));
                    default -> {
                        WaveAction forget = wave -> wave.setFlatReached(false, false);
                        yield forget.then(TransferSemantics.of(operands, flat(operands)));
                    }
                };
        };
    }

    private static long dword(Wave wave, int vgpr, int lane) {
        return vgpr < 0 ? 0 : Integer.toUnsignedLong(wave.vector(vgpr)[lane]);
    }

    private static long pair(Wave wave, int vgpr, int lane) {
        return dword(wave, vgpr, lane) | dword(wave, vgpr + 1, lane) << Integer.SIZE;
    }

    private static Addressing global(WaveOperands operands) {
        int vgpr = operands.register(Slot.ADDRESS);
        int offset = operands.get(Field.OFFSET);
        boolean hasBase = operands.register(Slot.BASE) >= 0;
        ScalarSource base = operands.scalar(Slot.BASE);
        return (wave, lane, size, writes) -> {
            long address = hasBase ? base.unsigned(wave) + dword(wave, vgpr, lane) : pair(wave, vgpr, lane);
            return OperandPlace.inGlobalMemory(wave, address + offset, size, writes);
        };
    }

    /** The address alone, without the offset, says which memory a flat access reaches. */
    private static Addressing flat(WaveOperands operands) {
        int vgpr = operands.register(Slot.ADDRESS);
        long offset = operands.get(Field.OFFSET);
        return (wave, lane, size, writes) -> {
            long aperture = dword(wave, vgpr + 1, lane);
            boolean isLocal = aperture == DeviceMemory.LOCAL_APERTURE;
            wave.setFlatReached(wave.flatReachedLocal() || isLocal, wave.flatReachedOther() || !isLocal);
            if (isLocal) {
                wave.localTransfers().check(dword(wave, vgpr, lane) + offset, size);
                return new OperandPlace(wave.local(), dword(wave, vgpr, lane) + offset);
            }
            if (aperture == DeviceMemory.PRIVATE_APERTURE) {
                return throughFlatScratch(wave, lane, dword(wave, vgpr, lane) + offset, size);
            }
            return OperandPlace.inGlobalMemory(wave, pair(wave, vgpr, lane) + offset, size, writes);
        };
    }

    /** Before gfx12 both registers are unsigned, so a negative one is out of bounds even if the sum is not. */
    private static Addressing scratch(WaveOperands operands) {
        int vgpr = operands.register(Slot.ADDRESS);
        int offset = operands.get(Field.OFFSET);
        ScalarSource base = operands.scalar(Slot.BASE);
        boolean isSigned = operands.target().has(Feature.WIDE_OFFSETS);
        return (wave, lane, size, _) -> {
            long address = base.unsigned(wave) + dword(wave, vgpr, lane) + offset;
            return throughFlatScratch(wave, lane, isSigned ? (int) address : address, size);
        };
    }

    private static OperandPlace throughFlatScratch(Wave wave, int lane, long address, int size) {
        if (wave.scalarPair(WaveRegisters.FLAT_SCRATCH) != wave.scratch().flatScratch(wave.target())) {
            throw misdirected(wave, "FLAT_SCRATCH does not point at this wave's private memory");
        }
        return inScratch(wave, lane, address, size);
    }

    private static Fault misdirected(Wave wave, String problem) {
        boolean hasNone = wave.scratch().size() == 0;
        return new Fault(
                Fault.Kind.OUT_OF_BOUNDS, hasNone ? "the kernel descriptor asks for no private memory" : problem);
    }

    private static OperandPlace inScratch(Wave wave, int lane, long address, int size) {
        OperandPlace place = new OperandPlace(wave.scratch().of(lane), address);
        return wave.target().has(Feature.UNALIGNED_SCRATCH_ACCESS)
                ? place
                : place.checkAlignment(Math.min(size, Integer.BYTES));
    }

    private static Addressing buffer(WaveOperands operands) {
        int resource = operands.register(Slot.BASE);
        int vgpr = operands.register(Slot.ADDRESS);
        boolean hasIndex = operands.get(Field.IDXEN) != 0;
        int indexVgpr = hasIndex ? vgpr : -1;
        int offsetVgpr = operands.get(Field.OFFEN) == 0 ? -1 : hasIndex ? vgpr + 1 : vgpr;
        boolean isAddr64 = operands.get(Field.ADDR64) != 0;
        int constant = operands.get(Field.OFFSET);
        ScalarSource scalarOffset = operands.scalar(Slot.SCALAR_OFFSET);
        return (wave, lane, size, writes) -> {
            BufferDescriptor buffer = BufferDescriptor.of(wave.scalars(), resource);
            long shift = scalarOffset.unsigned(wave);
            if (isAddr64) {
                return OperandPlace.inGlobalMemory(
                        wave, buffer.base() + pair(wave, vgpr, lane) + shift + constant, size, writes);
            }
            long offset = dword(wave, offsetVgpr, lane) + constant;
            if (buffer.addsLane()) {
                return swizzled(wave, lane, buffer.base() + shift, offset, size);
            }
            long index = dword(wave, indexVgpr, lane);
            if (!buffer.contains(index, offset, Math.min(size, Integer.BYTES))) {
                return OperandPlace.NOWHERE;
            }
            OperandPlace place = OperandPlace.inGlobalMemory(wave, buffer.address(index, offset) + shift, size, writes);
            long reach = buffer.stride() == 0 ? buffer.records() - offset : Long.MAX_VALUE;
            return new OperandPlace(place.allocation(), place.address(), reach);
        };
    }

    /**
     * Scratch through its descriptor. The scalar part of the address counts the bytes of the whole wave, and the offset
     * those of one lane. Before gfx9 the offset is checked before it can wrap around.
     */
    private static OperandPlace swizzled(Wave wave, int lane, long scalarPart, long offset, int size) {
        long distance = scalarPart - wave.scratch().base();
        if (distance < 0 || distance % ((long) Integer.BYTES * wave.size()) != 0) {
            throw misdirected(
                    wave, "the scratch descriptor and offset do not point at a dword of this wave's private memory");
        }
        long laneOffset = wave.target().has(Feature.SCRATCH_INSTRUCTIONS) ? (int) offset : offset;
        return inScratch(wave, lane, distance / wave.size() + laneOffset, size);
    }
}
