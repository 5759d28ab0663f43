package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.rules.AccessedRegisters;
import dev.wavesmith.amdgpu.emulator.rules.Rules;
import dev.wavesmith.amdgpu.emulator.semantics.RegisterIndexing;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs work-groups one after another on one thread. The waves of a group take turns, so one may spin on another. */
final class ComputeUnit {
    private static final int STEPS_PER_TURN = 10_000;

    private final LoadedProgram program;
    private final Function<Extent, List<Wave>> launcher;
    private final RunLimits limits;
    private final Observer[] observers;
    private boolean checksRules = true;

    private static final class Slot {
        final Wave wave;
        final Rules rules;
        long steps;
        long lastAddress;

        Slot(Wave wave, boolean isStrict) {
            this.wave = wave;
            rules = new Rules(wave, isStrict);
        }
    }

    ComputeUnit(
            LoadedProgram program, Function<Extent, List<Wave>> launcher, RunLimits limits, List<Observer> observers) {
        this.program = program;
        this.launcher = launcher;
        this.limits = limits;
        this.observers = observers.toArray(new Observer[0]);
    }

    /** For code that only serves as a reference for values. */
    ComputeUnit withoutRules() {
        checksRules = false;
        return this;
    }

    void run(Extent group) {
        List<Slot> slots = new ArrayList<>();
        for (Wave wave : launcher.apply(group)) {
            slots.add(new Slot(wave, program.isStrict()));
        }
        boolean running = true;
        while (running) {
            running = false;
            for (Slot slot : slots) {
                takeTurn(slot);
                running |= slot.wave.status() == Wave.Status.RUNNING;
            }
            running = running || passBarrier(slots);
        }
    }

    private void takeTurn(Slot slot) {
        limits.checkCancelled();
        try {
            for (int count = 0; count < STEPS_PER_TURN && slot.wave.status() == Wave.Status.RUNNING; count++) {
                step(slot);
            }
        } catch (Fault fault) {
            throw located(fault, slot);
        }
    }

    private void step(Slot slot) {
        Wave wave = slot.wave;
        long address = wave.address();
        slot.lastAddress = address;
        if (++slot.steps > limits.steps()) {
            throw new Fault(Fault.Kind.LIMIT, "the wave ran past the limit of " + limits.steps() + " steps");
        }
        WaveStep step = program.at(address);
        GpuInstruction instruction = step.footprint().instruction();
        for (Observer observer : observers) {
            observer.before(address, instruction, wave);
        }
        boolean isRelative = step.footprint().isRelative();
        if (isRelative || wave.indexedOperands() != 0) {
            step = program.stepOf(RegisterIndexing.resolve(instruction, wave), step.size(), isRelative);
        }
        AccessedRegisters footprint = step.footprint();
        if (checksRules) {
            slot.rules.before(footprint);
        }
        wave.jumpTo(address + step.size());
        step.action().execute(wave);
        if (checksRules) {
            slot.rules.after(footprint);
        }
        for (Observer observer : observers) {
            observer.after(address, instruction, wave);
        }
        if (!program.contains(wave.address()) && wave.status() != Wave.Status.ENDED) {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "the next instruction lies outside the code");
        }
    }

    /** Lets all waves go on once none is running. Returns false if all have ended. */
    private boolean passBarrier(List<Slot> slots) {
        Slot waiting = null;
        Slot ended = null;
        for (Slot slot : slots.reversed()) {
            if (slot.wave.status() == Wave.Status.ENDED) {
                ended = slot;
            } else {
                waiting = slot;
                slot.wave.setStatus(Wave.Status.RUNNING);
                slot.wave.groupBarrier().release();
            }
        }
        if (waiting != null && ended != null) {
            String problem = "wave " + ended.wave.number() + " ended without reaching this barrier";
            throw located(new Fault(Fault.Kind.BARRIER, problem), waiting);
        }
        return waiting != null;
    }

    private Fault located(Fault fault, Slot slot) {
        String wave = " (work-group " + slot.wave.group() + ", wave " + slot.wave.number() + ")";
        return new Fault(fault.kind(), fault.getMessage() + wave).at(program.describe(slot.lastAddress));
    }
}
