package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops the intrinsics that only inform an optimizer, and answers those that question it. Convergence tokens go too,
 * which leaves lanes to meet again as early as they can.
 */
public final class Hints implements Expansion.OfCalls {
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
            case ALLOW_RUNTIME_CHECK, ALLOW_UBSAN_CHECK -> b.bool(true);
            case EXPERIMENTAL_CONVERGENCE_ENTRY, EXPERIMENTAL_CONVERGENCE_ANCHOR, EXPERIMENTAL_CONVERGENCE_LOOP ->
                b.poison(call.type());
            default -> hasOnlyConvergenceToken(call) ? withoutBundles(b, call) : null;
        };
    }

    private static boolean hasOnlyConvergenceToken(Instruction call) {
        return call.is(Opcode.CALL)
                && call.bundles().size() == 1
                && call.bundles().getFirst().tag().equals("convergencectrl");
    }

    private static Value withoutBundles(Builder b, Instruction call) {
        List<Value> operands = new ArrayList<>(call.arguments());
        operands.add(call.callee());
        return b.insert(call.copy(call.type(), operands.toArray(new Value[0])).setBundles(List.of()));
    }
}
