package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.ir.Function;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Adds to each function's resources those of everything it may call: the most registers and the deepest stack.
 *
 * <p>An indirect or recursive call may reach any callable function of the module and leaves the stack's depth open. A
 * function of another module may also use every register that its caller's limits allow.
 */
final class CallGraphUsage {
    /** A function on the path of the depth-first walk. */
    private static final class Visit {
        final FunctionCode code;
        final Iterator<Function> callees;
        ResourceUsage beneath = ResourceUsage.NONE;

        Visit(FunctionCode code) {
            this.code = code;
            this.callees = code.frame().callees().iterator();
        }
    }

    private final Map<Function, FunctionCode> definitions = new HashMap<>();
    /** While a function is on the path, this holds what a recursive call of it needs. */
    private final Map<Function, ResourceUsage> totals = new HashMap<>();

    private ResourceUsage anyCallee = ResourceUsage.NONE;

    CallGraphUsage(List<FunctionCode> functions) {
        for (FunctionCode code : functions) {
            definitions.put(code.function(), code);
        }
        for (FunctionCode code : functions) {
            if (!code.isEntry()) {
                anyCallee = anyCallee.union(code.usage());
                for (Function callee : code.frame().callees()) {
                    anyCallee = definitions.containsKey(callee) ? anyCallee : anyCallee.union(foreignCallee(code));
                }
            }
        }
        anyCallee = anyCallee.withStack(anyCallee.scratchBytes(), true);
    }

    ResourceUsage totalOf(FunctionCode root) {
        ResourceUsage total = totals.get(root.function());
        if (total != null) {
            return total;
        }
        Deque<Visit> path = new ArrayDeque<>();
        enter(root, path);
        while (true) {
            Visit visit = path.getFirst();
            if (visit.callees.hasNext()) {
                follow(visit, visit.callees.next(), path);
                continue;
            }
            total = leave(path.pop());
            if (path.isEmpty()) {
                return total;
            }
            path.getFirst().beneath = path.getFirst().beneath.union(total);
        }
    }

    private void enter(FunctionCode code, Deque<Visit> path) {
        totals.put(code.function(), anyCallee);
        path.push(new Visit(code));
    }

    private void follow(Visit caller, Function callee, Deque<Visit> path) {
        FunctionCode code = definitions.get(callee);
        ResourceUsage known = code == null ? foreignCallee(caller.code).union(anyCallee) : totals.get(callee);
        if (known != null) {
            caller.beneath = caller.beneath.union(known);
        } else if (code != null) {
            enter(code, path);
        }
    }

    private ResourceUsage leave(Visit visit) {
        ResourceUsage own = visit.code.usage();
        ResourceUsage beneath = visit.code.frame().callsIndirectly() ? visit.beneath.union(anyCallee) : visit.beneath;
        ResourceUsage total = own.union(beneath);
        total = total.withStack(own.scratchBytes() + beneath.scratchBytes(), total.hasDynamicStack());
        totals.put(visit.code.function(), total);
        return total;
    }

    private static ResourceUsage foreignCallee(FunctionCode caller) {
        FunctionLimits limits = caller.limits();
        return new ResourceUsage(
                limits.vgprBudget(), limits.agprsBeside(limits.vgprBudget()), limits.sgprBudget(), true, true, 0, true);
    }
}
