package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.List;

/** Prints how many wave instructions a second the emulator runs on an arithmetic loop, with all lanes active. */
public final class EmulatorBenchmark {
    private static final int ITERATIONS = 20_000;
    private static final int WAVES = 32;
    private static final int ROUNDS = 6;
    private static final List<String> LOOP = List.of(
            "v_fma_f32 v1, v1, 0.5, v2",
            "v_mul_f32 v3, v1, v2",
            "v_add_f32 v4, v3, v1",
            "v_mul_lo_u32 v5, v5, v0",
            "v_xor_b32 v5, s8, v5",
            "v_lshrrev_b32 v6, 3, v5",
            "v_sub_f32 v3, v4, v2",
            "v_max_u32 v5, v6, v5",
            "s_add_i32 s8, s8, -1",
            "s_cmp_lg_u32 s8, 0",
            "s_cbranch_scc1 loop");

    private EmulatorBenchmark() {}

    public static void main(String[] arguments) {
        String body = "s_mov_b32 s8, " + ITERATIONS + "\nv_cvt_f32_u32 v2, v0\nloop:\n" + String.join("\n", LOOP);
        for (Gpu gpu : List.of(Gpu.GFX1100, Gpu.GFX900)) {
            Target target = Target.of(gpu);
            byte[] code = Assembly.link(target, List.of(body));
            for (int threads : List.of(1, RunLimits.defaults().threads())) {
                double rate = bestRate(Emulator.load(code, new RunLimits(Long.MAX_VALUE, threads)), target);
                System.out.printf(
                        "%s, wave%d, %d threads: %.1f million wave instructions a second%n",
                        gpu, target.waveSize(), threads, rate / 1e6);
            }
        }
    }

    private static double bestRate(Emulator emulator, Target target) {
        Extent grid = new Extent(WAVES * target.waveSize(), 1, 1);
        Launch launch = new Launch(1, grid, new Extent(target.waveSize(), 1, 1), Extent.ZERO);
        double best = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            emulator.run(emulator.kernels().getFirst(), launch, List.of(new LaunchArgument.Buffer(new ByteStorage(0))));
            best = Math.max(best, 1e9 * WAVES * ITERATIONS * LOOP.size() / (System.nanoTime() - start));
        }
        return best;
    }
}
