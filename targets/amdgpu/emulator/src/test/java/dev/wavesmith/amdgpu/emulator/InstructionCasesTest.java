package dev.wavesmith.amdgpu.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases in {@code src/test/cases}. A line is {@code GPUS | BEFORE | CODE | AFTER}.
 *
 * <p>A GPU may end in {@code w64}. BEFORE sets registers and AFTER checks them: {@code s3=7}, {@code v1=1.5f} (all lanes
 * before, lane 0 after), {@code v1.5=0x10} (lane 5), {@code v2:=2.0d} (a pair), {@code s4:=buffer} (64 bytes that count
 * from 0), {@code vcc}, {@code exec}, {@code m0} and {@code scc}. Two waves run, with their work-item ids in v0, and the
 * first is checked. An AFTER of {@code !TEXT} expects a fault with that text. In CODE, {@code {INSTRUCTION}} is needed:
 * with it the run is clean, and without it comes the fault.
 */
class InstructionCasesTest {
    private record Case(String line, String before, String code, String after) {}

    @TestFactory
    List<DynamicTest> semantics() throws IOException {
        return tests("semantics.txt");
    }

    @TestFactory
    List<DynamicTest> rules() throws IOException {
        return tests("rules.txt");
    }

    private static List<DynamicTest> tests(String file) throws IOException {
        assumeTrue(Assembly.isAvailable());
        List<DynamicTest> tests = new ArrayList<>();
        read(Path.of("src/test/cases", file)).forEach((gpu, cases) -> {
            Target target = Target.parse(gpu.replace("w64", ""), gpu.endsWith("w64") ? "+wavefrontsize64" : "");
            List<String> bodies =
                    cases.stream().map(each -> each.code.replace(';', '\n')).toList();
            Emulator emulator = Emulator.load(Assembly.link(target, bodies), new RunLimits(1000, 1));
            for (int index = 0; index < cases.size(); index++) {
                Case each = cases.get(index);
                String kernel = Assembly.kernelName(index);
                tests.add(DynamicTest.dynamicTest(gpu + ": " + each.code, () -> check(emulator, kernel, target, each)));
            }
        });
        return tests;
    }

    private static Map<String, List<Case>> read(Path file) throws IOException {
        Map<String, List<Case>> cases = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] columns = line.split(" *\\| *", -1);
            for (String gpu : words(columns[0])) {
                List<Case> list = cases.computeIfAbsent(gpu, _ -> new ArrayList<>());
                if (columns[2].contains("{")) {
                    list.add(new Case(line, columns[1], columns[2].replaceAll("[{}]", ""), ""));
                }
                list.add(new Case(line, columns[1], columns[2].replaceAll("\\{.*}", ""), columns[3]));
            }
        }
        return cases;
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split(" +"));
    }

    private static void check(Emulator emulator, String kernel, Target target, Case each) {
        if (each.after.startsWith("!")) {
            String message =
                    String.valueOf(assertThrows(Fault.class, () -> run(emulator, kernel, target, each), each.line)
                            .getMessage());
            assertTrue(message.contains(each.after.substring(1)) && message.contains("<" + kernel + "+0x"), message);
            return;
        }
        Wave wave = run(emulator, kernel, target, each);
        for (String expectation : words(each.after)) {
            Setting setting = Setting.parse(expectation, wave);
            assertEquals(
                    Long.toHexString(setting.value),
                    Long.toHexString(setting.read(wave)),
                    expectation + " in " + each.line);
        }
    }

    private static Wave run(Emulator emulator, String kernel, Target target, Case each) {
        List<Wave> waves = new ArrayList<>();
        Observer setUp = new Observer() {
            @Override
            public void before(long address, GpuInstruction instruction, Wave wave) {
                if (!waves.contains(wave)) {
                    waves.add(wave);
                    words(each.before).forEach(word -> Setting.parse(word, wave).write(wave));
                }
            }
        };
        byte[] buffer = new byte[64];
        for (int index = 0; index < buffer.length; index++) {
            buffer[index] = (byte) index;
        }
        Extent size = new Extent(2 * target.waveSize(), 1, 1);
        emulator.observedBy(setUp)
                .run(
                        emulator.kernel(kernel),
                        new Launch(1, size, size, Extent.ZERO),
                        List.of(new LaunchArgument.Buffer(new ByteStorage(buffer))));
        return waves.getFirst();
    }

    private record Setting(String register, int lane, int dwords, long value) {
        static Setting parse(String text, Wave wave) {
            String[] sides = text.split(":?=", -1);
            String[] name = sides[0].split("\\.", -1);
            int dwords = text.contains(":=") ? 2 : 1;
            long value = number(sides[1], wave);
            return new Setting(
                    name[0],
                    name.length > 1 ? Integer.parseInt(name[1]) : -1,
                    dwords,
                    dwords == 2 ? value : value & 0xFFFF_FFFFL);
        }

        private static long number(String text, Wave wave) {
            if (text.equals("buffer")) {
                return wave.dispatch().pointer(0);
            }
            if (text.startsWith("0x")) {
                return Long.parseUnsignedLong(text.substring(2), 16);
            }
            if (text.endsWith("f")) {
                return Float.floatToRawIntBits(Float.parseFloat(text));
            }
            return text.endsWith("d") ? Double.doubleToRawLongBits(Double.parseDouble(text)) : Long.parseLong(text);
        }

        private boolean isVector() {
            return register.matches("v\\d+");
        }

        private int index() {
            return switch (register) {
                case "vcc" -> WaveRegisters.VCC;
                case "exec" -> WaveRegisters.EXEC;
                case "m0" -> WaveRegisters.M0;
                default -> Integer.parseInt(register.substring(1));
            };
        }

        void write(Wave wave) {
            for (int dword = 0; dword < dwords; dword++) {
                int bits = (int) (value >>> (Integer.SIZE * dword));
                if (register.equals("scc")) {
                    wave.setScc(bits != 0);
                } else if (isVector()) {
                    Arrays.fill(
                            wave.vector(index() + dword), Math.max(lane, 0), lane < 0 ? wave.size() : lane + 1, bits);
                } else {
                    wave.setScalar(index() + dword, bits);
                }
            }
        }

        long read(Wave wave) {
            if (register.equals("scc")) {
                return wave.scc() ? 1 : 0;
            }
            long result = 0;
            for (int dword = 0; dword < dwords; dword++) {
                int bits = isVector() ? wave.vector(index() + dword)[Math.max(lane, 0)] : wave.scalar(index() + dword);
                result |= Integer.toUnsignedLong(bits) << (Integer.SIZE * dword);
            }
            return result;
        }
    }
}
