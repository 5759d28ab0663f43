package dev.wavesmith.intel.igc;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The direct calls of each function, as they were when the graph was made. */
public final class IgcCallGraph {
    private final Map<Function, List<Instruction>> calls = new HashMap<>();

    public IgcCallGraph(IrModule module) {
        for (Function caller : module.definitions()) {
            for (Instruction instruction : caller.instructions()) {
                Function callee = instruction.calledFunction();
                if (callee != null) {
                    calls.computeIfAbsent(callee, _ -> new ArrayList<>()).add(instruction);
                }
            }
        }
    }

    public List<Instruction> callsOf(Function callee) {
        return calls.getOrDefault(callee, List.of());
    }

    /** Returns a function and all that call it through any number of others, nearest first. */
    public List<Function> reaching(Function function) {
        List<Function> found = new ArrayList<>(List.of(function));
        Set<Function> seen = new HashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            for (Instruction call : callsOf(found.get(i))) {
                if (seen.add(call.function())) {
                    found.add(call.function());
                }
            }
        }
        return found;
    }
}
