package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.rules.AccessedRegisters;
import dev.wavesmith.amdgpu.emulator.rules.Timeline;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.IdentityHashMap;
import java.util.function.Consumer;

/**
 * Adds up the {@link Timeline}s of all waves. The figures serve to compare two compilations of one kernel on the same
 * inputs, and do not predict a GPU's time: caches, bandwidth and the other waves of a SIMD are left out.
 */
public final class CycleEstimate implements Observer {
    private final IdentityHashMap<GpuInstruction, AccessedRegisters> footprints = new IdentityHashMap<>();
    private final IdentityHashMap<Wave, Timeline> running = new IdentityHashMap<>();
    private final Consumer<String> lines;
    private long waves;
    private long instructions;
    private long cycles;
    private long busyCycles;

    /** Makes an estimate that is passed on as a line after each launch, with the totals so far. */
    public CycleEstimate(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void after(long address, GpuInstruction instruction, Wave wave) {
        AccessedRegisters footprint =
                footprints.computeIfAbsent(instruction, _ -> new AccessedRegisters(instruction, wave.target(), false));
        Timeline timeline = running.computeIfAbsent(wave, _ -> new Timeline(wave.target()));
        timeline.issue(
                footprint, instruction.opcode().unit() == Unit.BRANCH && wave.address() != address + Integer.BYTES);
        instructions++;
        if (wave.status() == Wave.Status.ENDED) {
            running.remove(wave);
            waves++;
            cycles += timeline.cycles();
            busyCycles += timeline.busyCycles();
        }
    }

    public long instructions() {
        return instructions;
    }

    /** With every stall exposed, as at the lowest occupancy. */
    public long cycles() {
        return cycles;
    }

    /** With every stall hidden by other waves. */
    public long busyCycles() {
        return busyCycles;
    }

    @Override
    public void finished() {
        lines.accept("waves: " + waves + ", instructions: " + instructions + ", estimated cycles: " + cycles
                + ", of them busy: " + busyCycles);
    }
}
