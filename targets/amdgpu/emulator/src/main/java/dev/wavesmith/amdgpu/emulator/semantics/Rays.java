package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.AddressRegisters;
import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The instructions that trace rays. There is no scene: each result is a function of all that its instruction is given, so
 * two programs agree only if they put the same values into the same places.
 */
final class Rays {
    private static final int DESCRIPTOR_DWORDS = 4;
    private static final int HIT_DWORDS = 4;

    /** Where several nodes are tested at once, this dword of the address has a mask of instances in its low byte. */
    private static final int INSTANCE_MASK = 3;

    private final Surroundings surroundings;

    Rays(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    WaveAction intersect(WaveOperands operands) {
        int descriptor = operands.register(Slot.BASE);
        int[] address = operands.vgprs(Slot.ADDRESS);
        boolean hasMask = operands.vgprs(Slot.DST).length > HIT_DWORDS;
        return answer(operands, (wave, lane) -> {
            long hash = operands.get(Field.A16);
            for (int dword = 0; dword < DESCRIPTOR_DWORDS; dword++) {
                hash = surroundings.hash(hash, wave.scalar(descriptor + dword));
            }
            for (int dword = 0; dword < address.length; dword++) {
                int bits = wave.vector(address[dword])[lane];
                hash = surroundings.hash(hash, hasMask && dword == INSTANCE_MASK ? (byte) bits : bits);
            }
            return hash;
        });
    }

    /** Pushes nodes on the stack in LDS and pops others. */
    WaveAction pushAndPop(WaveOperands operands) {
        int[] sources = Stream.of(Slot.ADDRESS, Slot.DATA, Slot.DATA1)
                .flatMapToInt(slot -> IntStream.of(operands.vgprs(slot)))
                .toArray();
        return answer(
                operands,
                (wave, lane) -> IntStream.of(sources)
                        .mapToLong(vgpr -> wave.vector(vgpr)[lane])
                        .reduce(operands.get(Field.OFFSET), surroundings::hash));
    }

    private WaveAction answer(WaveOperands operands, ToLongBiFunction<Wave, Integer> question) {
        int[] results = IntStream.concat(
                        IntStream.of(operands.vgprs(Slot.DST)),
                        IntStream.of(AddressRegisters.rewrittenBy(operands.instruction())))
                .toArray();
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long hash = question.applyAsLong(wave, lane);
                for (int dword = 0; dword < results.length; dword++) {
                    wave.vector(results[dword])[lane] = surroundings.value(hash, dword);
                }
            }
        };
    }
}
