package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Op;

/** The work-item functions: loads of input variables, converted to whatever width the call returns. */
final class WorkItemBuiltins {
    private static final int AXES = 3;

    private WorkItemBuiltins() {}

    static Id lower(BuiltinCall call, Builtin builtin) {
        return read(call, variable(builtin), builtin.valueBeyondGrid());
    }

    /** Reads a variable, or with an argument one axis of it. */
    static Id read(BuiltinCall call, BuiltIn builtIn, int valueBeyondGrid) {
        SpirvCode code = call.code();
        SpirvType type = call.resultType();
        call.expect(type.holdsIntegers());
        Id variable = call.frame().refer(call.frame().globals().inputs().of(builtIn));
        SpirvType contents = variable.type().pointee();
        if (call.count() == 0) {
            return code.resize(code.value(Op.Load, contents, variable), type);
        }
        call.expect(contents.isVector() && call.source(0).type().isInteger());
        if (call.source(0) instanceof ConstantInt axis) {
            return Long.compareUnsigned(axis.unsignedValue(), AXES) >= 0
                    ? call.constants().number(type, valueBeyondGrid)
                    : code.resize(code.extract(code.value(Op.Load, contents, variable), call.literal(0)), type);
        }
        Id axis = call.argument(0);
        Id all = code.value(Op.Load, contents, variable);
        Id chosen = code.resize(code.value(Op.VectorExtractDynamic, contents.scalar(), all, axis), type);
        Id isInGrid = code.test(Op.ULessThan, axis, call.constants().number(axis.type(), AXES));
        return code.select(isInGrid, chosen, call.constants().number(type, valueBeyondGrid));
    }

    private static BuiltIn variable(Builtin builtin) {
        return switch (builtin) {
            case GET_GLOBAL_ID -> BuiltIn.GlobalInvocationId;
            case GET_GLOBAL_SIZE -> BuiltIn.GlobalSize;
            case GET_GLOBAL_OFFSET -> BuiltIn.GlobalOffset;
            case GET_LOCAL_ID -> BuiltIn.LocalInvocationId;
            case GET_LOCAL_SIZE -> BuiltIn.WorkgroupSize;
            case GET_ENQUEUED_LOCAL_SIZE -> BuiltIn.EnqueuedWorkgroupSize;
            case GET_GROUP_ID -> BuiltIn.WorkgroupId;
            case GET_NUM_GROUPS -> BuiltIn.NumWorkgroups;
            case GET_WORK_DIM -> BuiltIn.WorkDim;
            case GET_GLOBAL_LINEAR_ID -> BuiltIn.GlobalLinearId;
            case GET_LOCAL_LINEAR_ID -> BuiltIn.LocalInvocationIndex;
            case GET_SUB_GROUP_SIZE -> BuiltIn.SubgroupSize;
            case GET_MAX_SUB_GROUP_SIZE -> BuiltIn.SubgroupMaxSize;
            case GET_NUM_SUB_GROUPS -> BuiltIn.NumSubgroups;
            case GET_ENQUEUED_NUM_SUB_GROUPS -> BuiltIn.NumEnqueuedSubgroups;
            case GET_SUB_GROUP_ID -> BuiltIn.SubgroupId;
            case GET_SUB_GROUP_LOCAL_ID -> BuiltIn.SubgroupLocalInvocationId;
            case GET_SUB_GROUP_EQ_MASK -> BuiltIn.SubgroupEqMask;
            case GET_SUB_GROUP_GE_MASK -> BuiltIn.SubgroupGeMask;
            case GET_SUB_GROUP_GT_MASK -> BuiltIn.SubgroupGtMask;
            case GET_SUB_GROUP_LE_MASK -> BuiltIn.SubgroupLeMask;
            case GET_SUB_GROUP_LT_MASK -> BuiltIn.SubgroupLtMask;
            default -> throw new IllegalArgumentException(builtin + " is no work-item function");
        };
    }
}
