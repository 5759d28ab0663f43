package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.MemoryIntrinsics;
import org.jspecify.annotations.Nullable;

/**
 * SPIR-V does not say what a copy between overlapping places does, so a {@code memmove} goes through a variable if it
 * is short and through a loop if not. One between two named address spaces stays.
 */
final class OverlappingCopies implements Expansion.OfCalls {
    /** In bytes. The variable takes private memory in every work-item, and the loop takes none. */
    private static final int LONGEST_STAGED = 256;

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Intrinsic.MEMMOVE)) {
            return null;
        }
        int to = call.operand(0).type().addressSpace();
        int from = call.operand(1).type().addressSpace();
        if (to != from && Math.max(to, from) < SpirSpace.GENERIC) {
            return null;
        }
        if (!(call.operand(2) instanceof ConstantInt length)
                || length.signedValue() < 1
                || length.signedValue() > LONGEST_STAGED) {
            return new MemoryIntrinsics(1, 0).expand(b, call);
        }
        Instruction stage = b.alloca(b.types().array(Type.I8, length.signedValue()));
        b.intrinsic(Intrinsic.MEMCPY, Type.VOID, stage, call.operand(1), length, call.operand(3));
        b.intrinsic(Intrinsic.MEMCPY, Type.VOID, call.operand(0), stage, length, call.operand(3));
        return call;
    }
}
