package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.emit.Footprint;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * How many waves of a kernel fit on one SIMD, where they hide each other's latency.
 *
 * @param limits all that keep it from being higher; every one of them has to give way
 */
public record Occupancy(int waves, int maximum, List<Limit> limits) {
    /** What waves compete for. */
    public enum Resource {
        VGPRS("VGPRs"),
        SGPRS("SGPRs"),
        LDS("bytes of LDS"),
        WORK_GROUP_SIZE("work-items in a group");

        private final String unit;

        Resource(String unit) {
            this.unit = unit;
        }

        public String unit() {
            return unit;
        }
    }

    /** With at most {@code wanted} in place of {@code used}, this resource would allow {@code waves}. */
    public record Limit(Resource resource, int used, int wanted, int waves) {}

    static Occupancy of(Footprint footprint, FunctionLimits function, Target target) {
        int maximum = target.capacities().wavesPerSimd();
        int waves = function.occupancy(footprint.vgprs(), footprint.sgprs(), footprint.ldsBytes());
        List<Limit> limits = new ArrayList<>();
        addLimit(Resource.VGPRS, footprint.vgprs(), target::occupancyWithVgprs, waves, limits);
        addLimit(Resource.SGPRS, footprint.sgprs(), function::occupancyWithSgprs, waves, limits);
        addLimit(Resource.LDS, footprint.ldsBytes(), function::occupancyWithLds, waves, limits);
        addLimit(
                Resource.WORK_GROUP_SIZE,
                function.maxGroupSize(),
                size -> FunctionLimits.occupancyOfGroups(target, size, 0),
                waves,
                limits);
        return new Occupancy(waves, maximum, List.copyOf(limits));
    }

    private static void addLimit(Resource resource, int used, IntUnaryOperator allowed, int waves, List<Limit> limits) {
        for (int amount = used - 1; amount > 0 && allowed.applyAsInt(used) == waves; amount--) {
            if (allowed.applyAsInt(amount) > waves) {
                limits.add(new Limit(resource, used, amount, allowed.applyAsInt(amount)));
                return;
            }
        }
    }
}
