package dev.wavesmith.amdgpu.mir;

/** A step that changes the machine code of one function. It keeps no state, so functions can share it. */
public interface MachinePass {
    /** The name for {@code -print-after} and {@code -run-pass}. */
    String name();

    void run(MachineFunction function);
}
