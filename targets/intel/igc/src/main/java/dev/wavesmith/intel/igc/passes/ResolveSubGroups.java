package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.BindingIndex;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.BlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Collective;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MediaBlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SubGroup;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Turns the builtins in which the lanes of a sub-group work together into intrinsics. */
final class ResolveSubGroups {
    private ResolveSubGroups() {}

    static void run(IgcCompilation compilation) {
        for (BuiltinCallSite site : BuiltinCallSite.all(compilation)) {
            switch (site.builtin()) {
                case SubGroup kind -> resolve(site, kind);
                case Collective collective -> combine(site, collective);
                case BlockAccess access -> new BlockMessages(site).lower(access);
                case MediaBlockAccess access -> new BlockMessages(site).lower(access);
                case BindingIndex _ ->
                    site.replace(site.i32(new Handles(site).binding(0).index()));
                default -> {}
            }
        }
    }

    /** Returns the last operand of the wave intrinsics. Only pixel shaders have helper lanes. */
    static Value withoutHelperLanes(BuiltinCallSite site) {
        return site.i32(0);
    }

    private static void resolve(BuiltinCallSite site, SubGroup kind) {
        switch (kind) {
            case SIZE -> size(site);
            case LANE_ID -> {
                Value lane = site.named(site.intrinsic(GenIsa.LANE_ID, Type.I16), "simdLaneId16");
                site.replace(site.named(site.builder().zext(lane, Type.I32), "simdLaneId"));
            }
            case BARRIER -> {
                // Lanes run in step anyway. Without optimization, a debugger still wants an instruction to stop at.
                GenIsa barrier = site.metadata().disablesOptimization() ? GenIsa.PLACEHOLDER : GenIsa.WAVE_BARRIER;
                site.replace(site.intrinsic(barrier, Type.VOID));
            }
            case SHUFFLE -> move(site, GenIsa.SHUFFLE, "simdShuffle", site.operand(1), withoutHelperLanes(site));
            case BROADCAST -> move(site, GenIsa.BROADCAST, "simdBroadcast", site.operand(1), withoutHelperLanes(site));
            case SHUFFLE_DOWN -> move(site, GenIsa.SHUFFLE_DOWN, "simdShuffleDown", site.operand(1), site.operand(2));
            case CLUSTERED_BROADCAST -> broadcastInClusters(site);
        }
    }

    private static void size(BuiltinCallSite site) {
        int size = site.metadata().subGroupSize(site.call().function());
        site.replace(size > 0 ? site.i32(size) : site.named(site.intrinsic(GenIsa.SIMD_SIZE, Type.I32), "simdSize"));
    }

    private static void broadcastInClusters(BuiltinCallSite site) {
        Value size = site.operand(1);
        Value lane = site.operand(2);
        if (size instanceof ConstantInt && lane instanceof ConstantInt) {
            move(site, GenIsa.CLUSTERED_BROADCAST, "simdClusteredBroadcast", size, lane, withoutHelperLanes(site));
        } else {
            String culprit = size instanceof ConstantInt ? "in_cluster_lane" : "cluster_size";
            site.reportViolation(culprit + " argument in clustered_broadcast must be constant.");
        }
    }

    /** Replaces a builtin that gives each lane another lane's first operand. */
    private static void move(BuiltinCallSite site, GenIsa intrinsic, String name, Value... rest) {
        List<Value> operands = new ArrayList<>(List.of(rest));
        operands.addFirst(site.operand(0, site.type()));
        site.replace(site.named(site.intrinsic(intrinsic, site.type(), operands), name));
    }

    private static void combine(BuiltinCallSite site, Collective collective) {
        Builder builder = site.builder();
        Value value = site.operand(0, site.type());
        boolean logical = value.type() == Type.I1;
        List<Value> operands = new ArrayList<>();
        operands.add(logical ? builder.zext(value, Type.I8) : value);
        operands.add(builder.i8(collective.operation()));
        Value everyLane = builder.bool(true);
        Value inclusive = builder.bool(false);
        switch (collective.intrinsic()) {
            case REDUCE -> operands.add(everyLane);
            case SCAN -> operands.addAll(List.of(inclusive, everyLane));
            default -> operands.add(site.operand(1, Type.I32));
        }
        operands.add(withoutHelperLanes(site));
        Value result =
                site.intrinsic(collective.intrinsic(), operands.getFirst().type(), operands);
        site.replace(logical ? builder.trunc(result, Type.I1) : result);
    }
}
