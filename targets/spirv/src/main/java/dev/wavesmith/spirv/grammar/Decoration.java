package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Addresses;
import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Capability.Linkage;
import static dev.wavesmith.spirv.grammar.Capability.Shader;
import static dev.wavesmith.spirv.grammar.OperandKind.BUILT_IN;
import static dev.wavesmith.spirv.grammar.OperandKind.FP_FAST_MATH_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.FP_ROUNDING_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.FUNCTION_PARAMETER_ATTRIBUTE;
import static dev.wavesmith.spirv.grammar.OperandKind.ID;
import static dev.wavesmith.spirv.grammar.OperandKind.LINKAGE_TYPE;
import static dev.wavesmith.spirv.grammar.OperandKind.LITERAL;
import static dev.wavesmith.spirv.grammar.OperandKind.STRING;
import static dev.wavesmith.spirv.grammar.Requirement.needs;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_1;
import static dev.wavesmith.spirv.grammar.Version.V1_4;

/** Facts attached to an id. */
public enum Decoration implements Enumerant {
    SpecId(1, needs(Shader, Kernel), LITERAL),
    Block(2, needs(Shader)),
    CPacked(10, needs(Kernel)),
    BuiltIn(11, BUILT_IN),
    Restrict(19),
    Aliased(20),
    Volatile(21),
    Constant(22, needs(Kernel)),
    Coherent(23),
    NonWritable(24),
    NonReadable(25),
    SaturatedConversion(28, needs(Kernel)),
    Binding(33, needs(Shader), LITERAL),
    DescriptorSet(34, needs(Shader), LITERAL),
    Offset(35, needs(Shader), LITERAL),
    FuncParamAttr(38, needs(Kernel), FUNCTION_PARAMETER_ATTRIBUTE),
    FPRoundingMode(39, FP_ROUNDING_MODE),
    FPFastMathMode(40, needs(Kernel, Capability.FloatControls2), FP_FAST_MATH_MODE),
    LinkageAttributes(41, needs(Linkage), STRING, LINKAGE_TYPE),
    NoContraction(42, needs(Shader)),
    Alignment(44, needs(Kernel), LITERAL),
    MaxByteOffset(45, since(V1_1, Addresses), LITERAL),
    NoSignedWrap(4469, since(V1_4).or(Extension.SPV_KHR_no_integer_wrap_decoration)),
    NoUnsignedWrap(4470, since(V1_4).or(Extension.SPV_KHR_no_integer_wrap_decoration)),
    UserSemantic(5635, since(V1_4), STRING),

    // From extensions
    ReferencedIndirectlyINTEL(5602, needs(Capability.IndirectReferencesINTEL)),
    ClobberINTEL(5607, needs(Capability.AsmINTEL), STRING),
    SideEffectsINTEL(5608, needs(Capability.AsmINTEL)),
    FunctionRoundingModeINTEL(5822, needs(Capability.FunctionFloatControlINTEL), LITERAL, FP_ROUNDING_MODE),
    FunctionDenormModeINTEL(5823, needs(Capability.FunctionFloatControlINTEL), LITERAL, LITERAL),
    AliasScopeINTEL(5914, needs(Capability.MemoryAccessAliasingINTEL), ID),
    NoAliasINTEL(5915, needs(Capability.MemoryAccessAliasingINTEL), ID),
    FunctionFloatingPointModeINTEL(6080, needs(Capability.FunctionFloatControlINTEL), LITERAL, LITERAL),
    FPMaxErrorDecorationINTEL(6170, needs(Capability.FPMaxErrorINTEL), LITERAL),
    HostAccessINTEL(6188, needs(Capability.GlobalVariableHostAccessINTEL), LITERAL, STRING),
    InitModeINTEL(6190, needs(Capability.GlobalVariableFPGADecorationsINTEL), LITERAL),
    ImplementInRegisterMapINTEL(6191, needs(Capability.GlobalVariableFPGADecorationsINTEL), LITERAL),
    CacheControlLoadINTEL(6442, needs(Capability.CacheControlsINTEL), LITERAL, LITERAL),
    CacheControlStoreINTEL(6443, needs(Capability.CacheControlsINTEL), LITERAL, LITERAL);

    private final EnumerantRow row;

    Decoration(int value, OperandKind... operands) {
        row = new EnumerantRow(value, Requirement.NONE, operands);
    }

    Decoration(int value, Requirement requirement, OperandKind... operands) {
        row = new EnumerantRow(value, requirement, operands);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
