package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.ir.pass.Pass;

/** A step on machine code. */
public interface KernelPass {
    default String name() {
        return Pass.nameOf(getClass());
    }

    void run(KernelCode code);
}
