package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.flow.Waterfall;
import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.TargetModel;

/**
 * Fills an empty machine function from its IR function: instructions over virtual registers, with their EXEC masks and
 * phi copies.
 *
 * <p>Expects what {@code amdgpu.lower} leaves, in loop-closed SSA with simplified loops and one return that every block
 * can reach. Leaves the IR as it is, emits in its order, and leaves some instructions unused.
 */
public record SelectInstructions(Platform platform, TargetModel model) implements MachinePass {
    @Override
    public void run(MachineFunction machine) {
        Function function = machine.function();
        surveyStack(function, machine.frame());
        Selection selection = new Selection(
                machine, platform, model, Analyses.of(function, model).divergence());
        new FunctionSelector(selection, new WholeWaveRegions(function), Waterfall.allIn(function)).selectAll();
    }

    /** Whether the stack pointer moves decides how the frame is addressed, so it must be known first. */
    private static void surveyStack(Function function, Frame frame) {
        for (Instruction call : function.calls(SelectInstructions::mayUseStack)) {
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

    private static boolean mayUseStack(Intrinsic callee) {
        return callee == Intrinsic.NONE || callee == Intrinsic.STACKSAVE || callee == Intrinsic.STACKRESTORE;
    }
}
