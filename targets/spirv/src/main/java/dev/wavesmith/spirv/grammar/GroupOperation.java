package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformArithmetic;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformBallot;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformClustered;
import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Requirement.needs;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_3;

/** Which lanes contribute to each result of a collective. */
public enum GroupOperation implements Enumerant {
    Reduce(0, needs(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot)),
    InclusiveScan(1, needs(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot)),
    ExclusiveScan(2, needs(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot)),
    ClusteredReduce(3, since(V1_3, GroupNonUniformClustered));

    private final EnumerantRow row;

    GroupOperation(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
