package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;

/**
 * Separates the instructions that the hardware would let interfere with each other. {@link WaitStateHazards} has the
 * rules of GCN and CDNA, {@link FirstRdnaHazards} those of gfx10, and {@link ForwardingHazards} and {@link
 * AttributeHazards} those of later GPUs. All look across the edges of the wave's graph. The waits for memory must already be in place, since they count as wait states.
 */
public final class FixHazards implements MachinePass {
    @Override
    public String name() {
        return "fix-hazards";
    }

    @Override
    public void run(MachineFunction function) {
        HazardWindow window = new HazardWindow(function);
        WaitStateHazards waitStates = new WaitStateHazards(function, window);
        ForwardingHazards forwarding = new ForwardingHazards(function, window);
        FirstRdnaHazards firstRdna = new FirstRdnaHazards(function.target(), window);
        AttributeHazards attributes = new AttributeHazards(function.target(), window);
        for (MachineBlock block : function.blocks()) {
            InstructionList out = new InstructionList(block.instructions().size());
            window.enter(block, out);
            forwarding.enter(block);
            for (MachineInstruction instruction : block.code()) {
                waitStates.fixBefore(instruction);
                firstRdna.fixBefore(instruction);
                attributes.fixBefore(instruction);
                forwarding.fixBefore(instruction);
                out.add(instruction);
                forwarding.fixAfter(instruction);
            }
            forwarding.leave(block);
            block.setInstructions(out);
        }
    }
}
