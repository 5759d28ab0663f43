package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.codegen.report.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One round of the hottest loop that has matrix products, for a wave that has a SIMD to itself, by the {@link MachineModel}.
 *
 * @param matrixCycles those in which a product runs
 * @param stalls the other cycles by their causes, the longest first
 */
public record MatrixLoop(Place place, int products, int cycles, int matrixCycles, List<Stall> stalls) {
    /** What a wave does while no product runs. */
    public enum Cause {
        LDS("waiting for LDS"),
        VECTOR_MEMORY("waiting for vector memory"),
        SCALAR_MEMORY("waiting for scalar loads"),
        RESULTS("waiting for the results of arithmetic"),
        VECTOR_ARITHMETIC("other vector arithmetic"),
        MEMORY_INSTRUCTIONS("issuing loads and stores"),
        OTHER_INSTRUCTIONS("scalar instructions, waits and barriers");

        private final String words;

        Cause(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** The place is the line that has most of its cycles. */
    public record Stall(Cause cause, int cycles, Place place) {}

    /** Loads cross the back edge, so the rounds before the last only fill the pipes. */
    private static final int ROUNDS = 3;

    /** Null if no loop has a product. The hottest is the deepest, and of those the one with most products. */
    static @Nullable MatrixLoop of(MachineFunction function) {
        List<MachineBlock> blocks = function.blocks();
        int[] productsBefore = new int[blocks.size() + 1];
        List<MachineBlock> hottest = List.of();
        long mostHeat = 0;
        int products = 0;
        for (MachineBlock block : blocks) {
            productsBefore[block.index() + 1] = productsBefore[block.index()]
                    + (int) block.instructions().stream()
                            .filter(instruction -> instruction.is(Flag.MATRIX))
                            .count();
            for (MachineBlock header : block.waveSuccessors()) {
                int inLoop = header.index() > block.index()
                        ? 0
                        : productsBefore[block.index() + 1] - productsBefore[header.index()];
                long heat = (long) block.loopDepth() << Integer.SIZE | inLoop;
                if (inLoop > 0 && heat > mostHeat) {
                    hottest = blocks.subList(header.index(), block.index() + 1);
                    mostHeat = heat;
                    products = inLoop;
                }
            }
        }
        return hottest.isEmpty() ? null : time(hottest, products, function.target());
    }

    private static MatrixLoop time(List<MachineBlock> loop, int products, Target target) {
        WaveClock clock = new WaveClock(target);
        List<MachineInstruction> code =
                loop.stream().flatMap(block -> block.instructions().stream()).toList();
        for (int round = 0; round < ROUNDS; round++) {
            clock.startCounting();
            code.forEach(clock::issue);
        }
        Place place = code.stream()
                .filter(instruction -> instruction.is(Flag.MATRIX))
                .map(WaveClock::placeOf)
                .findFirst()
                .orElseThrow();
        List<Stall> stalls = clock.stalls();
        int idle = stalls.stream().mapToInt(Stall::cycles).sum();
        return new MatrixLoop(place, products, clock.cycles(), clock.cycles() - idle, stalls);
    }

    public int percentOf(int part) {
        return Math.round(100f * part / cycles);
    }
}
