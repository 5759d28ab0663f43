package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which functions, variables and constants refer to which, so that an entry point can list what it reaches. */
public final class References {
    private final Map<Integer, List<Integer>> targets = new HashMap<>();

    /** The variables, and all that have targets. */
    private final BitSet followed = new BitSet();

    private final BitSet variables = new BitSet();
    private final BitSet inputs = new BitSet();

    References() {}

    /** Notes a use of a function, or of a value at module level. */
    public void add(int user, Id used) {
        if (used.type().is(Op.TypeFunction) || followed.get(used.number())) {
            followed.set(user);
            targets.computeIfAbsent(user, _ -> new ArrayList<>()).add(used.number());
        }
    }

    void addVariable(Id variable) {
        variables.set(variable.number());
        followed.set(variable.number());
        inputs.set(variable.number(), variable.type().storage() == StorageClass.Input);
    }

    /** The variables that a function reaches, in the order of their ids. */
    BitSet variablesReachedFrom(int function, boolean inputsOnly) {
        BitSet reached = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(List.of(function));
        while (!pending.isEmpty()) {
            for (int target : targets.getOrDefault(pending.pop(), List.of())) {
                if (!reached.get(target)) {
                    reached.set(target);
                    pending.push(target);
                }
            }
        }
        reached.and(inputsOnly ? inputs : variables);
        return reached;
    }
}
