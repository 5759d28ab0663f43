package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the values and the memory of one function. Each analysis is made when it is first asked for, and
 * passes share them for as long as the function does not change. A pass may hold on to one beyond that, as far as the
 * analysis itself allows.
 */
public final class Analyses {
    private final Function function;
    private final TargetModel target;
    private final KnownBits knownBits;
    private final LinearForms forms;
    private final AliasAnalysis aliases;
    private @Nullable MemorySsa memory;
    private @Nullable Divergence divergence;

    private Analyses(Function function, TargetModel target) {
        this.function = function;
        this.target = target;
        this.knownBits = new KnownBits(target);
        this.forms = new LinearForms(function.module().dataLayout(), knownBits);
        this.aliases = new AliasAnalysis(function.module(), target, forms);
    }

    public static Analyses of(Function function, TargetModel target) {
        return function.revisions()
                .values(Analyses.class, kept -> kept.target.equals(target), () -> new Analyses(function, target));
    }

    /** Drops what is known about values, after an instruction has lost a promise such as {@code nsw}. */
    public void forgetValues() {
        knownBits.forget();
        forms.forget();
    }

    public KnownBits knownBits() {
        return knownBits;
    }

    public LinearForms forms() {
        return forms;
    }

    public AliasAnalysis aliases() {
        return aliases;
    }

    public MemorySsa memory() {
        if (memory == null) {
            memory = new MemorySsa(function, aliases);
        }
        return memory;
    }

    /** Expects what {@link Divergence} does. Short of loop-closed SSA it is good for weighing costs, and proves nothing. */
    public Divergence divergence() {
        if (divergence == null) {
            divergence = new Divergence(function, target::isUniformCall, target::isDivergentCall);
        }
        return divergence;
    }
}
