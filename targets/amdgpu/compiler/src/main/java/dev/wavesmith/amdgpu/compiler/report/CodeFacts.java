package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.flow.WaveDivergence;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.optimizer.analysis.Divergence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be read off one function's finished code.
 *
 * @param spillCause empty unless VGPRs are spilled
 */
public record CodeFacts(
        List<Spill> spills,
        String spillCause,
        List<Branch> branches,
        @Nullable MatrixLoop matrixLoop,
        List<CostReport.Row> listing) {
    /** A conditional branch. If the lanes of a wave may disagree, the wave runs both ways, or loops until all are done. */
    public record Branch(Place place, boolean isDivergent, boolean exitsLoop) {}

    public static CodeFacts of(MachineFunction machine) {
        return new CodeFacts(
                Spill.listIn(machine),
                SpillCause.of(machine),
                branches(machine.function()),
                MatrixLoop.of(machine),
                Listing.of(machine));
    }

    private static List<Branch> branches(Function function) {
        Divergence divergence = WaveDivergence.of(function);
        LoopForest loops = ControlFlow.of(function).loops();
        List<Branch> branches = new ArrayList<>();
        for (Block block : divergence.order().blocks()) {
            Instruction branch = block.terminator();
            if (branch.is(Opcode.COND_BR)) {
                Place place = Place.of(branch);
                if (!place.isKnown() && branch.operand(0) instanceof Instruction condition) {
                    place = Place.of(condition);
                }
                boolean exitsLoop =
                        block.successors().stream().anyMatch(next -> loops.depth(next) < loops.depth(block));
                branches.add(new Branch(place, divergence.isDivergent(branch.operand(0)), exitsLoop));
            }
        }
        return branches;
    }
}
