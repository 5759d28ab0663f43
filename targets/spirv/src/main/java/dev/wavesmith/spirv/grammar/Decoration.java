package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Addresses;
import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Capability.Linkage;
import static dev.wavesmith.spirv.grammar.Capability.Shader;
import static dev.wavesmith.spirv.grammar.OperandKind.BUILT_IN;
import static dev.wavesmith.spirv.grammar.OperandKind.FP_FAST_MATH_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.FP_ROUNDING_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.FUNCTION_PARAMETER_ATTRIBUTE;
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
    FPFastMathMode(40, needs(Kernel), FP_FAST_MATH_MODE),
    LinkageAttributes(41, needs(Linkage), STRING, LINKAGE_TYPE),
    NoContraction(42, needs(Shader)),
    Alignment(44, needs(Kernel), LITERAL),
    MaxByteOffset(45, since(V1_1, Addresses), LITERAL),
    NoSignedWrap(4469, since(V1_4)),
    NoUnsignedWrap(4470, since(V1_4)),
    UserSemantic(5635, since(V1_4), STRING);

    private final Row row;

    Decoration(int value, OperandKind... operands) {
        row = new Row(value, Requirement.NONE, operands);
    }

    Decoration(int value, Requirement requirement, OperandKind... operands) {
        row = new Row(value, requirement, operands);
    }

    @Override
    public Row row() {
        return row;
    }
}
