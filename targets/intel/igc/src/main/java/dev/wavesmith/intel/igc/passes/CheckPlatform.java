package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** Reports the first computation with doubles in each function, on a platform that can only move them. */
final class CheckPlatform {
    private CheckPlatform() {}

    static void run(IgcCompilation compilation) {
        if (compilation.platform().has(IgcPlatform.Feature.DOUBLES)) {
            return;
        }
        for (Function function : compilation.module().definitions()) {
            function.instructions().stream()
                    .filter(CheckPlatform::computesWithDoubles)
                    .findFirst()
                    .ifPresent(first ->
                            compilation.reportViolation(first, "Double type is not supported on this platform."));
        }
    }

    private static boolean computesWithDoubles(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        Function callee = instruction.calledFunction();
        boolean computes = opcode.isFloatBinary()
                || opcode == Opcode.FNEG
                || opcode == Opcode.FCMP
                || (opcode.isCast() && opcode != Opcode.BITCAST)
                || (callee != null && callee.intrinsic().isElementWise());
        return computes
                && (isDouble(instruction) || instruction.operands().stream().anyMatch(CheckPlatform::isDouble));
    }

    private static boolean isDouble(Value value) {
        return value.type().scalar() == Type.DOUBLE;
    }
}
