package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.Arrays;

/**
 * Cuts blocks into the stretches within which instructions may change places. Only the last of a stretch may be one that
 * nothing passes: a branch, a call, a write of EXEC or of the wave's priority, or anything else whose effects are not known.
 * Waits, barriers and fences end no stretch, since they order memory alone.
 */
final class Stretches {
    /** Where each starts, and where the last ends. */
    private int[] bounds = new int[Long.SIZE];

    private int count;

    /** Whether nothing may pass it. */
    private static boolean isBoundary(MachineInstruction instruction) {
        return instruction.isBarrier()
                && !instruction.is(Flag.ORDERS_MEMORY)
                && !ScheduleHints.letsSomePass(instruction);
    }

    /** Finds the stretches of a block, and returns how many there are. */
    int cut(MachineInstruction[] code) {
        count = 0;
        // What assembly text loads is known to the wait after it, and not to us.
        boolean followsAssembly = false;
        for (int index = 0; index < code.length; index++) {
            MachineInstruction instruction = code[index];
            followsAssembly |= instruction.opcode() == GpuOpcode.INLINE_ASSEMBLY;
            boolean ends = followsAssembly ? instruction.isBarrier() : isBoundary(instruction);
            if (ends || index == code.length - 1 || (index == bounds[count] && receives(instruction))) {
                if (++count == bounds.length) {
                    bounds = Arrays.copyOf(bounds, 2 * count);
                }
                bounds[count] = index + 1;
            }
        }
        return count;
    }

    /** A copy out of a fixed register at the top of a stretch stays there, in one of its own. */
    private static boolean receives(MachineInstruction instruction) {
        return instruction.isCopy() && instruction.operand(1) instanceof Registers source && !source.isVirtual();
    }

    int start(int stretch) {
        return bounds[stretch];
    }

    int end(int stretch) {
        return bounds[stretch + 1];
    }

    /** Whether there is more than one order for it. */
    boolean hasChoice(MachineInstruction[] code, int stretch) {
        return end(stretch) - start(stretch) > (code[end(stretch) - 1].isBarrier() ? 2 : 1);
    }
}
