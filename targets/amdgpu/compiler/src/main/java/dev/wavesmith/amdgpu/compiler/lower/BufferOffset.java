package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.KnownBits;
import org.jspecify.annotations.Nullable;

/**
 * An offset into a buffer, as a value and a constant. Not all of the hardware's own additions wrap around as the IR's
 * do, so it may matter whether the sum does.
 *
 * @param base null if the offset is a constant
 * @param neverWraps whether the sum is known to fit 32 bits
 */
public record BufferOffset(@Nullable Value base, long bytes, boolean neverWraps) {
    public static BufferOffset of(Value offset, KnownBits known) {
        if (offset instanceof ConstantInt constant) {
            return new BufferOffset(null, constant.unsignedValue(), true);
        }
        if (offset instanceof Instruction sum
                && (sum.is(Opcode.ADD) || sum.is(Opcode.OR))
                && sum.operand(1) instanceof ConstantInt constant
                && constant.signedValue() >= 0) {
            Value base = sum.operand(0);
            boolean isDisjoint = known.areDisjoint(base, constant);
            if (sum.is(Opcode.ADD) || isDisjoint) {
                boolean neverWraps = isDisjoint || sum.has(Flags.NUW) || known.isNonNegative(base);
                return new BufferOffset(base, constant.signedValue(), neverWraps);
            }
        }
        return new BufferOffset(offset, 0, true);
    }
}
