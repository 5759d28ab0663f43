package dev.wavesmith.api;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What to compile for, and how. Each {@code with} method returns a changed copy. */
public final class CompileOptions {
    private static final int HIGHEST_LEVEL = 3;

    private final String target;
    private final String features;
    private final int optimizationLevel;
    private final OutputKind output;
    private final List<SourceFile> libraries;
    private final BooleanSupplier isCancelled;

    private CompileOptions(
            String target,
            String features,
            int optimizationLevel,
            OutputKind output,
            List<SourceFile> libraries,
            BooleanSupplier isCancelled) {
        this.target = target;
        this.features = features;
        this.optimizationLevel = optimizationLevel;
        this.output = output;
        this.libraries = libraries;
        this.isCancelled = isCancelled;
    }

    /**
     * An optimized executable for a target.
     *
     * @param target an AMD GPU such as {@code gfx1100} or {@code gfx906:xnack-}; the Intel GPUs {@code bmg} and {@code lnl};
     *     {@code spirv64} or {@code spirv32} for
     *     OpenCL; or {@code vulkan}
     */
    public static CompileOptions forTarget(String target) {
        return new CompileOptions(target, "", Request.DEFAULT_LEVEL, OutputKind.EXECUTABLE, List.of(), () -> false);
    }

    /** The names that {@link #forTarget} takes. */
    public static List<String> targets() {
        return List.copyOf(Backends.targets().keySet());
    }

    /** Sets the modes of an AMD GPU, as in {@code +wavefrontsize64,-xnack}. */
    public CompileOptions withFeatures(String list) {
        return new CompileOptions(target, list, optimizationLevel, output, libraries, isCancelled);
    }

    /** Sets the level, from 0 to 3. */
    public CompileOptions withOptimizationLevel(int level) {
        if (level < 0 || level > HIGHEST_LEVEL) {
            throw new IllegalArgumentException("the optimization level must be 0 to 3, not " + level);
        }
        return new CompileOptions(target, features, level, output, libraries, isCancelled);
    }

    /** Sets what to produce. */
    public CompileOptions withOutput(OutputKind kind) {
        return new CompileOptions(target, features, optimizationLevel, kind, libraries, isCancelled);
    }

    /**
     * Sets libraries of IR, such as ROCm's {@code ocml.bc}. The input gets the definitions that it uses, from the first
     * library that has each, and they stay internal to it.
     */
    public CompileOptions withLibraries(List<SourceFile> files) {
        return new CompileOptions(target, features, optimizationLevel, output, List.copyOf(files), isCancelled);
    }

    /**
     * Lets a compilation, a report or a check be stopped. The compiler asks before each pass over each function, on any
     * of its threads, and on true gives up with a {@link java.util.concurrent.CancellationException}.
     */
    public CompileOptions withCancellation(BooleanSupplier cancellation) {
        return new CompileOptions(target, features, optimizationLevel, output, libraries, cancellation);
    }

    BooleanSupplier isCancelled() {
        return isCancelled;
    }

    Triple triple() {
        return Backends.choose(target).triple();
    }

    /** The source as the interpreter needs it: with its libraries' code. */
    SourceFile linked(SourceFile source) {
        return libraries.isEmpty() ? source : Ir.print(newCompiler().link(List.of(source)));
    }

    Compiler newCompiler() {
        return new Compiler(
                Backends.request(target, features, optimizationLevel, Request.Output.valueOf(output.name())),
                PassRunner.until(isCancelled),
                libraries);
    }
}
