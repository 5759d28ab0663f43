package dev.wavesmith.codegen;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A compiler from IR to one family of targets. The API and the commands know back ends only through this interface. A
 * back end keeps no state, and reports a fault in a request or an input as a {@link CompileException}.
 */
public interface Backend {
    /** A target as {@code --target} names it: the triple, and the processor if there is a choice of one. */
    record Choice(Triple triple, String processor) {}

    /** The names for {@code --target}, each with a few words on it. */
    Map<String, String> targets();

    /** What a name for {@code --target} stands for; null if it is not of this back end's kind. */
    @Nullable
    Choice choose(String target);

    boolean compilesFor(Triple triple);

    /** The triple in the spelling that the IR's data layouts know. */
    default Triple normalize(Triple triple) {
        return triple;
    }

    /** The flags that {@code llc} takes for this back end alone. Their values arrive in {@link Request#flags}. */
    default List<BackendFlag> flags() {
        return List.of();
    }

    /** The extension of a file that a runtime loads, with its dot. */
    String extension();

    /** Rejects a request that could compile no input at all, and returns the warnings that every input would get. */
    List<Diagnostic> check(Request request);

    /** What {@code opt} should know about the target, for a module whose triple this back end compiles for. */
    default TargetModel model(IrModule module, Request request) {
        return TargetModel.GENERIC;
    }

    /** The names of the steps that a request runs, in order. No two are the same. */
    List<String> steps(Request request);

    /** Compiles a verified module, and changes it on the way. If the runner stops early, the result is the code as text. */
    byte[] compile(IrModule module, Request request, PassRunner runner, Consumer<Diagnostic> warnings);

    /** Compiles a module in the same way, and returns what the code costs in place of the code. */
    CostReport report(IrModule module, Request request, PassRunner runner);

    /** Reads machine IR, runs only {@link Request#machinePasses} over it, and prints or emits the result. */
    default byte[] runMachinePasses(SourceFile source, Request request, PassRunner runner) {
        throw new CompileException("there is no machine IR to read for " + request.triple());
    }
}
