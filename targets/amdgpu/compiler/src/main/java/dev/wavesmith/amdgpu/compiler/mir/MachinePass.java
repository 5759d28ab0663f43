package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.ir.pass.Pass;

/** A step that changes the machine code of one function. It keeps no state, so functions can share it. */
public interface MachinePass {
    /** The name for {@code -print-after} and {@code -run-pass}. */
    default String name() {
        return Pass.nameOf(getClass());
    }

    void run(MachineFunction function);
}
