package dev.wavesmith.api.lowering;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.wavesmith.amdgpu.emulator.Emulator;
import dev.wavesmith.api.Compilation;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.memory.ByteStorage;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every operation that lowering rewrites gives on the emulator what it gives on the interpreter. */
class LoweringTest {
    /** Raise it with {@code -Dlowering.seeds=N} after changing an algorithm. */
    private static final int SEEDS = Integer.getInteger("lowering.seeds", 1);

    private static final int ITEMS = 128;
    private static final RunLimits LIMITS = new RunLimits(RunLimits.DEFAULT_STEPS, 1);

    /** Without 16-bit instructions, in wave64, in wave32, and without the optimizer. */
    private static final List<Configuration> CONFIGURATIONS = List.of(
            new Configuration("gfx700", 2),
            new Configuration("gfx900", 2),
            new Configuration("gfx1100", 2),
            new Configuration("gfx1030", 0));

    private record Configuration(String gpu, int level) {
        Device load(SourceFile source) {
            CompileOptions options = CompileOptions.forTarget(gpu).withOptimizationLevel(level);
            return Emulator.load(Compilation.of(source, options).bytes(), LIMITS);
        }
    }

    @TestFactory
    Stream<DynamicTest> integers() {
        return tests(new Operations().integers());
    }

    @TestFactory
    Stream<DynamicTest> integerIntrinsics() {
        return tests(new Operations().integerIntrinsics());
    }

    @TestFactory
    Stream<DynamicTest> divisions() {
        return tests(new Operations().divisions());
    }

    @TestFactory
    Stream<DynamicTest> floats() {
        return tests(new Operations().floats());
    }

    @TestFactory
    Stream<DynamicTest> conversions() {
        return tests(new Operations().conversions());
    }

    @TestFactory
    Stream<DynamicTest> vectors() {
        return tests(new Operations().vectors());
    }

    @TestFactory
    Stream<DynamicTest> memory() {
        return tests(new Operations().memory());
    }

    @TestFactory
    Stream<DynamicTest> atomics() {
        return tests(new Operations().atomics());
    }

    @TestFactory
    Stream<DynamicTest> calls() {
        return tests(new Operations().calls());
    }

    private static Stream<DynamicTest> tests(List<TestedOperation> operations) {
        return operations.stream().map(operation -> DynamicTest.dynamicTest(operation.body(), () -> check(operation)));
    }

    private static void check(TestedOperation operation) {
        SourceFile source = SourceFile.of("operation.ll", operation.module());
        IrModule module = Interpreter.read(source);
        Function kernel = module.definitions().getFirst();
        Type operand = typeOf(kernel, "x");
        Type result = typeOf(kernel, "r");
        Device interpreter = new Interpreter(module, LIMITS);
        List<Device> emulators =
                CONFIGURATIONS.stream().map(each -> each.load(source)).toList();
        for (int seed = 0; seed < SEEDS; seed++) {
            byte[] input = input(operand, 31L * operation.body().hashCode() + seed);
            byte[] expected = run(interpreter, input);
            for (int i = 0; i < emulators.size(); i++) {
                byte[] actual = run(emulators.get(i), input);
                for (int row = 0; row < input.length; row += TestedOperation.ROW) {
                    String where = CONFIGURATIONS.get(i) + ", operands " + operands(operand, input, row);
                    compare(operation, result, slice(expected, row), slice(actual, row), where);
                }
            }
        }
    }

    private static Type typeOf(Function kernel, String name) {
        return kernel.instructions().stream()
                .filter(instruction -> instruction.name().equals(name))
                .map(Instruction::type)
                .findFirst()
                .orElseThrow();
    }

    private static byte[] input(Type operand, long seed) {
        byte[] rows = new byte[ITEMS * TestedOperation.ROW];
        new Random(seed).nextBytes(rows);
        EdgeOperands samples = new EdgeOperands(seed);
        for (int row = 0; row < rows.length; row += TestedOperation.ROW) {
            for (int slot = 0; slot < TestedOperation.RESULT; slot += TestedOperation.SLOT) {
                samples.write(operand, rows, row + slot);
            }
        }
        return rows;
    }

    private static byte[] run(Device device, byte[] input) {
        ByteStorage rows = new ByteStorage(input.clone());
        Extent size = new Extent(ITEMS, 1, 1);
        device.run(
                device.kernel("operation"),
                new Launch(1, size, size, Extent.ZERO),
                List.of(new LaunchArgument.Buffer(rows)));
        return rows.array();
    }

    private static byte[] slice(byte[] rows, int row) {
        return Arrays.copyOfRange(rows, row, row + TestedOperation.ROW);
    }

    private static String operands(Type type, byte[] input, int row) {
        return EdgeOperands.read(type, 0, input, row).toString(16) + " "
                + EdgeOperands.read(type, 0, input, row + TestedOperation.SLOT).toString(16);
    }

    private static void compare(TestedOperation operation, Type result, byte[] expected, byte[] actual, String where) {
        for (int lane = 0; lane < result.lanes(); lane++) {
            BigInteger wanted = EdgeOperands.read(result, lane, expected, TestedOperation.RESULT);
            BigInteger found = EdgeOperands.read(result, lane, actual, TestedOperation.RESULT);
            if (!operation.accepts(result.scalar(), wanted, found)) {
                fail("%s on %s: lane %d is %x, not %x".formatted(operation.body(), where, lane, found, wanted));
            }
        }
        // The bits that pad a result to whole bytes are unspecified.
        int resultEnd = TestedOperation.RESULT + Math.ceilDiv(result.bits(), Byte.SIZE);
        Arrays.fill(expected, TestedOperation.RESULT, resultEnd, (byte) 0);
        Arrays.fill(actual, TestedOperation.RESULT, resultEnd, (byte) 0);
        assertArrayEquals(expected, actual, () -> operation.body() + " on " + where);
    }
}
