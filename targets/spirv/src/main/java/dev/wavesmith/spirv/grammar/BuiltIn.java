package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniform;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformBallot;
import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Requirement.needs;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_3;

/** The values that the device gives each invocation. */
public enum BuiltIn implements Enumerant {
    NumWorkgroups(24),
    WorkgroupSize(25),
    WorkgroupId(26),
    LocalInvocationId(27),
    GlobalInvocationId(28),
    LocalInvocationIndex(29),
    WorkDim(30, needs(Kernel)),
    GlobalSize(31, needs(Kernel)),
    EnqueuedWorkgroupSize(32, needs(Kernel)),
    GlobalOffset(33, needs(Kernel)),
    GlobalLinearId(34, needs(Kernel)),
    SubgroupSize(36, needs(Kernel, GroupNonUniform)),
    SubgroupMaxSize(37, needs(Kernel)),
    NumSubgroups(38, needs(Kernel, GroupNonUniform)),
    NumEnqueuedSubgroups(39, needs(Kernel)),
    SubgroupId(40, needs(Kernel, GroupNonUniform)),
    SubgroupLocalInvocationId(41, needs(Kernel, GroupNonUniform)),
    SubgroupEqMask(4416, since(V1_3, GroupNonUniformBallot)),
    SubgroupGeMask(4417, since(V1_3, GroupNonUniformBallot)),
    SubgroupGtMask(4418, since(V1_3, GroupNonUniformBallot)),
    SubgroupLeMask(4419, since(V1_3, GroupNonUniformBallot)),
    SubgroupLtMask(4420, since(V1_3, GroupNonUniformBallot));

    private final EnumerantRow row;

    BuiltIn(int value) {
        row = new EnumerantRow(value, Requirement.NONE);
    }

    BuiltIn(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
