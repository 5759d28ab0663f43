package dev.wavesmith.guidance;

import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.hosted.meta.HostedMethod;
import dev.wavesmith.training.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.nodes.Invoke;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.cfg.ControlFlowGraph;

/** Chooses the calls to inline, callees first: those that save the most calls for the nodes that they add. */
final class InliningPlan {
    /** The share of all calls that must be saved for each node added. The code that ran then about doubles. */
    private static final double LEAST_SAVING = 1e-8;

    /** Beside more nodes than these a call costs nothing. */
    private static final int LARGEST_CALLEE = 1000;

    /** In a larger method the register allocator loses what inlining gains. */
    private static final int LARGEST_CALLER = 4000;

    private record Edge(AnalysisMethod caller, AnalysisMethod callee) {}

    /** All the calls of one callee in one caller, which the builder inlines or leaves together. */
    private record Calls(HostedMethod callee, int sites, double count) {
        Calls plus(Calls other) {
            return new Calls(callee, sites + other.sites, count + other.count);
        }
    }

    private final MethodProfiles profiles;
    private final DebugContext debug;
    private final double leastCallsPerNode;
    private final Set<Edge> edges = new HashSet<>();
    private final Map<AnalysisMethod, HostedMethod> callees = new HashMap<>();

    /** In nodes, with what is inlined. A method that is still being planned is too large, which ends recursion. */
    private final Map<HostedMethod, Integer> sizes = new HashMap<>();

    InliningPlan(Iterable<HostedMethod> methods, MethodProfiles profiles, DebugContext debug) {
        this.profiles = profiles;
        this.debug = debug;
        leastCallsPerNode = LEAST_SAVING * profiles.profile().totalCalls();
        for (HostedMethod method : methods) {
            if (isOrdinary(method) && profiles.roughly(method) != null) {
                plan(method);
            }
        }
    }

    Iterable<HostedMethod> callees() {
        return callees.values();
    }

    /** Whether a callee is to be inlined elsewhere, but not here. */
    boolean forbids(AnalysisMethod caller, AnalysisMethod callee) {
        return callees.containsKey(callee) && !edges.contains(new Edge(caller, callee));
    }

    /** Returns the method's size. */
    private int plan(HostedMethod method) {
        if (sizes.putIfAbsent(method, LARGEST_CALLER) instanceof Integer known) {
            return known;
        }
        List<Calls> candidates = callsIn(method);
        candidates.removeIf(calls -> calls.count() < leastCallsPerNode
                || plan(calls.callee()) > LARGEST_CALLEE
                || calls.count() < leastCallsPerNode * cost(calls));
        candidates.sort(Comparator.comparingDouble(calls -> -calls.count() / cost(calls)));
        int size = method.compilationInfo.getCompilationGraph().getNodeCount();
        for (Calls calls : candidates) {
            if (size + cost(calls) <= LARGEST_CALLER) {
                size += cost(calls);
                edges.add(new Edge(method.getWrapped(), calls.callee().getWrapped()));
                callees.put(calls.callee().getWrapped(), calls.callee());
            }
        }
        sizes.put(method, size);
        return size;
    }

    private int cost(Calls calls) {
        return calls.sites() * plan(calls.callee());
    }

    /** A call runs as often as its caller, times the frequency that the branches give its block. */
    private List<Calls> callsIn(HostedMethod caller) {
        long entries = profiles.roughly(caller) instanceof Profile.Method profile ? profile.calls() : 0;
        StructuredGraph graph = caller.compilationInfo.createGraph(
                debug, debug.getOptions(), CompilationIdentifier.INVALID_COMPILATION_ID, true);
        ControlFlowGraph blocks = ControlFlowGraph.newBuilder(graph)
                .connectBlocks(true)
                .computeLoops(true)
                .computeFrequency(true)
                .build();
        Map<HostedMethod, Calls> found = new LinkedHashMap<>();
        for (Invoke invoke : graph.getInvokes()) {
            if (invoke.getTargetMethod() instanceof HostedMethod callee
                    && invoke.getInvokeKind().isDirect()
                    && isOrdinary(callee)
                    && callee.canBeInlined()
                    && !callee.compilationInfo.isTrivialMethod()
                    && profiles.exactly(callee) instanceof Profile.Method profile) {
                double count = entries * blocks.blockFor(invoke.asNode()).getRelativeFrequency();
                found.merge(callee, new Calls(callee, 1, Math.min(count, (double) profile.calls())), Calls::plus);
            }
        }
        return new ArrayList<>(found.values());
    }

    /** The runtime's own code has rules for what may be inlined in it, and stays as the builder has it. */
    private static boolean isOrdinary(HostedMethod method) {
        return method.compilationInfo.getCompilationGraph() != null && !Uninterruptible.Utils.isUninterruptible(method);
    }
}
