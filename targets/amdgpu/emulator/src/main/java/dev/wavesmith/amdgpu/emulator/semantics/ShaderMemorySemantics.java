package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import org.jspecify.annotations.Nullable;

/** The buffers and pointers of a shader. Each descriptor has a memory of its own, without bounds or a format. */
final class ShaderMemorySemantics {
    private static final int DESCRIPTOR_DWORDS = 4;
    private static final int ADDS_LANE = 1 << 23;

    /** Far enough apart that elements do not overlap. */
    private static final long ELEMENT_BYTES = 1 << 10;

    private final Surroundings surroundings;

    ShaderMemorySemantics(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    WaveAction of(WaveOperands operands) {
        return switch (operands.opcode().unit()) {
            case SMEM -> scalarLoad(operands);
            case BUFFER ->
                operands.opcode().name().contains("FORMAT")
                        ? channels(operands)
                        : TransferSemantics.of(operands, buffer(operands));
            default -> TransferSemantics.of(operands, pointer(operands));
        };
    }

    /** Null for LDS. */
    @Nullable
    WaveAction inGds(WaveOperands operands) {
        int address = operands.register(Slot.ADDRESS);
        int offset = operands.get(Field.OFFSET);
        return operands.get(Field.GDS) == 0 || address < 0
                ? null
                : TransferSemantics.of(
                        operands,
                        (wave, lane, _, _) ->
                                new OperandPlace(surroundings.global(), wave.vector(address)[lane] + (long) offset));
    }

    private long start(Wave wave, int descriptor) {
        return surroundings.hash(
                        wave.scalar(descriptor),
                        wave.scalar(descriptor + 1),
                        wave.scalar(descriptor + 2),
                        wave.scalar(descriptor + 3))
                & -ELEMENT_BYTES;
    }

    private WaveAction scalarLoad(WaveOperands operands) {
        boolean hasDescriptor = ((Register) operands.instruction().operand(Slot.BASE)).dwords() == DESCRIPTOR_DWORDS;
        // The hardware clears the low bits of the address of a dword.
        long kept = operands.opcode().name().matches(".*_[IU](8|16)") ? -1 : -Integer.BYTES;
        return ScalarMemory.load(operands, (wave, base, offset, _) -> {
            long start = hasDescriptor ? start(wave, base) : wave.scalarPair(base);
            return new OperandPlace(surroundings.global(), (start + offset) & kept);
        });
    }

    Addressing pointer(WaveOperands operands) {
        int vgpr = operands.register(Slot.ADDRESS);
        int offset = operands.get(Field.OFFSET);
        boolean hasBase = operands.register(Slot.BASE) >= 0;
        ScalarSource base = operands.scalar(Slot.BASE);
        return (wave, lane, _, _) -> {
            wave.setFlatReached(false, true);
            long high = hasBase ? base.unsigned(wave) : (long) wave.vector(vgpr + 1)[lane] << Integer.SIZE;
            return new OperandPlace(
                    surroundings.global(), high + Integer.toUnsignedLong(wave.vector(vgpr)[lane]) + offset);
        };
    }

    private Addressing buffer(WaveOperands operands) {
        int descriptor = operands.register(Slot.BASE);
        int vgpr = operands.register(Slot.ADDRESS);
        int indices = operands.get(Field.IDXEN);
        boolean hasOffset = operands.get(Field.OFFEN) != 0;
        int constant = operands.get(Field.OFFSET);
        ScalarSource scalarOffset = operands.scalar(Slot.SCALAR_OFFSET);
        if (operands.get(Field.ADDR64) != 0) {
            throw Semantics.unsupported();
        }
        return (wave, lane, _, _) -> {
            long offset = Integer.toUnsignedLong(constant + (hasOffset ? wave.vector(vgpr + indices)[lane] : 0));
            boolean addsLane = (wave.scalar(descriptor + 3) & ADDS_LANE) != 0;
            if (addsLane && wave.scalar(descriptor + 2) == -1) {
                return new OperandPlace(
                        surroundings.stacks(),
                        ((long) lane << Integer.SIZE) + (int) (offset + scalarOffset.unsigned(wave) / wave.size()));
            }
            long index = Integer.toUnsignedLong(indices == 0 ? 0 : wave.vector(vgpr)[lane]);
            return new OperandPlace(
                    surroundings.global(),
                    start(wave, descriptor) + index * ELEMENT_BYTES + offset + scalarOffset.unsigned(wave));
        };
    }

    /** Every channel is a dword, or a half of one. */
    private WaveAction channels(WaveOperands operands) {
        boolean loads = operands.opcode().resultCount() > 0;
        int size = operands.opcode().operand(0).dwords() * Integer.BYTES;
        int vgpr = operands.register(loads ? Slot.DST : Slot.DATA);
        Addressing addressing = buffer(operands);
        return loads
                ? TransferSemantics.loadDwords(vgpr, size, addressing)
                : TransferSemantics.store(vgpr, SubDword.DWORD, size, addressing);
    }
}
