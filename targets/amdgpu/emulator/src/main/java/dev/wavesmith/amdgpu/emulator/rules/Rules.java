package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;

/** Follows one wave, and throws a fault at the first instruction that breaks a rule. */
public final class Rules {
    private final PendingResults pending;
    private final Check[] checks;

    /** One family of rules, which sees each instruction before it runs. */
    private interface Check {
        void issue(AccessedRegisters instruction);
    }

    /** The rules for a wave; {@code isStrict} adds those that LLVM 22 does not keep, and so is off for its code. */
    public Rules(Wave wave, boolean isStrict) {
        Target target = wave.target();
        pending = new PendingResults(wave);
        List<Check> all = new ArrayList<>();
        all.add(new PendingExports(target)::issue);
        if (target.has(Feature.GDS)) {
            all.add(new PendingGdsAccesses()::issue);
        }
        if (target.has(Feature.HAZARD_VALU_SGPR_TO_VMEM)) {
            all.add(new WaitStateRules(wave, pending, isStrict)::issue);
        }
        if (target.xnack().mayBeOn() && (isStrict || !target.has(Feature.CLAUSES))) {
            all.add(new ReplayHazards(wave, isStrict)::issue);
        }
        if (target.has(Feature.CLAUSES)) {
            all.add(new Clauses(target)::issue);
            all.add(new NeighbourHazards(target, isStrict)::issue);
        }
        if (target.has(Feature.HAZARD_FLOAT_ATOMIC_TO_DENORM_MODE)) {
            all.add(new LateReadHazards(target, isStrict)::issue);
        }
        if (target.has(Feature.HAZARD_CMPX_TO_PERMLANE)) {
            all.add(new ForwardingRules(wave)::issue);
        }
        if (target.has(Feature.HAZARD_VALU_MASK_WRITE) && !target.isWave32()) {
            all.add(new LaneMaskHazards(isStrict)::issue);
        }
        if (target.has(Feature.HAZARD_LDS_DIRECT)) {
            all.add(new AttributeReadHazards(target, isStrict)::issue);
        }
        if (target.has(Feature.HAZARD_SGPR_READ_THEN_WRITE)) {
            all.add(new ScalarRewriteHazards()::issue);
        }
        checks = all.toArray(new Check[0]);
    }

    public void before(AccessedRegisters instruction) {
        pending.check(instruction);
        for (Check check : checks) {
            check.issue(instruction);
        }
    }

    public void after(AccessedRegisters instruction) {
        pending.record(instruction);
    }

    static Fault hazard(String problem) {
        return new Fault(Fault.Kind.HAZARD, "hazard: " + problem);
    }
}
