package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.library.Primitives;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.lower.GenericPointers;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the builtins need from Xe2. A sub-group is a thread, whose width is chosen late unless the kernel states it. */
public final class XePrimitives implements Primitives {
    /** So many bytes into an entry of the payload; see {@link KernelParameters#place}. */
    static Value payload(Builder b, Type type, Kind kind, int index, int offset) {
        return b.intrinsic(Intrinsic.XE_PAYLOAD, type, b.i32(kind.ordinal()), b.i32(index), b.i32(offset));
    }

    /** The math unit's logarithm has only an absolute bound near one. */
    @Override
    public boolean isAccurate(Intrinsic intrinsic, Type type) {
        return type == Type.FLOAT
                && (intrinsic == Intrinsic.EXP || intrinsic == Intrinsic.EXP2 || intrinsic == Intrinsic.EXP10);
    }

    @Override
    public boolean has(Intrinsic intrinsic, Type type) {
        return isAccurate(intrinsic, type);
    }

    @Override
    public boolean keeps(Overload overload) {
        return overload.builtin() == Builtin.PRINTF;
    }

    @Override
    public Value query(Builder b, Builtin query, int dimension) {
        Function function = b.block().function();
        List<Integer> group = KernelParameters.requiredGroup(function);
        int width = KernelParameters.requiredChannels(function);
        int offset = dimension * Integer.BYTES;
        return switch (query) {
            case GET_LOCAL_ID ->
                !group.isEmpty() && group.get(dimension) == 1
                        ? b.i32(0)
                        : b.intrinsic(Intrinsic.XE_LOCAL_ID, Type.I32, b.i32(dimension));
            case GET_GROUP_ID -> b.intrinsic(Intrinsic.XE_GROUP_ID, Type.I32, b.i32(dimension));
            case GET_GLOBAL_OFFSET -> payload(b, Type.I32, Kind.GLOBAL_ID_OFFSET, -1, offset);
            case GET_ENQUEUED_LOCAL_SIZE ->
                group.isEmpty()
                        ? payload(b, Type.I32, Kind.ENQUEUED_LOCAL_SIZE, -1, offset)
                        : b.i32(group.get(dimension));
            case GET_LOCAL_SIZE ->
                function.attributes().hasUniformGroups()
                        ? query(b, Builtin.GET_ENQUEUED_LOCAL_SIZE, dimension)
                        : payload(b, Type.I32, Kind.LOCAL_SIZE, -1, offset);
            case GET_GLOBAL_SIZE -> payload(b, Type.I32, Kind.GLOBAL_SIZE, -1, offset);
            case GET_NUM_GROUPS -> payload(b, Type.I32, Kind.GROUP_COUNT, -1, offset);
            case GET_WORK_DIM -> payload(b, Type.I32, Kind.WORK_DIMENSIONS, -1, 0);
            case GET_MAX_SUB_GROUP_SIZE ->
                width == 0 ? b.intrinsic(Intrinsic.XE_THREAD_CHANNELS, Type.I32) : b.i32(width);
            default -> b.intrinsic(Intrinsic.XE_CHANNEL, Type.I32);
        };
    }

    @Override
    public int subGroupSize() {
        return XeGpu.CHANNELS;
    }

    @Override
    public int leastSubGroupSize() {
        return XeGpu.CHANNELS / 2;
    }

    @Override
    public boolean clipsSubGroups() {
        return false;
    }

    @Override
    public String syncScope(int scope) {
        return switch (scope) {
            case MemoryArguments.WORK_ITEM -> "singlethread";
            case MemoryArguments.SUB_GROUP -> "subgroup";
            case MemoryArguments.WORK_GROUP -> "workgroup";
            case MemoryArguments.DEVICE -> "device";
            default -> "";
        };
    }

    /** The channels of a thread are always in step. */
    @Override
    public void barrier(Builder b, Overload.Group group) {
        if (group == Overload.Group.WORK_GROUP) {
            b.intrinsic(Intrinsic.XE_BARRIER, Type.VOID);
        }
    }

    @Override
    public Value ballot(Builder b, Value condition) {
        return b.zext(b.intrinsic(Intrinsic.XE_BALLOT, Type.I32, condition), Type.I64);
    }

    @Override
    public Value readLane(Builder b, Value word, Value lane) {
        return b.intrinsic(Intrinsic.XE_BROADCAST, Type.I32, word, lane);
    }

    @Override
    public Value shuffle(Builder b, Value word, Value lane) {
        return b.intrinsic(Intrinsic.XE_SHUFFLE, Type.I32, word, lane);
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call, Overload overload) {
        return switch (overload.builtin().family()) {
            case IMAGE -> new XeImages(b, call, overload).expand();
            case ADDRESS_SPACE -> addressSpace(b, call, overload.builtin());
            default -> null;
        };
    }

    private static Value addressSpace(Builder b, Instruction call, Builtin builtin) {
        Value pointer = b.addrSpaceCast(call.operand(0), b.types().pointer(SpirSpace.GENERIC));
        Value isLocal = GenericPointers.pointsInto(b, pointer, AddressSpaces.Region.LOCAL);
        if (builtin == Builtin.GET_FENCE) {
            return b.select(isLocal, b.i32(MemoryArguments.LOCAL_FENCE), b.i32(MemoryArguments.GLOBAL_FENCE));
        }
        Value isPrivate = GenericPointers.pointsInto(b, pointer, AddressSpaces.Region.PRIVATE);
        Value matches = builtin == Builtin.TO_LOCAL
                ? isLocal
                : builtin == Builtin.TO_PRIVATE ? isPrivate : b.not(b.or(isLocal, isPrivate));
        return b.addrSpaceCast(b.select(matches, pointer, b.zero(pointer.type())), call.type());
    }
}
