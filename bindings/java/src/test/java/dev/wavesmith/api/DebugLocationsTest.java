package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.amdgpu.emulator.Emulator;
import dev.wavesmith.amdgpu.emulator.Observer;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.memory.ByteStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stops the emulator at source lines, reads the variables through our DWARF, and finds the interpreter's values. */
class DebugLocationsTest {
    private static final int LANES = 4;
    private static final byte[] COUNT = {5, 0, 0, 0};
    private static final Set<Integer> LINES_WITH_STORES = Set.of(9, 10, 12);
    private static final Set<String> CONSTANT_ONCE_SET = Set.of("count", "lane", "big");

    private record Stop(int line, boolean isGlobalStore, Map<String, Long> variables) {}

    /** With three VGPRs, some of the variables are in spill slots. */
    @ParameterizedTest
    @CsvSource({"gfx900, 0, 4, 64", "gfx900, 2, 5, 64", "gfx1100, 0, 5, 64", "gfx1100, 2, 4, 64", "gfx1030, 0, 5, 3"})
    void variablesHaveTheInterpretersValues(String gpu, int level, int dwarfVersion, int vgprs) throws IOException {
        SourceFile source = SourceFile.of(
                "walk.ll",
                Files.readString(Path.of("src/test/resources/walk.ll"))
                        .replace("Dwarf Version\", i32 5", "Dwarf Version\", i32 " + dwarfVersion)
                        .replace("vgpr\"=\"64", "vgpr\"=\"" + vgprs));
        Compilation compiled =
                Compilation.of(source, CompileOptions.forTarget(gpu).withOptimizationLevel(level));
        assertEquals(vgprs < 64, !compiled.warnings().isEmpty());
        VariableRecorder interpreter = new VariableRecorder(source, LANES, COUNT);
        Set<String> seen = new TreeSet<>();
        for (int lane = 0; lane < LANES; lane++) {
            compare(interpreter.storesOf(lane), trace(compiled.bytes(), lane), seen);
        }
        assertEquals(Set.of("big", "count", "even", "i", "kept", "lane", "left", "sum"), seen);
    }

    /** A variable may be optimized away at a stop, but never wrong. */
    private static void compare(List<Map<String, Long>> expected, List<Stop> stops, Set<String> seen) {
        int stores = 0;
        for (Stop stop : stops) {
            Map<String, Long> next = expected.get(Math.min(stores, expected.size() - 1));
            stop.variables.forEach((name, value) -> {
                if (stop.isGlobalStore || CONSTANT_ONCE_SET.contains(name) || name.equals("even")) {
                    assertEquals(next.get(name), value, () -> name + " at " + stop);
                    seen.add(name);
                }
            });
            assertTrue(!stop.isGlobalStore || LINES_WITH_STORES.contains(stop.line), stop::toString);
            stores += stop.isGlobalStore ? 1 : 0;
        }
        assertEquals(expected.size(), stores);
    }

    /** A stop before each instruction that the lane runs. */
    private static List<Stop> trace(byte[] codeObject, int lane) {
        Debugger debugger = new Debugger(codeObject, lane);
        List<Stop> stops = new ArrayList<>();
        Emulator emulator = Emulator.load(codeObject, RunLimits.defaults()).observedBy(new Observer() {
            @Override
            public void before(long address, GpuInstruction instruction, Wave wave) {
                if (((wave.exec() >> lane) & 1) != 0) {
                    boolean isGlobalStore = instruction.opcode().unit() == Unit.GLOBAL;
                    stops.add(new Stop(debugger.lineAt(address), isGlobalStore, debugger.variablesAt(address, wave)));
                }
            }
        });
        Extent size = new Extent(LANES, 1, 1);
        emulator.run(
                emulator.kernel("walk"),
                new Launch(1, size, size, Extent.ZERO),
                List.of(
                        new LaunchArgument.Buffer(new ByteStorage(VariableRecorder.BUFFER_BYTES)),
                        new LaunchArgument.ByValue(new ByteStorage(COUNT.clone()))));
        return stops;
    }
}
