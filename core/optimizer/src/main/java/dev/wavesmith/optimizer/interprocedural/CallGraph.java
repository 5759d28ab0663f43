package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The direct calls between the functions that a module defines. */
public final class CallGraph {
    private final Map<Function, List<Instruction>> calls = new HashMap<>();
    private final List<Function> calleesFirst = new ArrayList<>();

    private final Map<Function, List<Instruction>> callers = new HashMap<>();
    private boolean hasIndirectCalls;

    private record Visit(Function function, Iterator<Instruction> remaining) {}

    public CallGraph(IrModule module) {
        Deque<Visit> path = new ArrayDeque<>();
        for (Function root : module.definitions()) {
            enter(root, path);
            while (!path.isEmpty()) {
                Visit visit = path.getFirst();
                if (visit.remaining.hasNext()) {
                    enter((Function) visit.remaining.next().callee(), path);
                } else {
                    calleesFirst.add(path.pop().function);
                }
            }
        }
    }

    /** Each function comes after those that it calls, except around a cycle. */
    public List<Function> calleesFirst() {
        return calleesFirst;
    }

    /** The calls of defined functions that a function made when the graph was built. */
    List<Instruction> callsIn(Function function) {
        return calls.getOrDefault(function, List.of());
    }

    boolean hasCalls() {
        return hasIndirectCalls || !callers.isEmpty();
    }

    boolean hasIndirectCalls() {
        return hasIndirectCalls;
    }

    /** The one direct call of a function that no other module needs, from another function; else null. */
    @Nullable
    Instruction onlyCallOf(Function function) {
        List<Instruction> sites = callers.getOrDefault(function, List.of());
        boolean isOwn = function.linkage().isDiscardable() && !function.isKernel();
        return isOwn && sites.size() == 1 && sites.getFirst().function() != function ? sites.getFirst() : null;
    }

    static int countIndirectCalls(Function function) {
        return (int) function.ordinaryCalls().stream()
                .filter(call -> call.callee() instanceof LocalValue)
                .count();
    }

    private void enter(Function function, Deque<Visit> path) {
        if (calls.containsKey(function)) {
            return;
        }
        List<Instruction> found = new ArrayList<>();
        for (Instruction call : function.ordinaryCalls()) {
            Function callee = call.calledFunction();
            if (callee != null && !callee.isDeclaration()) {
                found.add(call);
                callers.computeIfAbsent(callee, _ -> new ArrayList<>(1)).add(call);
            }
            hasIndirectCalls |= call.callee() instanceof LocalValue;
        }
        calls.put(function, found);
        path.push(new Visit(function, found.iterator()));
    }
}
