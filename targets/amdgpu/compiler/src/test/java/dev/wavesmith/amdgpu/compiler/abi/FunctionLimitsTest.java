package dev.wavesmith.amdgpu.compiler.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.text.IrReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionLimitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        gfx810 | <4 x half>          | v4f16         | 2
        gfx810 | { <4 x half>, i32 } | sl_v4f16i32s  | 2
        gfx810 | <4 x float>         | v4f32         | 0
        gfx803 | <4 x half>          | v4f16         | 0
        """)
    void leavesRoomBehindAGatherOfHalves(String gpu, String type, String mangled, int padding) {
        String callee = type + " @llvm.amdgcn.image.gather4.lz.2d." + mangled + ".f32";
        String gather = "%r = call " + callee
                + "(i32 1, float 0.0, float 0.0, <8 x i32> poison, <4 x i32> poison, i1 0, i32 0, i32 0)\n";
        String declaration = "declare " + callee + "(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)\n";
        assertEquals(padding, budget(gpu, declaration, "") - budget(gpu, declaration, gather));
    }

    private static int budget(String gpu, String declaration, String body) {
        String text = declaration + "define amdgpu_kernel void @f() {\n" + body + "ret void\n}";
        Function kernel =
                new IrReader(SourceFile.of("f.ll", text)).read().definitions().getFirst();
        return FunctionLimits.of(kernel, Target.parse(gpu, "")).vgprBudget();
    }
}
