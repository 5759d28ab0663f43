package dev.wavesmith.api;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.work.Recursion;
import dev.wavesmith.run.check.Checker;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.Interpreter;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Holds machine code against the IR that it was compiled from, by running both on the same inputs.
 *
 * {@snippet :
 * Check check = Check.of(source, CompileOptions.forTarget("gfx1100"));
 * for (String kernel : check.kernels()) {
 *     System.out.println(check.run(kernel, 0));
 * }
 * }
 */
public final class Check {
    private final String name;
    private final Checker checker;

    private Check(SourceFile source, byte[] codeObject, BooleanSupplier isCancelled) {
        name = source.name();
        checker = guarded(() ->
                new Checker(Interpreter.read(source), Backends.emulate(codeObject, RunLimits.defaults()), isCancelled));
    }

    /**
     * Compiles the source, to check the result.
     *
     * @throws CompileException if it cannot be compiled
     * @throws RunException if the options ask for something other than loadable machine code
     */
    public static Check of(SourceFile source, CompileOptions options) {
        return new Check(options.linked(source), Compilation.of(source, options).bytes(), options.isCancelled());
    }

    /**
     * Checks any compiler's code object for the source.
     *
     * @throws CompileException if the source is not valid IR
     * @throws RunException if the code object cannot be loaded
     */
    public static Check of(SourceFile source, byte[] codeObject) {
        return of(source, codeObject, () -> false);
    }

    /** The same, for runs that can be stopped as with {@link RunOptions#withCancellation}. */
    public static Check of(SourceFile source, byte[] codeObject, BooleanSupplier isCancelled) {
        return new Check(source, codeObject.clone(), isCancelled);
    }

    /** The names of the source's kernels. */
    public List<String> kernels() {
        return checker.kernels();
    }

    /**
     * Checks a kernel on inputs that are made up from a seed, and steered into all its code. It passes only if that has run.
     *
     * @throws RunException if there is no such kernel
     */
    public CheckResult run(String kernel, long seed) {
        return guarded(() -> new CheckResult(kernel, checker.check(kernel, seed, true)));
    }

    /**
     * Checks a kernel on the first few such inputs alone. That is quicker, but a pass speaks only for the paths they took.
     *
     * @throws RunException if there is no such kernel
     */
    public CheckResult sample(String kernel, long seed) {
        return guarded(() -> new CheckResult(kernel, checker.check(kernel, seed, false)));
    }

    /**
     * Checks one launch. Its arrays are not changed.
     *
     * @throws RunException if the launch does not fit the kernel
     */
    public CheckResult run(KernelLaunch launch) {
        return guarded(() -> {
            Signature kernel = checker.signature(launch.kernel());
            return new CheckResult(kernel.name(), checker.check(kernel, launch.shapeFor(kernel), launch.arguments()));
        });
    }

    private <T> T guarded(Supplier<T> action) {
        try {
            return Recursion.guarded(name, action);
        } catch (Fault fault) {
            throw new RunException(name, fault);
        }
    }
}
