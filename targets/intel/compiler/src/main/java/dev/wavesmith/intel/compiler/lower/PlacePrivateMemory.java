package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.FunctionPass;

/** Replaces each {@code alloca} by a place in scratch memory. Its address differs from channel to channel. */
public final class PlacePrivateMemory implements FunctionPass {
    @Override
    public void run(Function function) {
        for (Instruction alloca : function.instructions(Opcode.ALLOCA)) {
            if (!(alloca.operand(0) instanceof ConstantInt count)) {
                throw alloca.error("on Xe2, the size of private memory must be a constant");
            }
            Builder b = Builder.before(alloca);
            long alignment = Math.clamp(alloca.alignment(), Integer.BYTES, XeGpu.SCRATCH_BYTES);
            double size = (double) b.dataLayout().allocationSize(alloca.sourceType()) * (double) count.unsignedValue();
            long bytes = DataLayout.alignUp((long) Math.clamp(size, 1, Integer.MAX_VALUE / 2.0), alignment);
            alloca.replaceWith(
                    b.intrinsic(Intrinsic.XE_PRIVATE, alloca.type(), b.i32((int) bytes), b.i32((int) alignment)));
        }
    }

    /** The private memory of one work-item, once this pass has run. */
    public static long bytesOf(Function function) {
        long bytes = 0;
        for (Instruction call : function.instructions(Opcode.CALL)) {
            bytes += call.is(Intrinsic.XE_PRIVATE) && call.operand(0) instanceof ConstantInt size
                    ? size.signedValue()
                    : 0;
        }
        return bytes;
    }
}
