package dev.wavesmith.api;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.fuzz.RandomKernel;
import dev.wavesmith.run.fuzz.Reducer;

/**
 * Looks for faults of the compiler with random kernels, and shrinks an input that shows one.
 *
 * {@snippet :
 * Fuzz fuzz = Fuzz.of(CompileOptions.forTarget("bmg"));
 * Finding finding = fuzz.run(seed);
 * if (finding.kind().isFault()) {
 *     SourceFile small = fuzz.reduce(finding.source(), 0).source();
 * }
 * }
 */
public final class Fuzz {
    private final CompileOptions options;

    private Fuzz(CompileOptions options) {
        this.options = options;
    }

    /**
     * For the compiler with these options.
     *
     * @throws CompileException if the target is unknown
     * @throws RunException if the options ask for something other than loadable machine code
     */
    public static Fuzz of(CompileOptions options) {
        Fuzz fuzz = new Fuzz(options);
        // Wrong options are the caller's error, and not a finding about each kernel.
        Check.of(fuzz.kernel(0, 1), options);
        return fuzz;
    }

    /**
     * The random kernel of a seed, with at most about {@code size} statements. One for an AMD GPU uses its intrinsics.
     *
     * @throws IllegalArgumentException if the size is less than 1
     */
    public SourceFile kernel(long seed, int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a random kernel has at least 1 statement, not " + size);
        }
        IrModule module = options.triple().isAmdgcn()
                ? RandomKernel.generate(seed, size)
                : RandomKernel.generatePortable(seed, size);
        return SourceFile.of("random-" + seed + ".ll", IrPrinter.print(module));
    }

    /** Compiles and checks the random kernel of a seed. */
    public Finding run(long seed) {
        return run(seed, RandomKernel.DEFAULT_SIZE);
    }

    /** The same for a kernel of another size. */
    public Finding run(long seed, int size) {
        return Finding.of(kernel(seed, size), options, 0, false);
    }

    /**
     * Shrinks IR that is miscompiled, rejected or crashes the compiler, and keeps that fault.
     *
     * @param seed that of the inputs, as in {@link Check#run(String, long)}
     * @throws CompileException if the source is not valid IR, or shows no fault
     */
    public Finding reduce(SourceFile source, long seed) {
        String text = IrPrinter.print(IrReader.read(source));
        // Steering takes long, so it is used only for a fault that does not show without it.
        Finding sampled = Finding.of(source, options, seed, false);
        boolean steers = !sampled.kind().isFault();
        Finding original = steers ? Finding.of(source, options, seed, true) : sampled;
        if (!original.kind().isFault()) {
            throw new CompileException("'" + source.name() + "' shows no fault to keep; " + original);
        }
        String reduced = Reducer.reduce(
                text,
                candidate -> original.isSameFault(
                        Finding.of(SourceFile.of(source.name(), candidate), options, seed, steers)));
        return Finding.of(SourceFile.of(source.name(), reduced), options, seed, steers);
    }
}
