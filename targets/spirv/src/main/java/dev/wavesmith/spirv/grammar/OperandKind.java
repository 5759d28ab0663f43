package dev.wavesmith.spirv.grammar;

import org.jspecify.annotations.Nullable;

/** How the words of an operand are read. An instruction may end before its last operands. */
public enum OperandKind {
    TYPE,
    RESULT,
    ID,
    OPTIONAL_ID,
    /** Ids up to the end of the instruction. */
    IDS,
    LITERAL,
    /** One-word numbers up to the end of the instruction. */
    LITERALS,
    /** A number as wide as the result's type. */
    NUMBER,
    STRING,
    /** Pairs of a number as wide as the selector and a label, up to the end of the instruction. */
    CASES,
    /** An opcode, followed by that instruction's operands without its type and result. */
    OP,
    EXTENDED_OP,
    ACCESS_QUALIFIER,
    ADDRESSING_MODEL,
    BUILT_IN,
    CAPABILITY,
    COOPERATIVE_MATRIX_OPERANDS,
    DECORATION,
    DIM,
    EXECUTION_MODE,
    EXECUTION_MODEL,
    FP_FAST_MATH_MODE,
    FP_ROUNDING_MODE,
    FUNCTION_CONTROL,
    FUNCTION_PARAMETER_ATTRIBUTE,
    GROUP_OPERATION,
    IMAGE_FORMAT,
    IMAGE_OPERANDS,
    LINKAGE_TYPE,
    LOOP_CONTROL,
    MATRIX_MULTIPLY_ACCUMULATE_OPERANDS,
    MEMORY_ACCESS,
    MEMORY_MODEL,
    PACKED_VECTOR_FORMAT,
    SAMPLER_ADDRESSING_MODE,
    SAMPLER_FILTER_MODE,
    SELECTION_CONTROL,
    SOURCE_LANGUAGE,
    STORAGE_CLASS;

    /** The enumerants of this kind; none for ids and literals. */
    public Enumerant[] enumerants() {
        return switch (this) {
            case TYPE, RESULT, ID, OPTIONAL_ID, IDS, LITERAL, LITERALS, NUMBER, STRING, CASES -> new Enumerant[0];
            case OP -> Op.values();
            case EXTENDED_OP -> OpenClStd.values();
            case ACCESS_QUALIFIER -> Enumerants.AccessQualifier.values();
            case ADDRESSING_MODEL -> Enumerants.AddressingModel.values();
            case BUILT_IN -> BuiltIn.values();
            case CAPABILITY -> Capability.values();
            case COOPERATIVE_MATRIX_OPERANDS -> CooperativeMatrixOperands.values();
            case DECORATION -> Decoration.values();
            case DIM -> Dim.values();
            case EXECUTION_MODE -> ExecutionMode.values();
            case EXECUTION_MODEL -> ExecutionModel.values();
            case FP_FAST_MATH_MODE -> FPFastMathMode.values();
            case FP_ROUNDING_MODE -> Enumerants.FPRoundingMode.values();
            case FUNCTION_CONTROL -> FunctionControl.values();
            case FUNCTION_PARAMETER_ATTRIBUTE -> Enumerants.FunctionParameterAttribute.values();
            case GROUP_OPERATION -> GroupOperation.values();
            case IMAGE_FORMAT -> Enumerants.ImageFormat.values();
            case IMAGE_OPERANDS -> ImageOperands.values();
            case LINKAGE_TYPE -> Enumerants.LinkageType.values();
            case LOOP_CONTROL -> LoopControl.values();
            case MATRIX_MULTIPLY_ACCUMULATE_OPERANDS -> MatrixMultiplyAccumulateOperands.values();
            case PACKED_VECTOR_FORMAT -> Enumerants.PackedVectorFormat.values();
            case MEMORY_ACCESS -> MemoryAccess.values();
            case MEMORY_MODEL -> Enumerants.MemoryModel.values();
            case SAMPLER_ADDRESSING_MODE -> Enumerants.SamplerAddressingMode.values();
            case SAMPLER_FILTER_MODE -> Enumerants.SamplerFilterMode.values();
            case SELECTION_CONTROL -> Enumerants.SelectionControl.values();
            case SOURCE_LANGUAGE -> Enumerants.SourceLanguage.values();
            case STORAGE_CLASS -> StorageClass.values();
        };
    }

    /** Whether a word holds several enumerants, a bit each. */
    public boolean isMask() {
        return switch (this) {
            case FP_FAST_MATH_MODE, FUNCTION_CONTROL, IMAGE_OPERANDS, LOOP_CONTROL, MEMORY_ACCESS, SELECTION_CONTROL ->
                true;
            case COOPERATIVE_MATRIX_OPERANDS, MATRIX_MULTIPLY_ACCUMULATE_OPERANDS -> true;
            default -> false;
        };
    }

    /** The enumerant of this kind with a value, or null. */
    public @Nullable Enumerant find(int value) {
        for (Enumerant enumerant : enumerants()) {
            if (enumerant.value() == value) {
                return enumerant;
            }
        }
        return null;
    }
}
