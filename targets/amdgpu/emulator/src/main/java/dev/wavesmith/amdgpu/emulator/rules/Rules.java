package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import org.jspecify.annotations.Nullable;

/** Follows one wave, and throws a fault at the first instruction that breaks a rule. */
public final class Rules {
    private final PendingResults pending;
    private final @Nullable WaitStateHazards waitStates;
    private final @Nullable ForwardingHazards forwarding;
    private final @Nullable ScalarRewriteHazards rewrites;

    public Rules(Wave wave) {
        pending = new PendingResults(wave);
        waitStates = wave.target().has(Feature.HAZARD_VALU_SGPR_TO_VMEM) ? new WaitStateHazards(wave, pending) : null;
        forwarding = wave.target().has(Feature.HAZARD_CMPX_TO_PERMLANE) ? new ForwardingHazards(wave) : null;
        rewrites = wave.target().has(Feature.HAZARD_SGPR_READ_THEN_WRITE) ? new ScalarRewriteHazards() : null;
    }

    public void before(Footprint instruction) {
        pending.check(instruction);
        if (waitStates != null) {
            waitStates.issue(instruction);
        }
        if (forwarding != null) {
            forwarding.issue(instruction);
        }
        if (rewrites != null) {
            rewrites.issue(instruction);
        }
    }

    public void after(Footprint instruction) {
        pending.record(instruction);
    }
}
