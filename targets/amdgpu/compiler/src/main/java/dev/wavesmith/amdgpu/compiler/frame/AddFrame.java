package dev.wavesmith.amdgpu.compiler.frame;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.ir.DataLayout;

/** Adds the prologue, and in a callee the epilogue, now that the frame's size and the registers in use are known. */
public final class AddFrame implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        if (Convention.isEntry(function.function())) {
            function.entry().instructions().addAll(0, new EntryPrologue(function).code());
            // This goes in front of the prologue, since a shader's wave offset may arrive in the stack pointer.
            if (ScratchDescriptor.isNeededBy(function)) {
                new ScratchDescriptor(function).insert();
            }
        } else {
            new CalleeFrame(function).insert();
        }
        if (function.target().has(Feature.FLAT_SCRATCH_MODE)) {
            FlatScratchMode.adapt(function);
        }
        if (function.frame().size() > Convention.MOST_SCRATCH_BYTES) {
            throw function.function()
                    .error("the stack frame of '" + function.function().name() + "' exceeds "
                            + Convention.MOST_SCRATCH_BYTES + " bytes");
        }
    }

    /** What the stack pointer moves by to get past the frame. */
    static Bits stackStep(MachineFunction function) {
        long bytes = DataLayout.alignUp(function.frame().size(), Convention.STACK_ALIGNMENT);
        return Bits.of((int) bytes * Convention.stackScale(function.target()));
    }
}
