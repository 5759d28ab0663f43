package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Capability.SubgroupDispatch;
import static dev.wavesmith.spirv.grammar.OperandKind.ID;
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
    DenormPreserve(4459, since(V1_4, Capability.DenormPreserve).or(Extension.SPV_KHR_float_controls), LITERAL),
    DenormFlushToZero(4460, since(V1_4, Capability.DenormFlushToZero).or(Extension.SPV_KHR_float_controls), LITERAL),
    SignedZeroInfNanPreserve(
            4461, since(V1_4, Capability.SignedZeroInfNanPreserve).or(Extension.SPV_KHR_float_controls), LITERAL),
    RoundingModeRTE(4462, since(V1_4, Capability.RoundingModeRTE).or(Extension.SPV_KHR_float_controls), LITERAL),
    RoundingModeRTZ(4463, since(V1_4, Capability.RoundingModeRTZ).or(Extension.SPV_KHR_float_controls), LITERAL),

    // From extensions
    RoundingModeRTPINTEL(5620, needs(Capability.RoundToInfinityINTEL), LITERAL),
    RoundingModeRTNINTEL(5621, needs(Capability.RoundToInfinityINTEL), LITERAL),
    FloatingPointModeALTINTEL(5622, needs(Capability.RoundToInfinityINTEL), LITERAL),
    FloatingPointModeIEEEINTEL(5623, needs(Capability.RoundToInfinityINTEL), LITERAL),
    MaxWorkgroupSizeINTEL(5893, needs(Capability.KernelAttributesINTEL), LITERAL, LITERAL, LITERAL),
    MaxWorkDimINTEL(5894, needs(Capability.KernelAttributesINTEL), LITERAL),
    NoGlobalOffsetINTEL(5895, needs(Capability.KernelAttributesINTEL)),
    NumSIMDWorkitemsINTEL(5896, needs(Capability.FPGAKernelAttributesINTEL), LITERAL),
    SchedulerTargetFmaxMhzINTEL(5903, needs(Capability.FPGAKernelAttributesINTEL), LITERAL),
    FPFastMathDefault(6028, needs(Capability.FloatControls2), ID, ID),
    StreamingInterfaceINTEL(6154, needs(Capability.FPGAKernelAttributesINTEL), LITERAL);

    private final EnumerantRow row;

    ExecutionMode(int value, OperandKind... operands) {
        row = new EnumerantRow(value, Requirement.NONE, operands);
    }

    ExecutionMode(int value, Requirement requirement, OperandKind... operands) {
        row = new EnumerantRow(value, requirement, operands);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
