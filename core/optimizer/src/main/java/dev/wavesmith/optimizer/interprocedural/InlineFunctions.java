package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces calls with the bodies of their callees, from the leaves of the call graph up. Recursion stays. */
public final class InlineFunctions implements ModulePass {
    /** Which calls are inlined. */
    public enum Policy {
        /** Those marked {@code alwaysinline}. */
        REQUIRED,

        /**
         * All but those marked {@code noinline}: on a GPU a call costs registers and a stack for the whole kernel. At {@code -O0}
         * clang marks every function so, even kernels. Where all kernels have the mark it therefore counts only with {@code optnone}.
         */
        ALL,

        /** All, whatever they are marked, for a target that has no calls. */
        FORCED
    }

    /** In instructions. A call tree can double at every level, so even required inlining has to stop somewhere. */
    private static final int MAX_CALLER_SIZE = 500_000;

    private static final int MAX_OPTIONAL_CALLER_SIZE = 50_000;

    private final Policy policy;
    private final List<FunctionPass> cleanUp;

    public InlineFunctions(Policy policy) {
        this(policy, List.of());
    }

    /** {@code cleanUp} runs on each callee before it is first copied, so that its work is done once. */
    public InlineFunctions(Policy policy, List<FunctionPass> cleanUp) {
        this.policy = policy;
        this.cleanUp = List.copyOf(cleanUp);
    }

    @Override
    public void run(IrModule module) {
        CallGraph graph = new CallGraph(module);
        String veto = marksAllKernels(module) ? "optnone" : "noinline";
        refuseExplosion(graph);
        Set<Function> finished = new HashSet<>();
        Map<Function, Boolean> inlinable = new HashMap<>();
        for (Function caller : graph.calleesFirst()) {
            // From the last call up, so that splitting a block moves each instruction once.
            for (Instruction call : graph.callsIn(caller).reversed()) {
                Function callee = (Function) call.callee();
                if (finished.contains(callee)
                        && isWanted(call, callee, veto)
                        && inlinable.computeIfAbsent(callee, this::prepare)) {
                    CallSite.inline(call);
                }
            }
            finished.add(caller);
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

    private static boolean marksAllKernels(IrModule module) {
        boolean hasKernel = false;
        for (Function function : module.definitions()) {
            if (function.isKernel() && !function.attributes().has(Marker.NOINLINE)) {
                return false;
            }
            hasKernel |= function.isKernel();
        }
        return hasKernel;
    }

    private boolean prepare(Function callee) {
        for (FunctionPass pass : cleanUp) {
            pass.run(callee);
        }
        callee.renumber();
        return CallSite.canInline(callee);
    }

    private boolean isWanted(Instruction call, Function callee, String veto) {
        int size = call.function().valueIdBound() + callee.valueIdBound();
        if (policy == Policy.FORCED) {
            return call.functionType() == callee.functionType() && size <= MAX_CALLER_SIZE;
        }
        if (call.functionType() != callee.functionType()
                || !call.bundles().isEmpty()
                || call.attributeList().function().has(Marker.NOINLINE)) {
            return false;
        }
        if (call.hasAttribute(Marker.ALWAYSINLINE)) {
            return size <= MAX_CALLER_SIZE;
        }
        return policy == Policy.ALL && !call.hasAttribute(veto) && size <= MAX_OPTIONAL_CALLER_SIZE;
    }
}
