package dev.wavesmith.run.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ReducerTest {
    @Test
    void aSeedGivesOneValidKernel() {
        for (int seed = 0; seed < 100; seed++) {
            String text = IrPrinter.print(RandomKernel.generate(seed, RandomKernel.DEFAULT_SIZE));
            assertEquals(text, IrPrinter.print(RandomKernel.generate(seed, RandomKernel.DEFAULT_SIZE)));
            assertTrue(Objects.requireNonNull(
                            IrReader.read(SourceFile.of("random", text)).function("kernel"))
                    .isKernel());
        }
    }

    @Test
    void keepsLittleButWhatTheTestAsksFor() {
        String text = IrPrinter.print(RandomKernel.generate(55, RandomKernel.DEFAULT_SIZE));
        String reduced = Reducer.reduce(text, candidate -> candidate.contains("br i1 %"));
        List<Instruction> left = IrReader.read(SourceFile.of("reduced", reduced))
                .definitions()
                .getFirst()
                .instructions();
        assertTrue(text.lines().count() > 100 && reduced.contains("br i1 %") && left.size() < 10, reduced);
    }

    @Test
    void shrinksFunctionsThatNoInstructionCalls() {
        String reduced = Reducer.reduce(
                """
                @table = constant [1 x ptr] [ptr @virtual]
                define internal i32 @virtual(i32 %x) {
                  %spare = mul i32 %x, 3
                  ret i32 %spare
                }
                define i32 @exported(i32 %x, i32 %y) {
                  %spare = add i32 %x, 1
                  %fault = udiv i32 %spare, %y
                  ret i32 %fault
                }
                """,
                candidate ->
                        IrReader.read(SourceFile.of("candidate", candidate)).function("virtual") != null
                                && candidate.contains("udiv"));
        assertTrue(reduced.contains("udiv") && !reduced.contains("%spare"), reduced);
    }
}
