package dev.wavesmith.ir.pass;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.work.Parallel;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.verify.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs passes, and prints, verifies, times and stops as its options say. Several threads may use one runner for
 * different functions. Each {@code run} returns false once {@code -stop-after} has been reached.
 */
public final class PassRunner {
    private static final double NANOSECONDS_PER_MILLISECOND = 1e6;

    /** Below so many IR values, a second thread takes longer to start than the work does. */
    private static final int LEAST_PARALLEL_SIZE = 2000;

    /** In IR values. A group of this size still fits the processor's caches. */
    private static final int GROUP_SIZE = 2000;

    private final PassOptions options;
    private final Appendable log;
    private final boolean observing;
    private final @Nullable BooleanSupplier isCancelled;
    private final Runnable poll = this::checkCancelled;
    private final Map<String, Long> nanoseconds = new LinkedHashMap<>();

    public PassRunner(PassOptions options, Appendable log) {
        this(options, log, null);
    }

    private PassRunner(PassOptions options, Appendable log, @Nullable BooleanSupplier isCancelled) {
        this.isCancelled = isCancelled;
        this.options = options;
        this.log = log;
        this.observing =
                options.prints() || options.stopAfter() != null || options.verifyEach() || options.timePasses();
    }

    /** A runner that only runs. */
    public static PassRunner plain() {
        return new PassRunner(PassOptions.NONE, new StringBuilder());
    }

    /** A runner that only runs, and asks before each pass, and every so often within one, whether it should give up. */
    public static PassRunner until(BooleanSupplier isCancelled) {
        return new PassRunner(PassOptions.NONE, new StringBuilder(), isCancelled);
    }

    /** Throws a {@link CancellationException} if the result is no longer wanted. */
    public void checkCancelled() {
        if (isCancelled != null && isCancelled.getAsBoolean()) {
            throw new CancellationException("the compilation was cancelled");
        }
    }

    public PassOptions options() {
        return options;
    }

    /** Whether {@link #step} does more than run its pass. */
    public boolean isObserving() {
        return observing;
    }

    /** Runs each pass on the whole module before the next. */
    public boolean run(List<? extends Pass> passes, IrModule module) {
        for (Pass pass : passes) {
            Runnable body = () -> runOnModule(pass, module);
            if (!observing) {
                body.run();
            } else if (!step(pass.name(), body, () -> IrPrinter.print(module), () -> Verifier.verify(module))) {
                return false;
            }
        }
        return true;
    }

    /**
     * Runs each stretch of function passes on all functions at once, unless something watches. The result is the same if
     * those passes look at no other function's body, and add no global but by {@link IrModule#declare}.
     */
    public boolean runInParallel(List<? extends Pass> passes, IrModule module) {
        if (observing) {
            return run(passes, module);
        }
        List<FunctionPass> stretch = new ArrayList<>();
        for (Pass pass : passes) {
            if (pass instanceof FunctionPass functionPass) {
                stretch.add(functionPass);
            } else {
                runOnEach(stretch, module);
                stretch.clear();
                runOnModule(pass, module);
            }
        }
        runOnEach(stretch, module);
        return true;
    }

    private void runOnEach(List<FunctionPass> passes, IrModule module) {
        if (!passes.isEmpty()) {
            mapGroups(module.definitions(), group -> List.of(run(passes, group)));
        }
    }

    /**
     * Hands groups of neighbouring functions to some work, on several threads if there is enough of it and nothing prints,
     * and joins the results. The work should take a whole group through each pass in turn: all passes are more code than the
     * processor keeps at hand, so one small function would meet each of them cold. While something watches, a group is one
     * function. Of several errors, the one that the earliest group meets first is thrown, however many threads there are.
     */
    public <R> List<R> mapGroups(List<Function> functions, java.util.function.Function<List<Function>, List<R>> work) {
        List<List<Function>> groups = new ArrayList<>();
        int room = 0;
        for (Function function : functions) {
            if (room <= 0 || observing) {
                groups.add(new ArrayList<>());
                room = GROUP_SIZE;
            }
            groups.getLast().add(function);
            room -= function.valueIdBound();
        }
        boolean isShared = size(functions) >= LEAST_PARALLEL_SIZE && !options.prints();
        List<R> results = new ArrayList<>();
        for (List<R> part : Parallel.map(isShared, groups, PassRunner::size, work)) {
            results.addAll(part);
        }
        return results;
    }

    private static int size(List<Function> functions) {
        int size = 0;
        for (Function function : functions) {
            size += function.valueIdBound();
        }
        return size;
    }

    /** Runs each pass on the whole group before the next. */
    public boolean run(List<? extends FunctionPass> passes, List<Function> group) {
        for (FunctionPass pass : passes) {
            for (Function function : group) {
                if (!run(pass, function)) {
                    return false;
                }
            }
        }
        return true;
    }

    public boolean run(List<? extends FunctionPass> passes, Function function) {
        return run(passes, List.of(function));
    }

    private boolean run(FunctionPass pass, Function function) {
        if (observing) {
            return step(
                    pass.name(),
                    () -> pass.run(function),
                    () -> IrPrinter.print(function),
                    () -> Verifier.verify(function));
        }
        watch(function.module());
        pass.run(function);
        return true;
    }

    /** Runs a pass over any representation, such as machine code, given how to print and to verify that. */
    public boolean step(String name, Runnable body, Supplier<String> text, Runnable verifier) {
        checkCancelled();
        long start = System.nanoTime();
        body.run();
        if (options.timePasses()) {
            addTime(StepNames.passOf(name), System.nanoTime() - start);
        }
        if (options.printsAfter(name)) {
            write("; *** IR Dump After " + name + " ***\n" + text.get());
        }
        if (options.verifyEach()) {
            try {
                verifier.run();
            } catch (CompileException broken) {
                Diagnostic diagnostic = broken.diagnostic();
                throw new CompileException(diagnostic.position(), "after " + name + ": " + diagnostic.message());
            }
        }
        return !options.stopsAfter(name);
    }

    /** Writes the table of {@code -time-passes}, slowest first, if that was asked for. */
    public synchronized void reportTimes() {
        if (!options.timePasses()) {
            return;
        }
        List<Map.Entry<String, Long>> rows = new ArrayList<>(nanoseconds.entrySet());
        rows.sort(Map.Entry.<String, Long>comparingByValue().reversed());
        long total = 0;
        for (Map.Entry<String, Long> row : rows) {
            total += row.getValue();
        }
        rows.add(Map.entry("total", total));
        for (Map.Entry<String, Long> row : rows) {
            double share = 100.0 * row.getValue() / Math.max(1, total);
            write(String.format(
                    Locale.ROOT,
                    "%10.2f ms %6.1f%%  %s\n",
                    row.getValue() / NANOSECONDS_PER_MILLISECOND,
                    share,
                    row.getKey()));
        }
    }

    /** Asks now, and has the module ask during the next pass, whether the result is still wanted. */
    private void watch(IrModule module) {
        if (isCancelled != null) {
            checkCancelled();
            module.setPoll(poll);
        }
    }

    private void runOnModule(Pass pass, IrModule module) {
        watch(module);
        if (pass instanceof ModulePass modulePass) {
            modulePass.run(module);
            return;
        }
        for (Function function : module.definitions()) {
            checkCancelled();
            ((FunctionPass) pass).run(function);
        }
    }

    private synchronized void addTime(String name, long elapsed) {
        nanoseconds.merge(name, elapsed, Long::sum);
    }

    private synchronized void write(String text) {
        try {
            log.append(text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
