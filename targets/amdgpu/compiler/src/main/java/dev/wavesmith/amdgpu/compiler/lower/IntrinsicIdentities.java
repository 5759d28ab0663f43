package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** What the optimizer may do to calls of AMD's intrinsics. */
public final class IntrinsicIdentities {
    private static final int ALL_ROWS_OR_BANKS = 0xf;

    private IntrinsicIdentities() {}

    /** Null for no change, the call itself if it was changed in place, or its replacement. */
    public static @Nullable Value simplify(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_UPDATE_DPP -> writesEveryLane(call) ? dropOldValue(b, call) : null;
            case AMDGCN_PERMLANE16, AMDGCN_PERMLANEX16 ->
                Patterns.isOne(call.operand(4)) || Patterns.isOne(call.operand(5)) ? dropOldValue(b, call) : null;

            default -> null;
        };
    }

    /** With {@code bound_ctrl}, a lane without a source gets zero. */
    private static boolean writesEveryLane(Instruction move) {
        return Patterns.indexBelow(move.operand(3), Integer.MAX_VALUE) == ALL_ROWS_OR_BANKS
                && Patterns.indexBelow(move.operand(4), Integer.MAX_VALUE) == ALL_ROWS_OR_BANKS
                && Patterns.isOne(move.operand(5));
    }

    /** No lane keeps the first operand, so the result need not start as a copy of it. */
    private static @Nullable Value dropOldValue(Builder b, Instruction move) {
        if (move.operand(0) instanceof Undefined) {
            return null;
        }
        move.setOperand(0, b.poison(move.type()));
        return move;
    }
}
