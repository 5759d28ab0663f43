package dev.wavesmith.amdgpu.compiler.registers;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.compiler.mir.text.MachineParser;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import org.junit.jupiter.api.Test;

class AssignmentCheckerTest {
    private static final String FACTOR_AND_SUM = "%v0x8 = undefined\n%v1x8 = undefined\n";

    @Test
    void aValueMustStayUntilItIsRead() {
        MachineFunction function = parse("%v0 = undefined\n%v1 = undefined\n%v2 = v_add_f32 %v0, %v1");
        assertDoesNotThrow(() -> check(function, 0, 1, 0));
        assertRefused("operand 1 is lost", function, 0, 0, 1);
    }

    @Test
    void anEarlyResultKeepsClearOfItsSources() {
        MachineFunction function = parse(FACTOR_AND_SUM + "%v2x8 = v_wmma_f32_16x16x16_f16 %v0x8, %v0x8, %v1x8");
        assertDoesNotThrow(() -> check(function, 0, 8, 16));
        assertRefused("overlaps operand 1", function, 0, 8, 0);
        assertRefused("overlaps operand 3", function, 0, 8, 15);
    }

    @Test
    void aProductMayOverwriteItsSumButNotItsFactor() {
        assertDoesNotThrow(
                () -> check(parse(FACTOR_AND_SUM + "%v1x8 = v_wmma_f32_16x16x16_f16 %v0x8, %v0x8, %v1x8"), 0, 8));
        assertRefused(
                "overlaps operand 1",
                parse(FACTOR_AND_SUM + "%v0x8 = v_wmma_f32_16x16x16_f16 %v0x8, %v0x8, %v1x8"),
                0,
                8);
    }

    @Test
    void whatTheWholeWaveWritesIsWaveWide() {
        MachineFunction function = parse("%v0 = v_mov_b32 1");
        function.entry().code()[0].setLaneMode(LaneMode.WAVE);
        assertRefused("overwrites waiting lanes", function, 0);
        function.frame().markWaveWide(function.whole(Units.FIRST_VIRTUAL));
        assertDoesNotThrow(() -> check(function, 0));
    }

    private static MachineFunction parse(String code) {
        SourceFile source = SourceFile.of("f.mir", "function amdgpu_kernel @f\nbb.0:\n" + code);
        return MachineParser.parse(source, new IrModule("f"), Target.of(Gpu.GFX1100))
                .getFirst();
    }

    private static void assertRefused(String words, MachineFunction function, int... vgprs) {
        CompileException fault = assertThrows(CompileException.class, () -> check(function, vgprs));
        assertTrue(fault.diagnostic().message().contains(words), fault::getMessage);
    }

    /** Gives the virtual registers, in the order in which they appear, the VGPRs from these on. */
    private static void check(MachineFunction function, int... vgprs) {
        int[] units = Renaming.identity(function);
        int unit = Units.FIRST_VIRTUAL;
        for (int first : vgprs) {
            for (int dword = 0, dwords = function.whole(unit).dwords(); dword < dwords; dword++) {
                units[unit++] = Units.FIRST_VGPR + first + dword;
            }
        }
        AssignmentChecker.check(function, units);
    }
}
