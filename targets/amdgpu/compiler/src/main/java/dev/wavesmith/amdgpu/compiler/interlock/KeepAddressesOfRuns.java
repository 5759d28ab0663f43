package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Keeps the addresses of a run of vector loads alive to its end, so that no result takes their registers. Where XNACK may
 * issue the run again, {@link FixHazards} would otherwise have to cut it with an {@code s_nop}.
 *
 * <p>Expects virtual registers in their final order, and spends only those that cost no occupancy. Kernels are left alone:
 * their schedule has a better use for such registers.
 */
public final class KeepAddressesOfRuns implements MachinePass {
    /** Left free for the gaps between tuples. */
    private static final int SLACK = 2;

    @Override
    public void run(MachineFunction function) {
        Target target = function.target();
        if (!target.xnack().mayBeOn()
                || !function.function().callingConvention().isShader()) {
            return;
        }
        int needed = function.peakPressure(Bank.VGPR) + SLACK;
        int affordable = Math.min(
                target.vgprsAtOccupancy(target.occupancyWithVgprs(needed)),
                function.limits().vgprBudget());
        for (MachineBlock block : function.blocks()) {
            block.setInstructions(rewrite(block.code(), affordable - needed));
        }
        function.noteReordering();
    }

    private static InstructionList rewrite(MachineInstruction[] code, int spare) {
        InstructionList out = new InstructionList(code.length);
        Set<Registers> addresses = new LinkedHashSet<>();
        int loads = 0;
        for (MachineInstruction instruction : code) {
            if (instruction.unit().isVectorMemory()
                    && instruction.is(Flag.MAY_LOAD)
                    && !instruction.is(Flag.MAY_STORE)) {
                addVectorSources(instruction, addresses);
                loads++;
            } else if (loads > 0) {
                if (loads > 1 && addresses.stream().mapToInt(Registers::dwords).sum() <= spare) {
                    out.add(new MachineInstruction(GpuOpcode.KEEP_ALIVE, addresses.toArray(new Operand[0])));
                }
                addresses.clear();
                loads = 0;
            }
            out.add(instruction);
        }
        return out;
    }

    private static void addVectorSources(MachineInstruction load, Set<Registers> sources) {
        for (int index = load.resultCount(); index < load.operandCount(); index++) {
            if (load.operand(index) instanceof Registers source && source.isVector()) {
                sources.add(source);
            }
        }
    }
}
