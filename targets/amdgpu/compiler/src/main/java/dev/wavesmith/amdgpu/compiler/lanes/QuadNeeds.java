package dev.wavesmith.amdgpu.compiler.lanes;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.ImageAccess;

/** The calls that read what the other lanes of their quad have computed, and so need helper lanes up to there. */
public final class QuadNeeds {
    /** Says that the next part of the shader takes derivatives of the results. */
    private static final String QUAD_RESULTS = "amdgpu-ps-wqm-outputs";

    private QuadNeeds() {}

    public static boolean isNeededBy(Instruction instruction) {
        if (instruction.is(Opcode.RET)) {
            return instruction.operandCount() > 0
                    && instruction.function().attributes().has(QUAD_RESULTS);
        }
        if (!instruction.is(Opcode.CALL)) {
            return false;
        }
        return instruction.is(Intrinsic.AMDGCN_WQM)
                || (instruction.intrinsic().isImage()
                        && instruction.function().callingConvention() == CallingConvention.AMDGPU_PS
                        && takesDerivatives(ImageAccess.of(instruction)));
    }

    private static boolean takesDerivatives(ImageAccess image) {
        return image.takesDerivatives();
    }
}
