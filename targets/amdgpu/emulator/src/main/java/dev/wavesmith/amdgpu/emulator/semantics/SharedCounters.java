package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.memory.Storage;
import java.util.Locale;
import java.util.function.ToLongBiFunction;

/**
 * The counters and semaphores by which waves meet. Only one wave runs, so what it asks of them is recorded, in order, and
 * the answers are a function of all that it has asked so far.
 */
final class SharedCounters {
    private static final int RESOURCE_MASK = 0x3f;

    private final Surroundings surroundings;
    private long history;

    SharedCounters(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    /** The offset names the counter and the operation; M0 has the wave's place in the order. */
    WaveAction orderedCount(WaveOperands operands) {
        return request(
                operands,
                Slot.ADDRESS,
                (wave, _) -> (long) wave.scalar(WaveRegisters.M0) << Integer.SIZE | operands.get(Field.OFFSET));
    }

    WaveAction streamRegister(WaveOperands operands) {
        return request(operands, Slot.DATA, (_, _) -> operands.get(Field.OFFSET));
    }

    /** The number of a barrier or semaphore is the sum of the offset and the high half of M0. */
    WaveAction synchronization(WaveOperands operands) {
        return request(
                operands,
                Slot.ADDRESS,
                (wave, _) ->
                        ((wave.scalar(WaveRegisters.M0) >>> Short.SIZE) + operands.get(Field.OFFSET)) & RESOURCE_MASK);
    }

    WaveAction orderedAdd(WaveOperands operands, Addressing addressing) {
        return request(
                operands,
                Slot.DATA,
                (wave, lane) -> addressing.locate(wave, lane, Long.BYTES, true).address());
    }

    /** All active lanes take or give back a place at once, and each learns where the counter stood. */
    WaveAction appendOrConsume(WaveOperands operands) {
        int sign = operands.opcode() == GpuOpcode.DS_APPEND ? 1 : -1;
        return wave -> {
            Storage memory = (operands.get(Field.GDS) != 0 ? surroundings.global() : wave.local()).storage();
            long address = (char) (wave.scalar(WaveRegisters.M0) + operands.get(Field.OFFSET));
            int before = (int) memory.load(address, Integer.BYTES);
            if (wave.exec() != 0) {
                memory.store(address, Integer.BYTES, before + (long) sign * Long.bitCount(wave.exec()));
            }
            fill(wave, operands.register(Slot.DST), before);
        };
    }

    private WaveAction request(WaveOperands operands, Slot data, ToLongBiFunction<Wave, Integer> counter) {
        String name = operands.opcode().name().toLowerCase(Locale.ROOT);
        int[] sources = operands.vgprs(data);
        int[] results = operands.vgprs(Slot.DST);
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                history = surroundings.hash(history, name.hashCode(), counter.applyAsLong(wave, lane));
                for (int vgpr : sources) {
                    history = surroundings.hash(history, wave.vector(vgpr)[lane]);
                }
            }
            if (wave.exec() != 0) {
                surroundings.record(name, (char) history);
            }
            for (int dword = 0; dword < results.length; dword++) {
                fill(wave, results[dword], surroundings.value(history, dword));
            }
        };
    }

    private static void fill(Wave wave, int vgpr, int value) {
        for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
            wave.vector(vgpr)[Long.numberOfTrailingZeros(lanes)] = value;
        }
    }
}
