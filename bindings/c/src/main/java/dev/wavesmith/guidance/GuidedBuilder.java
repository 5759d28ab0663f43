package dev.wavesmith.guidance;

import com.oracle.graal.pointsto.meta.HostedProviders;
import com.oracle.svm.core.MissingRegistrationSupport;
import com.oracle.svm.core.graal.meta.RuntimeConfiguration;
import com.oracle.svm.hosted.FeatureHandler;
import com.oracle.svm.hosted.HostedConfiguration;
import com.oracle.svm.hosted.ImageClassLoader;
import com.oracle.svm.hosted.SVMHost;
import com.oracle.svm.hosted.classinitialization.ClassInitializationSupport;
import com.oracle.svm.hosted.code.CompileQueue;
import com.oracle.svm.hosted.image.LIRNativeImageCodeCache;
import com.oracle.svm.hosted.image.NativeImageCodeCache;
import com.oracle.svm.hosted.image.NativeImageCodeCacheFactory;
import com.oracle.svm.hosted.image.NativeImageHeap;
import com.oracle.svm.hosted.meta.HostedMethod;
import com.oracle.svm.hosted.meta.HostedUniverse;
import com.oracle.svm.hosted.substitute.AnnotationSubstitutionProcessor;
import dev.wavesmith.training.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.java.GraphBuilderPhase;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.IntrinsicContext;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.OptimisticOptimizations;
import org.graalvm.collections.Pair;
import org.graalvm.nativeimage.Platform;

/** The builder with its parts that use a profile. It cannot be loaded until the builder's modules are open. */
final class GuidedBuilder extends HostedConfiguration {
    private final MethodProfiles profiles;

    private GuidedBuilder(MethodProfiles profiles) {
        this.profiles = profiles;
    }

    static void install(Profile profile) {
        setInstanceIfEmpty(new GuidedBuilder(new MethodProfiles(profile)));
    }

    @Override
    public SVMHost createHostVM(
            OptionValues options,
            ImageClassLoader loader,
            ClassInitializationSupport initialization,
            AnnotationSubstitutionProcessor substitutions,
            MissingRegistrationSupport registration) {
        return new SVMHost(options, loader, initialization, substitutions, registration) {
            @Override
            public GraphBuilderPhase.Instance createGraphBuilderPhase(
                    HostedProviders providers,
                    GraphBuilderConfiguration configuration,
                    OptimisticOptimizations optimizations,
                    IntrinsicContext intrinsic) {
                return new WeighBranches(providers, configuration, optimizations, intrinsic, this, profiles);
            }
        };
    }

    @Override
    public CompileQueue createCompileQueue(
            DebugContext debug,
            FeatureHandler features,
            HostedUniverse universe,
            RuntimeConfiguration runtime,
            boolean deoptimizesAll) {
        return new GuidedQueue(debug, features, universe, runtime, deoptimizesAll, profiles);
    }

    @Override
    public NativeImageCodeCacheFactory newCodeCacheFactory() {
        return new NativeImageCodeCacheFactory() {
            @Override
            public NativeImageCodeCache newCodeCache(
                    CompileQueue queue, NativeImageHeap heap, Platform platform, Path temporary) {
                return new LIRNativeImageCodeCache(new CodeOrder(profiles).of(queue.getCompilationResults()), heap) {
                    @Override
                    protected List<Pair<HostedMethod, CompilationResult>> computeCompilationOrder(
                            Map<HostedMethod, CompilationResult> ordered) {
                        return ordered.entrySet().stream()
                                .map(entry -> Pair.create(entry.getKey(), entry.getValue()))
                                .collect(Collectors.toCollection(ArrayList::new));
                    }
                };
            }
        };
    }
}
