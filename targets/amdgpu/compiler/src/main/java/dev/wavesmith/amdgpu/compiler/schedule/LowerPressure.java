package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;

/**
 * Reorders each stretch that has more VGPRs live than the best occupancy allows, or more SGPRs than are easy to place, so
 * that it needs fewer. Front ends for matrix kernels read a whole tile and then multiply it; here each read moves down to
 * its first product.
 *
 * <p>Latency is left out of account. {@link Schedule} then spends on it the registers that this pass has freed.
 */
public final class LowerPressure implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        FunctionLimits limits = function.limits();
        int vgprs = Math.min(function.target().vgprsAtOccupancy(limits.maxWaves()), limits.vgprBudget())
                - Schedule.VGPR_SLACK;
        lower(function, Bank.VGPR, vgprs, Integer.MAX_VALUE);
        if (function.peakPressure(Bank.SGPR) > Schedule.sgprLimit(function)) {
            lower(function, Bank.SGPR, Schedule.sgprLimit(function), Math.max(vgprs, function.peakPressure(Bank.VGPR)));
        }
    }

    private static void lower(MachineFunction function, Bank bank, int harmless, int mostVgprs) {
        if (function.peakPressure(bank) <= harmless) {
            return;
        }
        RegisterPressure pressure = new RegisterPressure(function);
        Stretches stretches = new Stretches();
        Sinking sinking = new Sinking(function, pressure, bank, mostVgprs);
        function.noteReordering();
        for (MachineBlock block : function.blocks().reversed()) {
            pressure.startAtEndOf(block);
            MachineInstruction[] code = block.code();
            for (int stretch = stretches.cut(code) - 1; stretch >= 0; stretch--) {
                int mark = pressure.mark();
                pressure.resetPeaks();
                pressure.pass(code, stretches.start(stretch), stretches.end(stretch));
                int peak = pressure.peak(bank);
                if (peak > harmless && stretches.hasChoice(code, stretch)) {
                    function.checkCancelled();
                    pressure.rewind(mark);
                    sinking.improve(code, stretches.start(stretch), stretches.end(stretch), peak, harmless);
                }
            }
        }
    }
}
