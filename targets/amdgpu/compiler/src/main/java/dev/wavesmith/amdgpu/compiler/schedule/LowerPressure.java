package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Units;

/**
 * Reorders each stretch that has more vector registers live than the best occupancy allows, so that it needs fewer.
 * Front ends for matrix kernels read a whole tile and then multiply it; here each read moves down to its first product.
 *
 * <p>Latency is left out of account. {@link Schedule} then spends on it the registers that this pass has freed.
 */
public final class LowerPressure implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        int harmless = function.target().vgprsAtOccupancy(function.limits().maxWaves()) - Schedule.VGPR_SLACK;
        if (function.unitCount() - Units.FIRST_VIRTUAL <= harmless || function.peakPressure(Bank.VGPR) <= harmless) {
            return;
        }
        RegisterPressure pressure = new RegisterPressure(function);
        Stretches stretches = new Stretches();
        Sinking sinking = new Sinking(function, pressure);
        function.noteReordering();
        for (MachineBlock block : function.blocks().reversed()) {
            pressure.startAtEndOf(block);
            MachineInstruction[] code = block.code();
            for (int stretch = stretches.cut(code) - 1; stretch >= 0; stretch--) {
                int mark = pressure.mark();
                pressure.resetPeaks();
                pressure.pass(code, stretches.start(stretch), stretches.end(stretch));
                int peak = pressure.peak(Bank.VGPR);
                if (peak > harmless && stretches.hasChoice(code, stretch)) {
                    pressure.rewind(mark);
                    function.checkCancelled();
                    sinking.improve(code, stretches.start(stretch), stretches.end(stretch), peak);
                }
            }
        }
    }
}
