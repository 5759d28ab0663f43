package dev.wavesmith.intel.igc.passes;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.builtins.IgcBuiltins;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.Verifier;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** A builtin is only a name, so any signature can reach the passes: each must give valid IR or a located error. */
class EveryBuiltinTest {
    private static final int SIGNATURES_PER_BUILTIN = 3;
    private static final List<String> RESULTS = List.of("void", "i32", "i64", "float", "<4 x float>", "ptr", "{ i8 }");
    private static final List<String> OPERANDS = List.of(
            "i32 %image",
            "i32 %image",
            "i32 0",
            "i32 4",
            "float 1.0",
            "<2 x i32> zeroinitializer",
            "<4 x float> zeroinitializer",
            "ptr addrspace(1) null",
            "{ i8 } zeroinitializer");

    @Test
    void anySignatureIsLoweredOrRejected() {
        Random random = new Random(1);
        int lowered = 0;
        for (String name : new TreeSet<>(IgcBuiltins.all().keySet())) {
            for (int i = 0; i < SIGNATURES_PER_BUILTIN; i++) {
                String text = program(name, random);
                IgcPlatform platform = random.nextBoolean() ? IgcPlatform.SKL : IgcPlatform.DG2;
                lowered += assertDoesNotThrow(() -> lowers(text, platform), text) ? 1 : 0;
            }
        }
        assertTrue(lowered > IgcBuiltins.all().size() / 4, "only " + lowered + " calls were accepted");
    }

    private static boolean lowers(String text, IgcPlatform platform) {
        IrModule module = IrReader.read(SourceFile.of("call.ll", text));
        IgcCompilation compilation = new IgcCompilation(module, platform, _ -> {});
        try {
            for (IgcPass pass : IgcPass.values()) {
                pass.in(compilation).run(module);
            }
        } catch (CompileException e) {
            assertNotNull(e.diagnostic().position(), text);
            return false;
        }
        Verifier.verify(module);
        return true;
    }

    private static String program(String name, Random random) {
        String result = RESULTS.get(random.nextInt(RESULTS.size()));
        StringJoiner operands = new StringJoiner(", ");
        StringJoiner types = new StringJoiner(", ");
        for (int count = random.nextInt(7); count > 0; count--) {
            String operand = OPERANDS.get(random.nextInt(OPERANDS.size()));
            operands.add(operand);
            types.add(operand.substring(0, operand.lastIndexOf(' ')));
        }
        return """
            declare %1$s @%2$s(%3$s)
            define spir_kernel void @kernel(i32 %%image) !kernel_arg_base_type !{!"image2d_t"} {
              call %1$s @%2$s(%4$s)
              ret void
            }
            !igc.functions = !{!0}
            !0 = !{ptr @kernel, !{}}
            """.formatted(result, name, types, operands);
    }
}
