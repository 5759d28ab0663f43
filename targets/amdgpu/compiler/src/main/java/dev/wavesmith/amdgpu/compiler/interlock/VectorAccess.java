package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.interlock.WaitCounters.Kind;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;

/** The ways through the vector memory unit. Loads write their registers in order only if they go the same way. */
enum VectorAccess {
    PLAIN(Kind.LOAD),
    SAMPLE(Kind.SAMPLE),
    RAY(Kind.RAY),
    /** The hardware chooses between the ways of a load and of a sample. */
    EITHER(Kind.SAMPLE),
    /** A flat access that may reach LDS, and so finishes in no known order. */
    FLAT(Kind.LOAD);

    /** What counts such a load. */
    final Kind counter;

    VectorAccess(Kind counter) {
        this.counter = counter;
    }

    static VectorAccess of(MachineInstruction instruction, Target target) {
        AccessedMemory access = instruction.memory();
        if (instruction.unit() == Unit.FLAT && (access == null || access.mayReachLds())) {
            return FLAT;
        } else if (instruction.is(Flag.IMAGE_RAY) || instruction.is(Flag.IMAGE_RAY_64)) {
            return RAY;
        } else if (instruction.opcode() == GpuOpcode.IMAGE_MSAA_LOAD_X) {
            return EITHER; // LLVM takes it for a sample, and the guide for a load.
        } else if (instruction.is(Flag.GATHERS)) {
            return SAMPLE;
        }
        return !instruction.is(Flag.SAMPLES) ? PLAIN : target.has(Feature.POINT_SAMPLE_ACCELERATION) ? EITHER : SAMPLE;
    }

    /** Whether two loads that go this way cannot overtake each other. */
    boolean keepsOrder() {
        return this != EITHER && this != FLAT;
    }
}
