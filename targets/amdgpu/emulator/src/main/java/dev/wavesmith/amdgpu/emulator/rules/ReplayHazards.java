package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** With XNACK, a run of scalar or of vector memory instructions is issued again after a page fault. */
final class ReplayHazards {
    /** How far back LLVM looks. */
    private static final int LLVM_WINDOW = 5;

    private final Wave wave;
    private final int window;
    private final ArrayDeque<AccessedRegisters> run = new ArrayDeque<>();

    ReplayHazards(Wave wave, boolean isStrict) {
        this.wave = wave;
        window = isStrict ? Integer.MAX_VALUE : LLVM_WINDOW;
    }

    /** No instruction of a run may overwrite an input of it. */
    void issue(AccessedRegisters instruction) {
        boolean isScalar = instruction.unit == Unit.SMEM;
        boolean isReplayed = isScalar || instruction.unit.isVectorMemory();
        if (!run.isEmpty() && (!isReplayed || (run.getLast().unit == Unit.SMEM) != isScalar)) {
            run.clear();
        }
        if (!isReplayed) {
            return;
        }
        boolean followsLoad = false;
        boolean conflicts = false;
        for (AccessedRegisters earlier : run) {
            followsLoad |= earlier.scalarWrites.length + earlier.vectorWrites.length > 0;
            conflicts |= overwrites(instruction, earlier) || overwrites(earlier, instruction);
        }
        if (followsLoad && conflicts) {
            throw Rules.hazard("a clause overwrites an input, and XNACK may replay it");
        } else if (isScalar && overwrites(instruction, instruction) && mayStraddlePages(instruction)) {
            throw Rules.hazard(
                    "a scalar load that is not aligned to its size overwrites its address, and XNACK may replay it");
        }
        if (run.size() == window) {
            run.removeFirst();
        }
        run.addLast(instruction);
    }

    private boolean mayStraddlePages(AccessedRegisters load) {
        int address = load.instruction.get(Field.OFFSET);
        for (Slot slot : List.of(Slot.BASE, Slot.SCALAR_OFFSET)) {
            address += load.instruction.operand(slot) instanceof Register part && part.file() == RegisterFile.SGPR
                    ? wave.scalar(part.index())
                    : 0;
        }
        return address % (Integer.highestOneBit(load.scalarWrites.length) * Integer.BYTES) != 0;
    }

    private static boolean overwrites(AccessedRegisters writer, AccessedRegisters reader) {
        boolean isScalar = writer.unit == Unit.SMEM;
        for (int register : isScalar ? writer.scalarWrites : writer.vectorWrites) {
            if (Arrays.binarySearch(isScalar ? reader.scalarReads : reader.vectorReads, register) >= 0) {
                return true;
            }
        }
        return false;
    }
}
