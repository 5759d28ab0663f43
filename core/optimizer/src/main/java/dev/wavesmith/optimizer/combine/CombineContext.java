package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.fold.Simplifier;

/** What the rules share while they work on one function. */
final class CombineContext {
    /** The width of a register, and so of the cheapest arithmetic. */
    static final int WORD = 32;

    /** Stands before the instruction that is being visited, with its fast-math flags. */
    final Builder builder;

    final KnownBits known;
    final Simplifier simplifier;
    final TargetModel target;
    final boolean isLegalized;

    CombineContext(IrModule module, Combine.Stage stage, TargetModel target) {
        this.builder = new Builder(module);
        this.known = new KnownBits(target);
        this.simplifier = new Simplifier(module, known);
        this.target = target;
        this.isLegalized = stage == Combine.Stage.AFTER_LEGALIZATION;
    }

    /** Whether the integer rules know this type, and may make arithmetic in it. */
    boolean isWorkable(Type type) {
        return type == Type.I32 || type == Type.I64 || type == Type.I1 || (!isLegalized && KnownBits.tracks(type));
    }
}
