package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.flow.LoopOverDivergentOperands;
import dev.wavesmith.amdgpu.compiler.flow.LoopOverDivergentOperands.Waterfall;
import dev.wavesmith.amdgpu.compiler.flow.WaveDivergence;
import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.optimizer.analysis.Divergence;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.List;

/**
 * Fills an empty machine function from its IR function: instructions over virtual registers, with their EXEC masks and
 * phi copies.
 *
 * <p>Expects what {@code amdgpu.lower} leaves, in loop-closed SSA with simplified loops and one return that every block
 * can reach. Emits in the IR's order, and leaves some instructions unused.
 */
public record SelectInstructions(Platform platform, TargetModel model) implements MachinePass {
    @Override
    public void run(MachineFunction machine) {
        Function function = machine.function();
        function.renumber();
        List<Instruction> calls = function.instructions(Opcode.CALL);
        surveyStack(function, calls, machine.frame());
        WholeWaveRegions wholeWaveRegions = WholeWaveRegions.form(function, calls);
        Divergence divergence = WaveDivergence.of(function);
        List<Waterfall> waterfalls = LoopOverDivergentOperands.run(calls, divergence);
        Selection selection = new Selection(machine, platform, model, divergence);
        new FunctionSelector(selection, wholeWaveRegions, waterfalls).selectAll();
    }

    /** Whether the stack pointer moves decides how the frame is addressed, so it must be known first. */
    private static void surveyStack(Function function, List<Instruction> calls, Frame frame) {
        for (Instruction call : calls) {
            if (call.intrinsic() == Intrinsic.NONE && !(call.callee() instanceof InlineAsm)) {
                frame.addCall(call.calledFunction());
            } else if (call.is(Intrinsic.STACKSAVE) || call.is(Intrinsic.STACKRESTORE)) {
                frame.markDynamic();
            }
        }
        for (Instruction alloca : function.instructions(Opcode.ALLOCA)) {
            if (StackObjects.isDynamic(alloca)) {
                frame.markDynamic();
            }
        }
    }
}
