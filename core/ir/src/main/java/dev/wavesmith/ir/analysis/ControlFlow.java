package dev.wavesmith.ir.analysis;

import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** The analyses of one function's control flow. Each is made when it is first asked for, and kept until an edge changes. */
public final class ControlFlow {
    private final ReversePostOrder order;
    private @Nullable DominatorTree dominators;
    private @Nullable LoopForest loops;

    private ControlFlow(Function function) {
        order = new ReversePostOrder(function, false);
    }

    public static ControlFlow of(Function function) {
        return function.revisions().controlFlow(ControlFlow.class, () -> new ControlFlow(function));
    }

    public ReversePostOrder order() {
        return order;
    }

    public DominatorTree dominators() {
        if (dominators == null) {
            dominators = new DominatorTree(order);
        }
        return dominators;
    }

    public LoopForest loops() {
        if (loops == null) {
            loops = new LoopForest(order, order.hasCycle() ? dominators() : null);
        }
        return loops;
    }
}
