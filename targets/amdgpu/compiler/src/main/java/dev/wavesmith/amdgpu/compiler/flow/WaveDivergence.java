package dev.wavesmith.amdgpu.compiler.flow;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Constraint;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.optimizer.analysis.Divergence;

/** {@link Divergence} on an AMD GPU, where what inline assembly leaves in SGPRs is uniform, unless it is a lane mask. */
public final class WaveDivergence {
    private WaveDivergence() {}

    public static Divergence of(Function function) {
        return new Divergence(function, WaveDivergence::leavesScalars, Waterfall::serves);
    }

    public static boolean leavesScalars(Instruction call) {
        return call.callee() instanceof InlineAsm assembly
                && call.type() != Type.I1
                && !call.type().isAggregate()
                && Constraint.of(assembly, Constraint.Role.OUTPUT).stream()
                        .allMatch(output -> output.bank() == Bank.SGPR);
    }
}
