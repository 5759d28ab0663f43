package dev.wavesmith.amdgpu.compiler.select;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsics that only a graphics pipeline has a use for, so that an error can say what they are. */
final class GraphicsIntrinsics {
    private static final String PREFIX = "llvm.amdgcn.";

    /** Each feature, then how the names of its intrinsics begin. */
    private static final List<List<String>> FEATURES = List.of(
            List.of("exports", "exp", "s.wait.event.export"),
            List.of("interpolation", "interp", "lds.param.load", "lds.direct.load"),
            List.of("ray tracing", "image.bvh", "image.bvh8", "ds.bvh", "cs.chain", "set.inactive.chain"),
            List.of("whole-quad mode", "wqm", "softwqm", "strict.wqm", "ps.live", "live.mask"),
            List.of("discarded pixels", "kill"),
            List.of("ordered waves", "ds.ordered", "global.atomic.ordered", "ds.add.gs", "ds.sub.gs", "pops"),
            List.of("merged stages", "init.exec", "init.whole.wave"));

    private GraphicsIntrinsics() {}

    static @Nullable String featureOf(String name) {
        for (List<String> row : FEATURES) {
            for (String stem : row.subList(1, row.size())) {
                if ((name + ".").startsWith(PREFIX + stem + ".")) {
                    return row.getFirst();
                }
            }
        }
        return null;
    }
}
