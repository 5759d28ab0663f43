package dev.wavesmith.guidance;

import com.oracle.svm.hosted.SVMHost;
import com.oracle.svm.hosted.phases.AnalysisGraphBuilderPhase;
import dev.wavesmith.training.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import jdk.graal.compiler.java.BciBlockMapping.BciBlock;
import jdk.graal.compiler.java.BytecodeParser;
import jdk.graal.compiler.nodes.ProfileData.BranchProbabilityData;
import jdk.graal.compiler.nodes.ProfileData.ProfileSource;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.IntrinsicContext;
import jdk.graal.compiler.nodes.spi.CoreProviders;
import jdk.graal.compiler.phases.OptimisticOptimizations;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/** Reads bytecode as the builder does, and gives each branch and switch its measured probabilities. */
final class WeighBranches extends AnalysisGraphBuilderPhase {
    /** Each way counts as taken this often besides, since other programs take ways that the training did not. */
    private static final double DOUBT = 0.5;

    private final MethodProfiles profiles;

    WeighBranches(
            CoreProviders providers,
            GraphBuilderConfiguration configuration,
            OptimisticOptimizations optimizations,
            IntrinsicContext intrinsic,
            SVMHost host,
            MethodProfiles profiles) {
        super(providers, configuration, optimizations, intrinsic, host);
        this.profiles = profiles;
    }

    @Override
    protected BytecodeParser createBytecodeParser(
            StructuredGraph graph,
            BytecodeParser parent,
            ResolvedJavaMethod method,
            int entry,
            IntrinsicContext intrinsic) {
        Profile.Method profile = profiles.exactly(method);
        if (profile == null) {
            return super.createBytecodeParser(graph, parent, method, entry, intrinsic);
        }
        return new AnalysisBytecodeParser(this, graph, parent, method, entry, intrinsic, hostVM, true) {
            @Override
            protected BranchProbabilityData getProfileData(boolean negates) {
                return shares(profile.branch(bci())) instanceof double[] shares
                        ? BranchProbabilityData.profiled(shares[negates ? 1 : 0])
                        : super.getProfileData(negates);
            }

            @Override
            @SuppressWarnings("NonApiType") // The builder declares the ArrayList.
            protected void genIntegerSwitch(
                    ValueNode value,
                    ArrayList<BciBlock> targets,
                    int[] keys,
                    double[] guesses,
                    int[] targetOfKey,
                    ProfileSource source) {
                if (shares(profile.cases(bci(), keys)) instanceof double[] shares) {
                    super.genIntegerSwitch(value, targets, keys, shares, targetOfKey, ProfileSource.PROFILED);
                } else {
                    super.genIntegerSwitch(value, targets, keys, guesses, targetOfKey, source);
                }
            }
        };
    }

    /** Null if nothing was counted. */
    private static double @Nullable [] shares(long[] counts) {
        long total = Arrays.stream(counts).sum();
        return total == 0
                ? null
                : Arrays.stream(counts)
                        .mapToDouble(count -> (count + DOUBT) / (total + DOUBT * counts.length))
                        .toArray();
    }
}
