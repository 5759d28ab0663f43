package dev.wavesmith.ir.pass;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The debugging flags of a pipeline: {@code -print-after}, {@code -print-after-all}, {@code -stop-after} and so on. */
public record PassOptions(
        Set<String> printAfter,
        boolean printAfterAll,
        @Nullable String stopAfter,
        boolean verifyEach,
        boolean timePasses) {
    public static final PassOptions NONE = new PassOptions(Set.of(), false, null, false, false);

    public PassOptions {
        printAfter = Set.copyOf(printAfter);
    }

    /** Whether anything is printed, in which case a pipeline should stay on one thread to keep its order. */
    public boolean prints() {
        return printAfterAll || !printAfter.isEmpty();
    }

    boolean printsAfter(String step) {
        return printAfterAll || printAfter.contains(step) || printAfter.contains(StepNames.passOf(step));
    }

    boolean stopsAfter(String step) {
        return step.equals(stopAfter) || StepNames.passOf(step).equals(stopAfter);
    }

    /** Rejects a flag that names none of these steps. */
    public void requireKnown(Collection<String> steps) {
        Set<String> passNames = new TreeSet<>(steps);
        steps.forEach(step -> passNames.add(StepNames.passOf(step)));
        Set<String> named = new TreeSet<>(printAfter);
        if (stopAfter != null) {
            named.add(stopAfter);
        }
        for (String name : named) {
            if (!passNames.contains(name)) {
                throw new CompileException("unknown pass '" + name + "'" + Spelling.suggestion(name, passNames));
            }
        }
    }
}
