package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;

/** The {@link MachineModel} as it applies to instructions that are being ordered, in slots. */
final class Latencies {
    /** The data-centre GPUs mostly stream, at few waves, so their loads are given the time of the second-level cache. */
    private static final int MISS_FACTOR = 2;

    private final MachineModel model;

    Latencies(Target target) {
        model = new MachineModel(target);
    }

    /** Until its results can be used by any instruction. */
    int of(MachineInstruction instruction) {
        if (instruction.isCopy()) {
            boolean isVector = instruction.registers(0).isVector();
            return model.latency(isVector ? LatencyClass.VALU : LatencyClass.SALU);
        }
        int latency = model.latency(instruction.opcode(), instruction.fields());
        if (instruction.unit().isVectorMemory() && model.hasMatrixUnit()) {
            return MISS_FACTOR * latency;
        }
        return isWmma(instruction) ? latency - model.matrixSlots(instruction.opcode(), instruction.fields()) : latency;
    }

    /** Until {@code reader} can use {@code source}, given the usual latency of its writer. */
    int between(MachineInstruction writer, int usual, MachineInstruction reader, Registers source) {
        if (reader.is(Flag.MATRIX) && writer.is(Flag.MATRIX)) {
            return model.hasMatrixUnit() && reader.writes(source) ? pipeSlots(writer) : usual;
        } else if (reader.is(Flag.MATRIX)) {
            return Math.max(usual, model.toMatrixUnit());
        } else if (!source.isVector() && writer.unit() == Unit.VALU) {
            boolean isCarry = writer.opcode().operandIndex(Slot.CARRY_OUT) >= 0;
            return Math.max(isCarry ? 0 : usual, model.maskToVectorAlu(isCarry));
        }
        return source.unit() == Units.M0 ? model.toUseOfM0() : usual;
    }

    /**
     * How long it keeps its pipe busy, which matters only beside a matrix unit. Elsewhere there is no shadow to fill, and
     * even a WMMA counts as one slot: under load memory is so much slower than its best that all cover is welcome.
     */
    int pipeSlots(MachineInstruction instruction) {
        return model.hasMatrixUnit() ? instruction.pipeSlots(model) : 1;
    }

    private boolean isWmma(MachineInstruction instruction) {
        return instruction.is(Flag.MATRIX) && !model.hasMatrixUnit();
    }
}
