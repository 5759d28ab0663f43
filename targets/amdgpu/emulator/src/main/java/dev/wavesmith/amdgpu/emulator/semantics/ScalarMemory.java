package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.hsa.BufferDescriptor;

/** Scalar loads. They run whatever EXEC is. */
final class ScalarMemory {
    /** Where a load reads, given the first SGPR of its base. */
    @FunctionalInterface
    interface Source {
        OperandPlace locate(Wave wave, int base, long offset, int size);
    }

    private ScalarMemory() {}

    static WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case S_LOAD_B32, S_LOAD_B64, S_LOAD_B96, S_LOAD_B128, S_LOAD_B256, S_LOAD_B512 ->
                load(o, ScalarMemory::atPointer);
            case S_BUFFER_LOAD_B32,
                    S_BUFFER_LOAD_B64,
                    S_BUFFER_LOAD_B96,
                    S_BUFFER_LOAD_B128,
                    S_BUFFER_LOAD_B256,
                    S_BUFFER_LOAD_B512 -> load(o, ScalarMemory::inBuffer);
            case S_LOAD_I8, S_LOAD_U8, S_LOAD_I16, S_LOAD_U16 -> load(o, ScalarMemory::atPointer);
            case S_BUFFER_LOAD_I8, S_BUFFER_LOAD_U8, S_BUFFER_LOAD_I16, S_BUFFER_LOAD_U16 ->
                load(o, ScalarMemory::inBuffer);
            case S_DCACHE_INV, S_DCACHE_INV_VOL, S_DCACHE_WB, S_DCACHE_WB_VOL, S_GL1_INV -> _ -> {};
            default -> throw Semantics.unsupported();
        };
    }

    static WaveAction load(WaveOperands operands, Source source) {
        String type = Mnemonics.typeIn(Mnemonics.words(operands.opcode()));
        int size = Mnemonics.bitsOf(type) / Byte.SIZE;
        int piece = Math.min(size, Integer.BYTES);
        boolean signed = type.startsWith("I");
        int result = operands.register(Slot.DST);
        int base = operands.register(Slot.BASE);
        int constant = operands.get(Field.OFFSET);
        ScalarSource scalarOffset = operands.scalar(Slot.SCALAR_OFFSET);
        boolean isUnsigned = operands.target().has(Feature.SCALAR_OFFSET_IN_DWORDS);
        return wave -> {
            long offset = scalarOffset.unsigned(wave) + (isUnsigned ? Integer.toUnsignedLong(constant) : constant);
            OperandPlace place = source.locate(wave, base, offset, size);
            place.checkLoad(size).checkAlignment(piece);
            for (int dword = 0; dword < size / piece; dword++) {
                int bits = place.load(piece * dword, piece);
                wave.setScalar(result + dword, (int) BitFields.extract(bits, 0, (long) Byte.SIZE * piece, signed));
            }
        };
    }

    private static OperandPlace atPointer(Wave wave, int base, long offset, int size) {
        return OperandPlace.inGlobalMemory(wave, wave.scalarPair(base) + offset, size, false);
    }

    private static OperandPlace inBuffer(Wave wave, int base, long offset, int size) {
        BufferDescriptor buffer = BufferDescriptor.of(wave.scalars(), base);
        long reach = buffer.records() * Math.max(1, buffer.stride()) - offset;
        if (reach < Math.min(size, Integer.BYTES)) {
            return OperandPlace.NOWHERE;
        }
        OperandPlace place = OperandPlace.inGlobalMemory(wave, buffer.base() + offset, size, false);
        return new OperandPlace(place.allocation(), place.address(), reach);
    }
}
