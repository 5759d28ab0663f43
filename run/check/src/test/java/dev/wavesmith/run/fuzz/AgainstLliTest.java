package dev.wavesmith.run.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.testkit.Judges;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the interpreter's arithmetic against LLVM's JIT, on random expressions of every type. */
class AgainstLliTest {
    private static final int FUNCTIONS = 60;
    private static final int OPERATIONS = 25;
    private static final String MAIN = """
            @format = constant [7 x i8] c"%%llx\\0A\\00\\00"
            declare i32 @printf(ptr, ...)
            define i32 @main() {
              %%results = alloca [%1$d x i64]
              call void @all(ptr %%results, i64 -81985529216486896)
              br label %%loop
            loop:
              %%i = phi i32 [ 0, %%0 ], [ %%next, %%loop ]
              %%place = getelementptr i64, ptr %%results, i32 %%i
              %%value = load i64, ptr %%place
              call i32 (ptr, ...) @printf(ptr @format, i64 %%value)
              %%next = add i32 %%i, 1
              %%more = icmp ult i32 %%next, %1$d
              br i1 %%more, label %%loop, label %%end
            end:
              ret i32 0
            }
            """.formatted(FUNCTIONS * OPERATIONS);

    @Test
    void expressionsGiveTheSameBits() {
        assumeTrue(Judges.has("lli-22"));
        IrModule module = new IrModule("expressions");
        Function all = module.addFunction("all", module.types().function(Type.VOID, Type.PTR, Type.I64));
        Builder b = Builder.atEnd(all.addBlock(""));
        for (int seed = 0; seed < FUNCTIONS; seed++) {
            b.call(
                    randomFunction(module, all.functionType(), seed),
                    b.pointerAdd(all.argument(0), (long) seed * OPERATIONS * Long.BYTES),
                    all.argument(1));
        }
        b.ret();
        List<String> expected = Judges.output(IrPrinter.print(module) + MAIN, "lli-22", "-O0")
                .lines()
                .toList();

        all.setCallingConvention(CallingConvention.AMDGPU_KERNEL);
        ByteStorage results = new ByteStorage(expected.size() * Long.BYTES);
        ByteStorage input = new ByteStorage(Long.BYTES);
        input.store(0, Long.BYTES, -81985529216486896L);
        Extent one = new Extent(1, 1, 1);
        Interpreter interpreter = new Interpreter(module, RunLimits.defaults());
        interpreter.run(
                interpreter.kernel("all"),
                new Launch(1, one, one, Extent.ZERO),
                List.of(new LaunchArgument.Buffer(results), new LaunchArgument.ByValue(input)));
        assertEquals(FUNCTIONS * OPERATIONS, expected.size());
        for (int i = 0; i < expected.size(); i++) {
            assertEquals(
                    expected.get(i),
                    Long.toHexString(results.load((long) i * Long.BYTES, Long.BYTES)),
                    "result " + i % OPERATIONS + " of seed " + i / OPERATIONS);
        }
    }

    private static Function randomFunction(IrModule module, FunctionType type, int seed) {
        Function function = module.addFunction("f" + seed, type);
        Builder b = Builder.atEnd(function.addBlock(""));
        Dice dice = new Dice(seed, module.types());
        RandomExpressions expressions = new RandomExpressions(b, dice);
        expressions.keep(function.argument(1));
        for (int i = 0; i < OPERATIONS; i++) {
            Value value = expressions.keep(expressions.operation(dice.type()));
            b.store(expressions.convert(value, Type.I64), b.pointerAdd(function.argument(0), (long) i * Long.BYTES));
        }
        b.ret();
        return function;
    }
}
