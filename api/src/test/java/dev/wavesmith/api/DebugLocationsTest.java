package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.execution.device.Argument;
import dev.wavesmith.execution.device.Extent;
import dev.wavesmith.execution.device.Launch;
import dev.wavesmith.execution.device.RunLimits;
import dev.wavesmith.execution.emulator.Emulator;
import dev.wavesmith.execution.emulator.Observer;
import dev.wavesmith.execution.emulator.state.Wave;
import dev.wavesmith.execution.memory.ByteStorage;
import dev.wavesmith.isa.GpuInstruction;
import dev.wavesmith.isa.Unit;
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

/** Stops the emulator at every instruction, and reads the variables through our DWARF. */
class DebugLocationsTest {
    private static final long LANE = 3;
    private static final long COUNT = 5;
    private static final int INLINED_LINE = 1;
    private static final int STORE_LINE = 9;

    private record Stop(int line, boolean isGlobalStore, Map<String, Long> variables) {}

    @ParameterizedTest
    @CsvSource({"gfx900, 0, 4", "gfx900, 2, 5", "gfx1100, 0, 5", "gfx1100, 2, 4"})
    void variablesHaveTheirSourceValues(String gpu, int level, int dwarfVersion) throws IOException {
        String text = Files.readString(Path.of("src/test/resources/walk.ll"))
                .replace("Dwarf Version\", i32 5", "Dwarf Version\", i32 " + dwarfVersion);
        CompileOptions options = CompileOptions.forTarget(gpu).withOptimizationLevel(level);
        Set<String> seen = new TreeSet<>();
        long stores = 0;
        long sum = LANE;
        for (Stop stop :
                trace(Compilation.of(SourceFile.of("walk.ll", text), options).bytes())) {
            seen.addAll(stop.variables.keySet());
            expect(stop, "count", COUNT);
            expect(stop, "lane", LANE);
            expect(stop, "big", LANE << 33);
            if (stop.line == INLINED_LINE) {
                expect(stop, "even", stores);
            } else if (stop.line == STORE_LINE && stop.isGlobalStore) {
                sum += stores ^ 1;
                assertEquals(sum, stop.variables.get("sum"));
                assertEquals(LANE * 7, stop.variables.get("kept"));
                expect(stop, "i", stores);
                expect(stop, "left", COUNT - stores);
                stores++;
            }
        }
        assertEquals(COUNT, stores);
        assertTrue(seen.containsAll(List.of("big", "count", "even", "i", "lane", "left")), seen::toString);
    }

    /** A variable may be optimized away at a stop, but never wrong. */
    private static void expect(Stop stop, String name, long value) {
        assertEquals(value, stop.variables.getOrDefault(name, value), () -> name + " at " + stop);
    }

    private static List<Stop> trace(byte[] codeObject) {
        Debugger debugger = new Debugger(codeObject, (int) LANE);
        List<Stop> stops = new ArrayList<>();
        Emulator emulator = Emulator.load(codeObject, RunLimits.defaults()).observedBy(new Observer() {
            @Override
            public void before(long address, GpuInstruction instruction, Wave wave) {
                boolean isGlobalStore = instruction.opcode().unit() == Unit.GLOBAL;
                stops.add(new Stop(debugger.lineAt(address), isGlobalStore, debugger.variablesAt(address, wave)));
            }
        });
        Extent size = new Extent(8, 1, 1);
        emulator.run(
                emulator.kernel("walk"),
                new Launch(1, size, size, Extent.ZERO),
                List.of(
                        new Argument.Buffer(new ByteStorage(1024)),
                        new Argument.Value(new ByteStorage(new byte[] {(byte) COUNT, 0, 0, 0}))));
        return stops;
    }
}
