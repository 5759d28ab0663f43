package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Replaces calls with the bodies of their callees. A function with several callers is finished and cleaned up first, and
 * then weighed. One that has a single caller and dies with the call is copied from the top down, so that a chain of them
 * takes linear time. Recursion stays.
 */
public final class InlineFunctions implements ModulePass {
    /** Which calls are inlined. */
    public enum Policy {
        /** Those marked {@code alwaysinline}. */
        REQUIRED,
        /**
         * Also those that are worth their size, unless they are marked {@code noinline}. At {@code -O0} clang marks every
         * function so, even kernels. Where all kernels have the mark it therefore counts only with {@code optnone}.
         */
        BY_COST,
        /** All, whatever they are marked, for a target that has no calls. */
        FORCED
    }

    /** In instructions. A call tree can double at every level, so even required inlining has to stop somewhere. */
    private static final int MAX_CALLER_SIZE = 500_000;

    /** Past this a kernel has long outgrown the instruction cache, and a call costs it little. */
    private static final int MAX_OPTIONAL_CALLER_SIZE = 50_000;
    /** An alloca that is passed to a call must lie in scratch memory, so such a callee may be this many times as large. */
    private static final int FACTOR_WITH_ALLOCA = 4;
    /** Inlining a callee that was passed a function makes a call direct. Callbacks seldom nest deeper than this. */
    private static final int MAX_ROUNDS = 3;

    private final Policy policy;
    private final OptimizationLevel level;
    private final List<FunctionPass> cleanUp;

    public InlineFunctions(Policy policy) {
        this(policy, OptimizationLevel.O2, List.of());
    }

    /** {@code cleanUp} runs on each callee before it is weighed and copied, so that its work is done once. */
    public InlineFunctions(OptimizationLevel level, List<FunctionPass> cleanUp) {
        this(Policy.BY_COST, level, cleanUp);
    }

    private InlineFunctions(Policy policy, OptimizationLevel level, List<FunctionPass> cleanUp) {
        this.policy = policy;
        this.level = level;
        this.cleanUp = List.copyOf(cleanUp);
    }

    @Override
    public void run(IrModule module) {
        boolean foundCallees = true;
        for (int round = 0; foundCallees && round < MAX_ROUNDS; round++) {
            CallGraph graph = new CallGraph(module);
            if (!graph.hasCalls()) {
                return;
            }
            refuseExplosion(graph);
            new Round(module, graph).run();
            foundCallees = false;
            for (Function function :
                    cleanUp.isEmpty() || !graph.hasIndirectCalls() ? List.<Function>of() : module.definitions()) {
                int indirect = CallGraph.countIndirectCalls(function);
                if (indirect > 0) {
                    cleanUp.forEach(pass -> pass.run(function));
                    foundCallees |= CallGraph.countIndirectCalls(function) < indirect;
                }
            }
        }
    }

    private void refuseExplosion(CallGraph graph) {
        Map<Function, Long> sizes = new HashMap<>();
        for (Function caller : graph.calleesFirst()) {
            long growth = 0;
            for (Instruction call : graph.callsIn(caller)) {
                if (policy == Policy.FORCED || call.hasAttribute(Marker.ALWAYSINLINE)) {
                    growth += sizes.getOrDefault((Function) call.callee(), 0L);
                }
            }
            if (growth > Limits.INLINED_INSTRUCTIONS) {
                throw caller.error("inlining would add more than " + Limits.INLINED_INSTRUCTIONS + " instructions to '"
                        + caller.name() + "'");
            }
            sizes.put(caller, growth + caller.valueIdBound());
        }
    }

    private final class Round {
        private final CallGraph graph;
        private final Marker veto;
        /** Those whose own calls have been dealt with, or will be once they stand in their only caller. */
        private final Set<Function> finished = new HashSet<>();

        private final Set<Function> deferred = new HashSet<>();
        /** After the clean-up; -1 for a function that cannot be inlined. */
        private final Map<Function, Integer> costs = new HashMap<>();

        Round(IrModule module, CallGraph graph) {
            this.graph = graph;
            List<Function> kernels =
                    module.definitions().stream().filter(Function::isKernel).toList();
            boolean marksAll = !kernels.isEmpty()
                    && kernels.stream().allMatch(kernel -> kernel.attributes().has(Marker.NOINLINE));
            this.veto = marksAll ? Marker.OPTNONE : Marker.NOINLINE;
        }

        void run() {
            for (Function function : graph.calleesFirst()) {
                if (graph.onlyCallOf(function) instanceof Instruction call
                        && !finished.contains(call.function())
                        && isAllowed(call, function)
                        && CallSite.canInline(function)) {
                    deferred.add(function);
                } else {
                    inlineInto(function);
                }
                finished.add(function);
            }
        }

        /** From the last call up, so that splitting a block moves each instruction once. */
        private void inlineInto(Function caller) {
            List<Instruction> pending = new ArrayList<>(graph.callsIn(caller));
            while (!pending.isEmpty()) {
                Instruction call = pending.removeLast();
                Function callee = (Function) call.callee();
                if (deferred.remove(callee)) {
                    pending.addAll(CallSite.inline(call));
                } else if (finished.contains(callee) && isAllowed(call, callee) && isWorthIt(call, callee)) {
                    CallSite.inline(call);
                }
            }
        }

        private boolean isAllowed(Instruction call, Function callee) {
            if (call.functionType() != callee.functionType() || policy == Policy.FORCED) {
                return call.functionType() == callee.functionType();
            }
            return call.bundles().isEmpty()
                    && !call.attributeList().function().has(Marker.NOINLINE)
                    && (call.hasAttribute(Marker.ALWAYSINLINE)
                            || (policy == Policy.BY_COST && !call.hasAttribute(veto)));
        }

        private boolean isWorthIt(Instruction call, Function callee) {
            int cost = costs.computeIfAbsent(callee, this::prepare);
            int size = call.function().valueIdBound() + callee.valueIdBound();
            if (cost < 0 || policy == Policy.FORCED || call.hasAttribute(Marker.ALWAYSINLINE)) {
                return cost >= 0 && size <= MAX_CALLER_SIZE;
            }
            AttributeSet wishes = call.function().attributes();
            int budget = (wishes.has(Marker.OPTSIZE) || wishes.has(Marker.MINSIZE) ? OptimizationLevel.O1 : level)
                    .inlinedSize();
            return size <= MAX_OPTIONAL_CALLER_SIZE && cost <= (passesAlloca(call) ? FACTOR_WITH_ALLOCA : 1) * budget;
        }

        private int prepare(Function callee) {
            cleanUp.forEach(pass -> pass.run(callee));
            callee.renumber();
            return CallSite.canInline(callee)
                    ? callee.instructions().stream().mapToInt(Costs::of).sum()
                    : -1;
        }

        private static boolean passesAlloca(Instruction call) {
            return call.arguments().stream()
                    .anyMatch(argument -> Address.underlyingObject(argument).is(Opcode.ALLOCA));
        }
    }
}
