package dev.wavesmith.ir.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each step of a pipeline a name of its own. A pass that runs once keeps its name, and one that runs several times
 * is numbered: {@code combine.1}, {@code combine.2}. To the debugging flags, the plain name stands for all of them.
 */
public final class StepNames {
    private static final char SEPARATOR = '.';

    private final List<String> passNames;
    private final Map<String, Integer> named = new HashMap<>();

    /** @param passNames the name of every step's pass, in order */
    public StepNames(List<String> passNames) {
        this.passNames = passNames;
    }

    /** Leaves every name as it is, for a run that nothing watches. */
    public static StepNames plain() {
        return new StepNames(List.of());
    }

    /** A pipeline that is one list, with its repeated passes numbered. */
    public static List<Pass> numbered(List<Pass> passes) {
        return new StepNames(passes.stream().map(Pass::name).toList()).of(passes);
    }

    /** The name of a step without its number. */
    static String passOf(String step) {
        int end = step.indexOf(SEPARATOR);
        return end < 0 ? step : step.substring(0, end);
    }

    public List<String> all() {
        return passNames.stream().map(new StepNames(passNames)::next).toList();
    }

    /** The name of the next step, given that of its pass. */
    public String next(String pass) {
        return passNames.indexOf(pass) == passNames.lastIndexOf(pass)
                ? pass
                : pass + SEPARATOR + named.merge(pass, 1, Integer::sum);
    }

    /** The next steps, under their own names. */
    @SuppressWarnings("unchecked") // Each is replaced by a pass of the same kind.
    public <P extends Pass> List<P> of(List<P> passes) {
        if (passNames.isEmpty()) {
            return passes;
        }
        List<P> steps = new ArrayList<>();
        for (P pass : passes) {
            String name = next(pass.name());
            steps.add((P)
                    (pass instanceof FunctionPass functionPass
                            ? FunctionPass.of(name, functionPass::run)
                            : ModulePass.of(name, ((ModulePass) pass)::run)));
        }
        return steps;
    }
}
