package dev.wavesmith.run.check;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.internal.Names;
import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.Interpreter;
import dev.wavesmith.run.interpreter.KernelSignatures;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel's IR and its machine code on the same inputs, and compares what they store.
 *
 * <p>The interpreter runs first, strictly: if the IR itself is at fault on these inputs, nothing can be concluded. A
 * word that then differs may be the machine's legal choice of fusing, flushing or approximating, so the IR is run again
 * as other legal implementations would. Only a word that stays outside the range of their results is a difference.
 */
public final class Checker {

    private static final Verdict MISSING = new Verdict(Verdict.Kind.DIFFERENT, "the code object has no such kernel");

    private final IrModule module;
    private final Interpreter interpreter;
    private final EmulatedDevice emulator;
    private final RunLimits limits;

    public Checker(IrModule module, EmulatedDevice emulator, BooleanSupplier isCancelled) {
        limits = new RunLimits(RunLimits.DEFAULT_STEPS, 1).until(isCancelled);
        this.module = module;
        interpreter = new Interpreter(module, limits);
        this.emulator = emulator;
    }

    public List<String> kernels() {
        return module.definitions().stream()
                .filter(Function::isKernel)
                .map(kernel -> Names.toText(kernel.name()))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /**
     * What a kernel of the IR takes.
     *
     * @throws Fault if there is no such kernel
     */
    public Signature signature(String name) {
        return KernelSignatures.kernelNamed(module, name) instanceof Function kernel
                ? KernelSignatures.of(kernel)
                : interpreter.kernel(name);
    }

    /** Checks a kernel on inputs that are made up from the seed, and with {@code steers} on more that reach all its code. */
    public Verdict check(String name, long seed, boolean steers) {
        try {
            Signature signature = signature(name);
            return sidesOf(name) instanceof Comparison.Sides sides
                    ? new Search(sides, signature, seed).run(steers)
                    : MISSING;
        } catch (Fault fault) {
            if (KernelSignatures.kernelNamed(module, name) == null) {
                throw fault;
            }
            return Verdict.inconclusive(String.valueOf(fault.getMessage()));
        }
    }

    /** Checks a kernel on the given inputs, which stay as they are. */
    public Verdict check(Signature kernel, Launch launch, List<LaunchArgument> arguments) {
        kernel.checkAllowingDynamicLocal(arguments);
        if (!(sidesOf(kernel.name()) instanceof Comparison.Sides sides)) {
            return MISSING;
        }
        Comparison comparison;
        try {
            comparison = new Comparison(sides, launch, () -> Arguments.copyOf(arguments), RunLimits.DEFAULT_STEPS);
        } catch (Fault fault) {
            return Verdict.inconclusive(String.valueOf(fault.getMessage()));
        }
        Verdict verdict = comparison.verdict();
        Coverage coverage = new Coverage(sides.kernel());
        coverage.add(comparison.run().path().keySet());
        return verdict.kind() == Verdict.Kind.SAME
                ? new Verdict(verdict.kind(), verdict.detail() + "; " + coverage)
                : verdict;
    }

    private Comparison.@Nullable Sides sidesOf(String name) {
        for (Signature code : emulator.kernels()) {
            if (code.name().equals(name)) {
                return new Comparison.Sides(
                        Objects.requireNonNull(KernelSignatures.kernelNamed(module, name)),
                        interpreter,
                        emulator,
                        code,
                        limits);
            }
        }
        return null;
    }
}
