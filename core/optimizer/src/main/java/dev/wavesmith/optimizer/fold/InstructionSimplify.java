package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.TargetModel;

/** Replaces instructions with constants or with values that exist already, and erases those that die. */
public final class InstructionSimplify implements FunctionPass {
    @Override
    public void run(Function function) {
        Worklist.run(function, new Simplifier(function.module(), new KnownBits(TargetModel.GENERIC))::simplify);
    }
}
