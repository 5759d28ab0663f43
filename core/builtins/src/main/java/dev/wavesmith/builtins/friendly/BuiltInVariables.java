package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables {@code __spirv_BuiltIn*}, and the functions of the same names, as work-item functions. */
final class BuiltInVariables {
    /** A place in a variable: a constant number of bytes, and each index that is not constant with its stride. */
    private record Place(GlobalVariable variable, long offset, List<Step> steps) {}

    private record Step(Value index, long stride) {}

    private BuiltInVariables() {}

    static @Nullable Builtin named(String name) {
        return switch (name.replace("KHR", "")) {
            case "BuiltInGlobalInvocationId" -> Builtin.GET_GLOBAL_ID;
            case "BuiltInGlobalSize" -> Builtin.GET_GLOBAL_SIZE;
            case "BuiltInGlobalOffset" -> Builtin.GET_GLOBAL_OFFSET;
            case "BuiltInLocalInvocationId" -> Builtin.GET_LOCAL_ID;
            case "BuiltInWorkgroupSize" -> Builtin.GET_LOCAL_SIZE;
            case "BuiltInEnqueuedWorkgroupSize" -> Builtin.GET_ENQUEUED_LOCAL_SIZE;
            case "BuiltInWorkgroupId" -> Builtin.GET_GROUP_ID;
            case "BuiltInNumWorkgroups" -> Builtin.GET_NUM_GROUPS;
            case "BuiltInWorkDim" -> Builtin.GET_WORK_DIM;
            case "BuiltInGlobalLinearId" -> Builtin.GET_GLOBAL_LINEAR_ID;
            case "BuiltInLocalInvocationIndex" -> Builtin.GET_LOCAL_LINEAR_ID;
            case "BuiltInSubgroupSize" -> Builtin.GET_SUB_GROUP_SIZE;
            case "BuiltInSubgroupMaxSize" -> Builtin.GET_MAX_SUB_GROUP_SIZE;
            case "BuiltInNumSubgroups" -> Builtin.GET_NUM_SUB_GROUPS;
            case "BuiltInNumEnqueuedSubgroups" -> Builtin.GET_ENQUEUED_NUM_SUB_GROUPS;
            case "BuiltInSubgroupId" -> Builtin.GET_SUB_GROUP_ID;
            case "BuiltInSubgroupLocalInvocationId" -> Builtin.GET_SUB_GROUP_LOCAL_ID;
            case "BuiltInSubgroupEqMask" -> Builtin.GET_SUB_GROUP_EQ_MASK;
            case "BuiltInSubgroupGeMask" -> Builtin.GET_SUB_GROUP_GE_MASK;
            case "BuiltInSubgroupGtMask" -> Builtin.GET_SUB_GROUP_GT_MASK;
            case "BuiltInSubgroupLeMask" -> Builtin.GET_SUB_GROUP_LE_MASK;
            case "BuiltInSubgroupLtMask" -> Builtin.GET_SUB_GROUP_LT_MASK;
            default -> null;
        };
    }

    /** As many elements of a built-in as the type has lanes, from the element {@code first} on. */
    static Value read(Builder b, Builtin query, Type type, Value first) {
        if (!type.scalar().isInteger()) {
            return b.poison(Type.I32);
        }
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            Value index = first instanceof ConstantInt constant
                    ? b.i32((int) constant.signedValue() + lane)
                    : b.add(first, lane);
            lanes.add(b.zextOrTrunc(element(b, query, index), type.scalar()));
        }
        return type.isVector() ? b.vector(lanes) : lanes.getFirst();
    }

    private static Value element(Builder b, Builtin query, Value index) {
        String name = query.name().toLowerCase(Locale.ROOT);
        if (query.accepts(1)) {
            return OpenClCalls.call(b, name, Type.I64, List.of(index), _ -> "uint");
        }
        boolean isMask = name.endsWith("_mask");
        Type type = isMask ? b.types().scalarOrVector(Type.I32, 4) : name.endsWith("_linear_id") ? Type.I64 : Type.I32;
        Value whole = OpenClCalls.call(b, name, type, List.of(), _ -> "");
        return isMask ? b.extractElement(whole, index) : whole;
    }

    /** Afterwards the function does not mention the variables. */
    static void replaceLoads(Function function, Map<GlobalVariable, Builtin> variables) {
        if (variables.isEmpty()) {
            return;
        }
        DataLayout layout = function.module().dataLayout();
        List<Instruction> addresses = new ArrayList<>();
        for (Instruction instruction : function.instructions()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                Place place = instruction.operand(i).type().isPointer() ? place(instruction.operand(i), layout) : null;
                if (place == null || !(variables.get(place.variable()) instanceof Builtin query)) {
                    continue;
                }
                if (derives(instruction.opcode())) {
                    addresses.add(instruction);
                } else if (instruction.is(Opcode.LOAD)
                        && instruction.type().scalar().isInteger()
                        && instruction.type().scalar()
                                == elementOf(place.variable().valueType())) {
                    Builder b = Builder.before(instruction);
                    instruction.replaceWith(read(b, query, instruction.type(), index(b, place)));
                } else {
                    throw instruction.error(
                            "the built-in '" + place.variable().name() + "' can only be loaded, as its own type");
                }
                break;
            }
        }
        for (Instruction address : addresses) {
            address.replaceWith(function.module().constants().poison(address.type()));
        }
    }

    private static Type elementOf(Type type) {
        return type.isAggregate() && type.elementCount() > 0 ? elementOf(type.elementType(0)) : type.scalar();
    }

    private static Value index(Builder b, Place place) {
        long size = b.dataLayout().storeSize(elementOf(place.variable().valueType()));
        if (place.steps().isEmpty()) {
            return b.i32((int) (place.offset() / size));
        }
        Value offset = b.i32((int) place.offset());
        for (Step step : place.steps()) {
            offset = b.add(offset, b.mul(b.sextOrTrunc(step.index(), Type.I32), step.stride()));
        }
        return b.udiv(offset, b.i32((int) size));
    }

    private static boolean derives(Opcode opcode) {
        return opcode == Opcode.GETELEMENTPTR || opcode == Opcode.ADDRSPACECAST || opcode == Opcode.BITCAST;
    }

    /** Null unless a few steps lead from a variable to the pointer. */
    private static @Nullable Place place(Value pointer, DataLayout layout) {
        int mostSteps = 8;
        long offset = 0;
        List<Step> steps = new ArrayList<>();
        Value link = pointer;
        for (int depth = 0; depth < mostSteps && !(link instanceof GlobalVariable); depth++) {
            List<? extends Value> operands;
            Type type;
            if (link instanceof ConstantExpression expression && derives(expression.opcode())) {
                operands = expression.operands();
                type = operands.size() > 1 ? expression.sourceType() : Type.VOID;
            } else if (link instanceof Instruction instruction && derives(instruction.opcode())) {
                operands = instruction.operands();
                type = operands.size() > 1 ? instruction.sourceType() : Type.VOID;
            } else {
                return null;
            }
            for (int i = 1; i < operands.size(); i++) {
                ConstantInt constant = operands.get(i) instanceof ConstantInt number ? number : null;
                if (i > 1 && type instanceof StructType && constant != null) {
                    offset += layout.offset(type, (int) constant.signedValue());
                    type = type.elementType((int) constant.signedValue());
                    continue;
                }
                type = i > 1 ? type.elementType(0) : type;
                if (constant != null) {
                    offset += constant.signedValue() * layout.allocationSize(type);
                } else {
                    steps.add(new Step(operands.get(i), layout.allocationSize(type)));
                }
            }
            link = operands.getFirst();
        }
        return link instanceof GlobalVariable variable ? new Place(variable, offset, steps) : null;
    }
}
