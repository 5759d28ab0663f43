package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** What only a target can do. The other builtins are made from these. */
public interface Primitives {
    /** Whether the back end takes calls of this builtin as they are. */
    default boolean keeps(Overload overload) {
        return false;
    }

    /** Whether the back end has a form of a transcendental intrinsic, on this scalar type, that is good enough for IR. */
    default boolean has(Intrinsic intrinsic, Type type) {
        return false;
    }

    /** Whether the back end's form of an intrinsic such as {@code llvm.exp} is within OpenCL's error bound. */
    default boolean isAccurate(Intrinsic intrinsic, Type type) {
        return false;
    }

    /**
     * Answers, as an integer of any width, {@code get_local_id}, {@code get_group_id}, {@code get_local_size},
     * {@code get_enqueued_local_size}, {@code get_num_groups}, {@code get_global_size} and {@code get_global_offset}
     * for a dimension from 0 to 2, and {@code get_work_dim} and {@code get_sub_group_local_id}.
     */
    Value query(Builder b, Builtin query, int dimension);

    /** The number of lanes in a full sub-group: a power of two, at most 64. */
    int subGroupSize();

    /**
     * Less than {@link #subGroupSize} if only the device knows the number, which lies between the two. Then {@link
     * #query} tells it, as {@code get_max_sub_group_size}.
     */
    default int leastSubGroupSize() {
        return subGroupSize();
    }

    /** Whether {@code get_max_sub_group_size} is at most the size of the work-group. It must agree with the runtime. */
    default boolean clipsSubGroups() {
        return true;
    }

    /** LLVM's name for one of the scopes of {@link MemoryArguments}. */
    String syncScope(int scope);

    /** Adds to a builtin's {@code atomicrmw} what the back end may assume of OpenCL's memory. */
    default Instruction annotate(Instruction atomic) {
        return atomic;
    }

    /** Waits for the rest of the group. Fences are placed around it. */
    void barrier(Builder b, Overload.Group group);

    /** An {@code i64} with a bit for each active lane in which the condition holds. */
    Value ballot(Builder b, Value condition);

    /** The {@code i32} that an active lane has, which all lanes ask for. */
    Value readLane(Builder b, Value word, Value lane);

    /** The same for a lane that each one chooses; null if no one instruction does that. */
    @Nullable
    Value shuffle(Builder b, Value word, Value lane);

    /**
     * The code for a builtin that has no portable body, such as those for images. Returns the result, anything for a
     * call without one, or null if the target cannot do it.
     */
    @Nullable
    Value expand(Builder b, Instruction call, Overload overload);
}
