package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Drops the intrinsics that only inform an optimizer, and answers those that question it. */
public final class Hints implements Expansion {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (call.intrinsic().isHint()) {
            return call.type().isVoid() ? call : b.poison(call.type());
        }
        return switch (call.intrinsic()) {
            case EXPECT,
                    EXPECT_WITH_PROBABILITY,
                    ANNOTATION,
                    PTR_ANNOTATION,
                    SSA_COPY,
                    LAUNDER_INVARIANT_GROUP,
                    STRIP_INVARIANT_GROUP -> call.operand(0);
            case IS_CONSTANT ->
                b.bool(call.operand(0) instanceof ConstantInt || call.operand(0) instanceof ConstantFloat);
            case OBJECTSIZE -> b.constant(call.type(), Scalars.isZero(call.operand(1)) ? -1 : 0);
            default -> null;
        };
    }
}
