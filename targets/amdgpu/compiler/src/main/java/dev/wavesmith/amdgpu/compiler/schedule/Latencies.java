package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.Target;

/** The cycles after which an instruction's result can be used, counted in the issue slots of one wave. */
public final class Latencies {
    /** A carry is forwarded to the next instruction. */
    static final int CARRY = 1;

    private Latencies() {}

    public static int of(MachineInstruction instruction, Target target) {
        LatencyClass kind = instruction.isCopy() && instruction.registers(0).isVector()
                ? LatencyClass.VALU
                : instruction.opcode().latencyClass();
        // A GPU with 32-lane waves issues from a wave every cycle, and the others every fourth.
        boolean issuesEveryCycle = target.has(Feature.WAVE32);
        return switch (kind) {
            case FREE -> 0;
            case SALU, BRANCH -> issuesEveryCycle ? 2 : 1;
            case VALU -> issuesEveryCycle ? 5 : 1;
            case VALU_64 -> issuesEveryCycle ? 6 : 2;
            case VALU_QUARTER_RATE -> issuesEveryCycle ? 8 : 4;
            case TRANSCENDENTAL -> issuesEveryCycle ? 10 : 4;
            case DOUBLE, DOUBLE_TRANSCENDENTAL, MATRIX -> issuesEveryCycle ? 22 : 8;
            case SCALAR_MEMORY, LDS, EXPORT -> issuesEveryCycle ? 20 : 5;
            case VECTOR_MEMORY -> issuesEveryCycle ? 320 : 80;
        };
    }
}
