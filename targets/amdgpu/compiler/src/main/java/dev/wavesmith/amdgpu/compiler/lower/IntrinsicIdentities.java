package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** What the optimizer may do to calls of intrinsics on AMD's GPUs. */
public final class IntrinsicIdentities {
    private static final int ALL_ROWS_OR_BANKS = 0xf;

    private IntrinsicIdentities() {}

    /** Null for no change, the call itself if it was changed in place, or its replacement. */
    public static @Nullable Value simplify(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_UPDATE_DPP -> writesEveryLane(call) ? dropOldValue(b, call) : null;
            case AMDGCN_PERMLANE16, AMDGCN_PERMLANEX16 ->
                Patterns.isOne(call.operand(4)) || Patterns.isOne(call.operand(5)) ? dropOldValue(b, call) : null;

            case AMDGCN_RCP -> Patterns.isFloat(call.operand(0), 1.0) ? call.operand(0) : null;
            case CANONICALIZE -> keepsDenormal(call) ? call.operand(0) : null;
            default -> null;
        };
    }

    /** The device libraries find out the mode in this way. Only a kernel's own is certain. */
    private static boolean keepsDenormal(Instruction call) {
        if (!(call.operand(0) instanceof ConstantFloat number)
                || call.type().bits() > Double.SIZE
                || Double.isNaN(number.value())
                || !call.function().isKernel()) {
            return false;
        }
        FloatMode.Denormals mode = FloatMode.of(call.function()).denormals(call.type());
        return mode.keepsInputs() && mode.keepsResults() && !mode.isDynamic() && call.type() != Type.BFLOAT;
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
