package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.library.Primitives;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.reflection.Reflection;
import org.jspecify.annotations.Nullable;

/** What the builtins need from Vulkan. All work-groups are whole, and the launch's shape is specialized. */
public final class VulkanPrimitives implements Primitives {
    // Vulkan allows 1 to 128 lanes, but desktop GPUs and lavapipe stay within these.
    static final int MIN_SUB_GROUP_SIZE = 4;
    static final int MAX_SUB_GROUP_SIZE = 64;

    @Override
    public Value query(Builder b, Builtin query, int dimension) {
        return switch (query) {
            case GET_LOCAL_ID -> input(b, BuiltIn.LocalInvocationId, dimension);
            case GET_GROUP_ID -> input(b, BuiltIn.WorkgroupId, dimension);
            case GET_NUM_GROUPS -> input(b, BuiltIn.NumWorkgroups, dimension);
            case GET_LOCAL_SIZE, GET_ENQUEUED_LOCAL_SIZE -> groupSize(b, dimension);
            case GET_GLOBAL_SIZE -> b.mul(input(b, BuiltIn.NumWorkgroups, dimension), groupSize(b, dimension));
            case GET_GLOBAL_OFFSET -> specialization(b, Reflection.GLOBAL_OFFSET_ID + dimension);
            case GET_WORK_DIM -> specialization(b, Reflection.DIMENSIONS_ID);
            case GET_MAX_SUB_GROUP_SIZE -> input(b, BuiltIn.SubgroupSize, 0);
            default -> input(b, BuiltIn.SubgroupLocalInvocationId, 0);
        };
    }

    private static Value input(Builder b, BuiltIn variable, int component) {
        return Primitive.INPUT.call(b, Type.I32, b.i32(variable.value()), b.i32(component));
    }

    private static Value groupSize(Builder b, int dimension) {
        int required = ShaderLayout.required(b.block().function(), dimension);
        return required > 0 ? b.i32(required) : specialization(b, Reflection.GROUP_SIZE_ID + dimension);
    }

    static Value specialization(Builder b, int id) {
        return Primitive.SPECIALIZATION.call(b, Type.I32, b.i32(id));
    }

    @Override
    public int subGroupSize() {
        return MAX_SUB_GROUP_SIZE;
    }

    @Override
    public int leastSubGroupSize() {
        return MIN_SUB_GROUP_SIZE;
    }

    @Override
    public String syncScope(int scope) {
        return switch (scope) {
            case MemoryArguments.WORK_ITEM -> "singlethread";
            case MemoryArguments.SUB_GROUP -> "subgroup";
            case MemoryArguments.WORK_GROUP -> "workgroup";
            default -> "device";
        };
    }

    @Override
    public void barrier(Builder b, Overload.Group group) {
        Scope scope = group == Overload.Group.WORK_GROUP ? Scope.Workgroup : Scope.Subgroup;
        Primitive.BARRIER.call(b, Type.VOID, b.i32(scope.value()));
    }

    @Override
    public Value ballot(Builder b, Value condition) {
        return Primitive.BALLOT.call(b, Type.I64, condition);
    }

    @Override
    public Value readLane(Builder b, Value word, Value lane) {
        return shuffle(b, word, lane);
    }

    @Override
    public Value shuffle(Builder b, Value word, Value lane) {
        return Primitive.SHUFFLE.call(b, Type.I32, word, lane);
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call, Overload overload) {
        if (overload.builtin().family() == Builtin.Family.IMAGE) {
            return ShaderImageFunctions.expand(b, call, overload);
        }
        if (overload.builtin().family() != Builtin.Family.ADDRESS_SPACE) {
            return null;
        }
        Value pointer = call.operand(0);
        if (overload.builtin() == Builtin.GET_FENCE) {
            return b.select(
                    Spaces.pointsInto(b, pointer, SpirSpace.LOCAL),
                    b.i32(MemoryArguments.LOCAL_FENCE),
                    b.i32(MemoryArguments.GLOBAL_FENCE));
        }
        int space = switch (overload.builtin()) {
            case TO_LOCAL -> SpirSpace.LOCAL;
            case TO_PRIVATE -> SpirSpace.PRIVATE;
            default -> SpirSpace.GLOBAL;
        };
        return b.select(
                Spaces.pointsInto(b, pointer, space), b.addrSpaceCast(pointer, call.type()), b.zero(call.type()));
    }
}
