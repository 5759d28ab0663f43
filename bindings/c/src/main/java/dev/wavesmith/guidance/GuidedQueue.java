package dev.wavesmith.guidance;

import com.oracle.svm.core.graal.meta.RuntimeConfiguration;
import com.oracle.svm.hosted.FeatureHandler;
import com.oracle.svm.hosted.code.CompileQueue;
import com.oracle.svm.hosted.meta.HostedUniverse;
import java.util.List;
import jdk.graal.compiler.debug.DebugContext;

/** Compiles as the builder does, but also inlines the calls of an {@link InliningPlan}. */
final class GuidedQueue extends CompileQueue {
    private final MethodProfiles profiles;

    GuidedQueue(
            DebugContext debug,
            FeatureHandler features,
            HostedUniverse universe,
            RuntimeConfiguration runtime,
            boolean deoptimizesAll,
            MethodProfiles profiles) {
        super(debug, features, universe, runtime, deoptimizesAll, List.of());
        this.profiles = profiles;
    }

    /** The builder inlines only what it calls trivial. So each chosen callee is called that, and forbidden where not chosen. */
    @Override
    protected void inlineTrivialMethods(DebugContext debug) throws InterruptedException {
        super.inlineTrivialMethods(debug);
        InliningPlan plan = new InliningPlan(universe.getMethods(), profiles, debug);
        plan.callees().forEach(callee -> callee.compilationInfo.setTrivialMethod());
        universe.hostVM().registerNeverInlineTrivialHandler(plan::forbids);
        super.inlineTrivialMethods(debug);
    }
}
