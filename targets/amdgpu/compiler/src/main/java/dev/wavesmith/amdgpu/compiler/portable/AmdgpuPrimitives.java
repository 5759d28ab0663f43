package dev.wavesmith.amdgpu.compiler.portable;

import dev.wavesmith.amdgpu.compiler.abi.HiddenArgument;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.library.Primitives;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the builtins need from an AMD GPU under HSA. A sub-group is a wave. */
public record AmdgpuPrimitives(Target target) implements Primitives {
    private static final List<Intrinsic> LOCAL_IDS =
            List.of(Intrinsic.AMDGCN_WORKITEM_ID_X, Intrinsic.AMDGCN_WORKITEM_ID_Y, Intrinsic.AMDGCN_WORKITEM_ID_Z);
    private static final List<Intrinsic> GROUP_IDS =
            List.of(Intrinsic.AMDGCN_WORKGROUP_ID_X, Intrinsic.AMDGCN_WORKGROUP_ID_Y, Intrinsic.AMDGCN_WORKGROUP_ID_Z);

    // Where the fields are in HSA's dispatch packet.
    private static final int PACKET_DIMENSIONS = 2;
    private static final int PACKET_GROUP_SIZE = 4;
    private static final int PACKET_GRID_SIZE = 12;

    @Override
    public boolean keeps(Overload overload) {
        return overload.builtin() == Builtin.PRINTF;
    }

    @Override
    public boolean has(Intrinsic intrinsic, Type type) {
        return switch (intrinsic) {
            case SIN, COS, SINCOS, EXP, EXP2, EXP10, LOG, LOG2, LOG10, POW -> type != Type.DOUBLE;
            default -> false;
        };
    }

    @Override
    public boolean isAccurate(Intrinsic intrinsic, Type type) {
        return type == Type.FLOAT;
    }

    @Override
    public Value query(Builder b, Builtin query, int dimension) {
        return switch (query) {
            case GET_LOCAL_ID -> b.intrinsic(LOCAL_IDS.get(dimension), Type.I32);
            case GET_GROUP_ID -> b.intrinsic(GROUP_IDS.get(dimension), Type.I32);
            case GET_GLOBAL_OFFSET -> hidden(b, HiddenArgument.GLOBAL_OFFSET_X, dimension);
            case GET_ENQUEUED_LOCAL_SIZE -> enqueuedSize(b, dimension);
            case GET_LOCAL_SIZE -> localSize(b, dimension);
            case GET_GLOBAL_SIZE -> gridSize(b, dimension);
            case GET_NUM_GROUPS -> groupCount(b, dimension);
            case GET_WORK_DIM ->
                hasHiddenGrid(b)
                        ? hidden(b, HiddenArgument.GRID_DIMS, 0)
                        : b.and(packet(b, PACKET_DIMENSIONS, Type.I16), 3);
            default -> {
                Value low = b.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Type.I32, b.i32(-1), b.i32(0));
                yield subGroupSize() == Integer.SIZE
                        ? low
                        : b.intrinsic(Intrinsic.AMDGCN_MBCNT_HI, Type.I32, b.i32(-1), low);
            }
        };
    }

    private static Value enqueuedSize(Builder b, int dimension) {
        MetadataNode required = b.block().function().metadata("reqd_work_group_size");
        if (required != null && dimension < required.operandCount() && required.integer(dimension, 0) > 0) {
            return b.i32((int) required.integer(dimension, 0));
        }
        return b.zext(
                hasHiddenGrid(b)
                        ? hidden(b, HiddenArgument.GROUP_SIZE_X, dimension)
                        : packet(b, PACKET_GROUP_SIZE + dimension * Short.BYTES, Type.I16),
                Type.I32);
    }

    /** The last group of a dimension may be smaller. */
    private Value localSize(Builder b, int dimension) {
        Value size = enqueuedSize(b, dimension);
        if (hasWholeGroups(b)) {
            return size;
        }
        Value left = b.sub(gridSize(b, dimension), b.mul(query(b, Builtin.GET_GROUP_ID, dimension), size));
        return b.intrinsic(Intrinsic.UMIN, Type.I32, left, size);
    }

    private static Value gridSize(Builder b, int dimension) {
        if (!hasHiddenGrid(b)) {
            return packet(b, PACKET_GRID_SIZE + dimension * Integer.BYTES, Type.I32);
        }
        Value whole = b.mul(hidden(b, HiddenArgument.BLOCK_COUNT_X, dimension), enqueuedSize(b, dimension));
        return hasWholeGroups(b)
                ? whole
                : b.add(whole, b.zext(hidden(b, HiddenArgument.REMAINDER_X, dimension), Type.I32));
    }

    private static Value groupCount(Builder b, int dimension) {
        if (!hasHiddenGrid(b)) {
            return b.add(b.udiv(b.add(gridSize(b, dimension), -1), enqueuedSize(b, dimension)), 1);
        }
        Value whole = hidden(b, HiddenArgument.BLOCK_COUNT_X, dimension);
        return hasWholeGroups(b)
                ? whole
                : b.add(
                        whole,
                        b.zext(b.icmp(Predicate.NE, hidden(b, HiddenArgument.REMAINDER_X, dimension), 0), Type.I32));
    }

    private static boolean hasWholeGroups(Builder b) {
        return b.block().function().attributes().hasUniformGroups();
    }

    private static boolean hasHiddenGrid(Builder b) {
        return Platform.of(b.module()).hasGridInImplicitArguments();
    }

    /** One of a row of hidden arguments, given the first. */
    private static Value hidden(Builder b, HiddenArgument first, int index) {
        int offset = first.offset(Platform.of(b.module())) + index * first.size();
        return field(b, Intrinsic.AMDGCN_IMPLICITARG_PTR, offset, b.types().integer(first.size() * Byte.SIZE));
    }

    private static Value packet(Builder b, int offset, Type type) {
        return field(b, Intrinsic.AMDGCN_DISPATCH_PTR, offset, type);
    }

    private static Value field(Builder b, Intrinsic base, int offset, Type type) {
        Value address = b.pointerAdd(b.intrinsic(base, b.types().pointer(AmdgpuSpace.CONSTANT)), offset);
        return b.load(type, address, DataLayout.alignmentAt(Long.BYTES, offset));
    }

    @Override
    public int subGroupSize() {
        return target.waveSize();
    }

    @Override
    public String syncScope(int scope) {
        return switch (scope) {
            case MemoryArguments.WORK_ITEM -> "singlethread";
            case MemoryArguments.SUB_GROUP -> "wavefront";
            case MemoryArguments.WORK_GROUP -> "workgroup";
            case MemoryArguments.DEVICE -> "agent";
            default -> "";
        };
    }

    /** Unless its scope takes in other devices, an integer atomic is taken to be on this one's memory. */
    @Override
    public Instruction annotate(Instruction atomic) {
        return atomic.syncScope().isEmpty() || !atomic.type().isInteger()
                ? atomic
                : atomic.setMetadata("amdgpu.no.remote.memory", MetadataNode.tuple());
    }

    @Override
    public void barrier(Builder b, Overload.Group group) {
        b.intrinsic(
                group == Overload.Group.WORK_GROUP ? Intrinsic.AMDGCN_S_BARRIER : Intrinsic.AMDGCN_WAVE_BARRIER,
                Type.VOID);
    }

    @Override
    public Value ballot(Builder b, Value condition) {
        return b.zext(b.intrinsic(Intrinsic.AMDGCN_BALLOT, b.types().integer(subGroupSize()), condition), Type.I64);
    }

    @Override
    public Value readLane(Builder b, Value word, Value lane) {
        return b.intrinsic(
                Intrinsic.AMDGCN_READLANE, Type.I32, word, b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, Type.I32, lane));
    }

    /** A GPU that can also run 32 lanes permutes only within each half of a wave of 64. */
    @Override
    public @Nullable Value shuffle(Builder b, Value word, Value lane) {
        boolean reachesAllLanes =
                target.has(Feature.LDS_PERMUTE) && (subGroupSize() == Integer.SIZE || !target.has(Feature.WAVE32));
        return reachesAllLanes
                ? b.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, Type.I32, b.mul(lane, Integer.BYTES), word)
                : null;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call, Overload overload) {
        return switch (overload.builtin().family()) {
            case IMAGE -> new ImagePrimitives(b, call, overload, target).expand();
            case ADDRESS_SPACE -> addressSpace(b, call, overload.builtin());
            default -> null;
        };
    }

    private static Value addressSpace(Builder b, Instruction call, Builtin builtin) {
        Value pointer = b.addrSpaceCast(call.operand(0), Type.PTR);
        Value isLocal = b.intrinsic(Intrinsic.AMDGCN_IS_SHARED, Type.I1, pointer);
        if (builtin == Builtin.GET_FENCE) {
            return b.select(isLocal, b.i32(MemoryArguments.LOCAL_FENCE), b.i32(MemoryArguments.GLOBAL_FENCE));
        }
        Value isPrivate = b.intrinsic(Intrinsic.AMDGCN_IS_PRIVATE, Type.I1, pointer);
        Value matches = builtin == Builtin.TO_LOCAL
                ? isLocal
                : builtin == Builtin.TO_PRIVATE ? isPrivate : b.not(b.or(isLocal, isPrivate));
        return b.addrSpaceCast(b.select(matches, pointer, b.zero(Type.PTR)), call.type());
    }
}
