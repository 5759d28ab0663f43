package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Capability.SubgroupDispatch;
import static dev.wavesmith.spirv.grammar.OperandKind.LITERAL;
import static dev.wavesmith.spirv.grammar.Requirement.needs;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_1;
import static dev.wavesmith.spirv.grammar.Version.V1_4;

/** How an entry point runs. */
public enum ExecutionMode implements Enumerant {
    LocalSize(17, LITERAL, LITERAL, LITERAL),
    LocalSizeHint(18, needs(Kernel), LITERAL, LITERAL, LITERAL),
    VecTypeHint(30, needs(Kernel), LITERAL),
    ContractionOff(31, needs(Kernel)),
    Initializer(33, since(V1_1, Kernel)),
    Finalizer(34, since(V1_1, Kernel)),
    SubgroupSize(35, since(V1_1, SubgroupDispatch), LITERAL),
    SubgroupsPerWorkgroup(36, since(V1_1, SubgroupDispatch), LITERAL),
    DenormPreserve(4459, since(V1_4, Capability.DenormPreserve), LITERAL),
    DenormFlushToZero(4460, since(V1_4, Capability.DenormFlushToZero), LITERAL),
    SignedZeroInfNanPreserve(4461, since(V1_4, Capability.SignedZeroInfNanPreserve), LITERAL),
    RoundingModeRTE(4462, since(V1_4, Capability.RoundingModeRTE), LITERAL),
    RoundingModeRTZ(4463, since(V1_4, Capability.RoundingModeRTZ), LITERAL);

    private final Row row;

    ExecutionMode(int value, OperandKind... operands) {
        row = new Row(value, Requirement.NONE, operands);
    }

    ExecutionMode(int value, Requirement requirement, OperandKind... operands) {
        row = new Row(value, requirement, operands);
    }

    @Override
    public Row row() {
        return row;
    }
}
