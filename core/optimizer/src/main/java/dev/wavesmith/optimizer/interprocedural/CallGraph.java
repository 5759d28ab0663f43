package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The direct calls between the functions that a module defines. */
final class CallGraph {
    private final Map<Function, List<Instruction>> calls = new HashMap<>();
    private final List<Function> calleesFirst = new ArrayList<>();

    private record Visit(Function function, Iterator<Instruction> remaining) {}

    CallGraph(IrModule module) {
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
    List<Function> calleesFirst() {
        return calleesFirst;
    }

    /** The calls of defined functions that a function made when the graph was built. */
    List<Instruction> callsIn(Function function) {
        return calls.getOrDefault(function, List.of());
    }

    private void enter(Function function, Deque<Visit> path) {
        if (calls.containsKey(function)) {
            return;
        }
        List<Instruction> found = new ArrayList<>();
        for (Instruction call : function.instructions(Opcode.CALL)) {
            Function callee = call.calledFunction();
            if (callee != null && !callee.isDeclaration()) {
                found.add(call);
            }
        }
        calls.put(function, found);
        path.push(new Visit(function, found.iterator()));
    }
}
