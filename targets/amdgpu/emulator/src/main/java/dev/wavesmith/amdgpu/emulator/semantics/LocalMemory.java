package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;

/** The {@code ds_*} instructions: accesses to local memory, and the permutations that borrow its crossbar. */
final class LocalMemory {
    private static final int STRIDE_64 = 64;
    private static final int M0_LIMIT_MASK = 0x1_FFFF;
    private static final int SWIZZLE_QUADS = 0x8000;
    private static final int SWIZZLE_SPECIAL_MODES = 0xC000;

    private LocalMemory() {}

    static WaveAction of(WaveOperands o) {
        if (o.get(Field.GDS) != 0) {
            throw Semantics.unsupported();
        }
        return switch (o.opcode()) {
            case DS_NOP -> _ -> {};
            case DS_LOAD_2ADDR_B32, DS_LOAD_2ADDR_B64 -> loadTwo(o, 1);
            case DS_LOAD_2ADDR_STRIDE64_B32, DS_LOAD_2ADDR_STRIDE64_B64 -> loadTwo(o, STRIDE_64);
            case DS_STORE_2ADDR_B32, DS_STORE_2ADDR_B64 -> storeTwo(o, 1);
            case DS_STORE_2ADDR_STRIDE64_B32, DS_STORE_2ADDR_STRIDE64_B64 -> storeTwo(o, STRIDE_64);
            case DS_SWIZZLE_B32 -> swizzle(o);
            case DS_BPERMUTE_B32 -> permute(o, true);
            case DS_PERMUTE_B32 -> permute(o, false);
            default -> TransferSemantics.of(o, at(o, o.get(Field.OFFSET)));
        };
    }

    private static Addressing at(WaveOperands operands, int offset) {
        int vgpr = operands.register(Slot.ADDRESS);
        boolean isLimitedByM0 = operands.target().has(Feature.LDS_NEEDS_M0);
        boolean needsAlignment = !operands.target().has(Feature.UNALIGNED_LDS_ACCESS);
        boolean needsWideAlignment = operands.target().has(Feature.LDS_MISALIGNED_BUG)
                && !operands.target().cuMode();
        boolean checksBeforeOffset = operands.target().has(Feature.LDS_OFFSET_BUG);
        return (wave, lane, size, _) -> {
            if (checksBeforeOffset && wave.vector(vgpr)[lane] < 0) {
                throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "a local address is negative before its offset is added");
            }
            OperandPlace place =
                    new OperandPlace(wave.local(), Integer.toUnsignedLong(wave.vector(vgpr)[lane] + offset));
            wave.localTransfers().check(place.address(), size);
            if (isLimitedByM0 && place.address() >= (wave.scalar(WaveRegisters.M0) & M0_LIMIT_MASK)) {
                place.checkLoad(size);
                throw new Fault(
                        Fault.Kind.OUT_OF_BOUNDS, "local address " + place.address() + " is beyond the limit in m0");
            }
            return needsAlignment || (needsWideAlignment && size > Integer.BYTES)
                    ? place.checkAlignment(Integer.highestOneBit(2 * size - 1))
                    : place;
        };
    }

    private static int elementSize(WaveOperands operands) {
        return Mnemonics.bitsOf(Mnemonics.words(operands.opcode()).getLast()) / Byte.SIZE;
    }

    private static WaveAction loadTwo(WaveOperands operands, int stride) {
        int size = elementSize(operands);
        Addressing first = at(operands, operands.get(Field.OFFSET0) * stride * size);
        Addressing second = at(operands, operands.get(Field.OFFSET1) * stride * size);
        int result = operands.register(Slot.DST);
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                OperandPlace secondPlace =
                        second.locate(wave, lane, size, false); // The result may overwrite the address.
                TransferSemantics.load(wave, lane, first.locate(wave, lane, size, false), size, result);
                TransferSemantics.load(wave, lane, secondPlace, size, result + size / Integer.BYTES);
            }
        };
    }

    private static WaveAction storeTwo(WaveOperands operands, int stride) {
        int size = elementSize(operands);
        Addressing first = at(operands, operands.get(Field.OFFSET0) * stride * size);
        Addressing second = at(operands, operands.get(Field.OFFSET1) * stride * size);
        return TransferSemantics.store(operands.register(Slot.DATA), SubDword.DWORD, size, first)
                .then(TransferSemantics.store(operands.register(Slot.DATA1), SubDword.DWORD, size, second));
    }

    private static WaveAction swizzle(WaveOperands operands) {
        int pattern = operands.get(Field.OFFSET);
        if (pattern >= SWIZZLE_SPECIAL_MODES) {
            throw Semantics.unsupported();
        }
        int source = operands.register(Slot.ADDRESS);
        VectorResult result = operands.result();
        return wave -> {
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0; lane < wave.size(); lane++) {
                int from = (pattern & SWIZZLE_QUADS) != 0
                        ? (lane & ~3) + (pattern >> (2 * (lane & 3)) & 3)
                        : (lane & ~31) + ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
                lanes[lane] = (wave.exec() >>> from & 1) != 0 ? wave.vector(source)[from] : 0;
            }
            result.writeBits(wave, lanes);
        };
    }

    /** Each lane names another to pull from or to push to. From gfx10 on, that stays within its own 32 lanes. */
    private static WaveAction permute(WaveOperands operands, boolean pulls) {
        int address = operands.register(Slot.ADDRESS);
        int data = operands.register(Slot.DATA);
        int offset = operands.get(Field.OFFSET);
        int range = operands.target().has(Feature.WAVE32) ? 32 : 64;
        VectorResult result = operands.result();
        return wave -> {
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            Arrays.fill(lanes, 0);
            for (long active = wave.exec(); active != 0; active &= active - 1) {
                int lane = Long.numberOfTrailingZeros(active);
                int other = (lane & -range) + ((wave.vector(address)[lane] + offset) >>> 2) % range;
                if (!pulls) {
                    lanes[other] = wave.vector(data)[lane];
                } else if ((wave.exec() >>> other & 1) != 0) {
                    lanes[lane] = wave.vector(data)[other];
                }
            }
            result.writeBits(wave, lanes);
        };
    }
}
