package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.WorkItem;
import dev.wavesmith.intel.igc.metadata.IgcMetadata;
import dev.wavesmith.intel.igc.metadata.ImplicitArgument;
import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.EnumSet;
import java.util.Set;

/**
 * The two passes for ids, sizes and the other facts of a launch. Analysis notes the implicit arguments that a function
 * needs; once they are added, resolution reads each answer from one.
 */
final class WorkItemQueries {
    /** The thread's header, R0, holds the group's id in lanes 1, 6 and 7. */
    private static final int GROUP_X_OFFSET = 1;

    private static final int GROUP_YZ_OFFSET = 5;
    private static final int THREAD_ID_LANE = 2;
    private static final int THREAD_ID_MASK = 0xff;

    /** The hardware sends all three or none. */
    private static final Set<ImplicitKind> LOCAL_IDS =
            EnumSet.of(ImplicitKind.LOCAL_ID_X, ImplicitKind.LOCAL_ID_Y, ImplicitKind.LOCAL_ID_Z);

    private WorkItemQueries() {}

    static void analyze(IgcCompilation compilation) {
        IgcMetadata metadata = compilation.metadata();
        ImplicitKind offsets = compilation.platform().has(IgcPlatform.Feature.SHORT_PAYLOAD_HEADER)
                ? ImplicitKind.GLOBAL_OFFSET
                : ImplicitKind.PAYLOAD_HEADER;
        for (Function function : compilation.module().definitions()) {
            Set<ImplicitKind> needed = metadata.isKernel(function)
                    ? EnumSet.of(ImplicitKind.R0, offsets)
                    : EnumSet.noneOf(ImplicitKind.class);
            for (BuiltinCallSite site : BuiltinCallSite.in(function, compilation)) {
                if (site.builtin() instanceof WorkItem query) {
                    needed.addAll(
                            LOCAL_IDS.contains(query.source())
                                    ? LOCAL_IDS
                                    : Set.of(query.source() == ImplicitKind.PAYLOAD_HEADER ? offsets : query.source()));
                }
            }
            needed.forEach(kind -> metadata.of(function).require(new ImplicitArgument(kind)));
        }
    }

    static void resolve(IgcCompilation compilation) {
        for (BuiltinCallSite site : BuiltinCallSite.all(compilation)) {
            if (site.builtin() instanceof WorkItem query) {
                site.replace(site.named(answer(site, query), query.name()));
            }
        }
    }

    private static Value answer(BuiltinCallSite site, WorkItem query) {
        Argument source = source(site, query.source());
        Builder builder = site.builder();
        return switch (query.selection()) {
            case WHOLE -> source.type() == Type.I16 ? builder.zext(source, Type.I32) : source;
            case DIMENSION -> builder.extractElement(source, site.operand(0, Type.I32));
            case GROUP_ID -> builder.extractElement(source, groupLane(site));
            case THREAD_ID -> builder.and(builder.extractElement(source, THREAD_ID_LANE), THREAD_ID_MASK);
        };
    }

    private static Value groupLane(BuiltinCallSite site) {
        Builder builder = site.builder();
        Value dimension = site.operand(0, Type.I32);
        Value isX = site.named(builder.icmp(Predicate.EQ, dimension, 0), "cmpDim");
        Value offset = builder.select(isX, site.i32(GROUP_X_OFFSET), site.i32(GROUP_YZ_OFFSET));
        return site.named(builder.add(dimension, site.named(offset, "tmpOffsetR0")), "offsetR0");
    }

    private static Argument source(BuiltinCallSite site, ImplicitKind kind) {
        Argument source = site.caller().argument(new ImplicitArgument(kind));
        if (source == null && kind == ImplicitKind.PAYLOAD_HEADER) {
            // Newer runtimes pass only the header's first three lanes.
            source = site.caller().argument(new ImplicitArgument(ImplicitKind.GLOBAL_OFFSET));
        }
        if (source == null) {
            throw site.error("needs the implicit argument %" + kind.argumentName()
                    + "; run --igc-wi-func-analysis and --igc-add-implicit-args first");
        }
        return source;
    }
}
