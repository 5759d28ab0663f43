package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.fault.Fault;

/**
 * The loads that transpose a tile. What a group of lanes reads, taken in their order, makes rows with an element for
 * each lane of the group, and each lane then gets its column.
 *
 * @param group the lanes that share a tile
 * @param bytes what each lane reads and gets
 */
record TransposedTransfers(int result, int group, int bytes, int elementBits, Addressing addressing)
        implements WaveAction {
    private static final int LOCAL_GROUP = 16;
    private static final int GLOBAL_GROUP = 8;

    /** No guide gives the layout of the 6-bit load, or of the global ones in a wave of 64. */
    static WaveAction of(WaveOperands operands, Addressing addressing) {
        int result = operands.register(Slot.DST);
        int bytes = operands.opcode().operand(0).dwords() * Integer.BYTES;
        return switch (operands.opcode()) {
            case DS_READ_B64_TR_B4 -> new TransposedTransfers(result, LOCAL_GROUP, bytes, 4, addressing);
            case DS_READ_B64_TR_B8 -> new TransposedTransfers(result, LOCAL_GROUP, bytes, 8, addressing);
            case DS_READ_B64_TR_B16 -> new TransposedTransfers(result, LOCAL_GROUP, bytes, 16, addressing);
            case GLOBAL_LOAD_TR_B64, GLOBAL_LOAD_TR_B128 -> {
                if (!operands.target().isWave32()) {
                    throw Semantics.unsupported();
                }
                yield new TransposedTransfers(
                        result, GLOBAL_GROUP, bytes, bytes * Byte.SIZE / GLOBAL_GROUP, addressing);
            }
            default -> throw Semantics.unsupported();
        };
    }

    @Override
    public void execute(Wave wave) {
        if (wave.exec() == 0) {
            return;
        }
        if (Long.bitCount(wave.exec()) != wave.size()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "a transposing load needs all lanes of the wave to be active");
        }
        int dwords = bytes / Integer.BYTES;
        int[] tiles = new int[wave.size() * dwords];
        for (int lane = 0; lane < wave.size(); lane++) {
            OperandPlace place = addressing.locate(wave, lane, bytes, false).checkLoad(bytes);
            for (int dword = 0; dword < dwords; dword++) {
                tiles[lane * dwords + dword] = place.load(dword * Integer.BYTES, Integer.BYTES);
            }
        }
        for (int lane = 0; lane < wave.size(); lane++) {
            for (int dword = 0; dword < dwords; dword++) {
                wave.vector(result + dword)[lane] = column(tiles, lane, dword);
            }
        }
    }

    private int column(int[] tiles, int lane, int dword) {
        int rows = Integer.SIZE / elementBits;
        int tile = (lane - lane % group) * bytes * Byte.SIZE;
        long packed = 0;
        for (int row = 0; row < rows; row++) {
            int bit = tile + ((dword * rows + row) * group + lane % group) * elementBits;
            packed |= BitFields.extract(tiles[bit / Integer.SIZE], bit % Integer.SIZE, elementBits, false)
                    << (row * elementBits);
        }
        return (int) packed;
    }
}
