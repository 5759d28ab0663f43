package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.interlock.WaitCounters;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.ir.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs finished code against the {@link MachineModel}, and notes the cause of each slot in which no product runs. */
final class WaveClock {
    /** An access that a wait counter counts, and the slot at which it is done. */
    private record Access(long doneAt, MatrixLoop.Cause cause) {}

    private final MachineModel model;
    private final WaitCounters counters;
    private final List<ArrayDeque<Access>> outstanding = new ArrayList<>();

    /** By unit: the slot from which a result of arithmetic can be read. CDNA's products have {@code s_nop}s instead. */
    private final long[] readyAt = new long[Units.FIRST_VIRTUAL];

    private final Map<MachineModel.Pipe, Long> freeAt = new EnumMap<>(MachineModel.Pipe.class);
    private final Map<MatrixLoop.Cause, Map<Place, Integer>> idle = new EnumMap<>(MatrixLoop.Cause.class);
    private long now;
    private long start;

    WaveClock(Target target) {
        model = new MachineModel(target);
        counters = new WaitCounters(target);
        for (int counter = 0; counter < counters.size(); counter++) {
            outstanding.add(new ArrayDeque<>());
        }
    }

    void startCounting() {
        start = now;
        idle.clear();
    }

    int cycles() {
        return (int) (now - start) * model.cyclesPerSlot();
    }

    /** The longest first. */
    List<MatrixLoop.Stall> stalls() {
        List<MatrixLoop.Stall> stalls = new ArrayList<>();
        idle.forEach((cause, places) -> stalls.add(new MatrixLoop.Stall(
                cause,
                places.values().stream().mapToInt(Integer::intValue).sum() * model.cyclesPerSlot(),
                Collections.max(places.entrySet(), Map.Entry.comparingByValue()).getKey())));
        stalls.sort(Comparator.comparingInt(stall -> -stall.cycles()));
        return stalls;
    }

    static Place placeOf(MachineInstruction instruction) {
        return instruction.origin() instanceof Instruction origin && !origin.isErased()
                ? Place.of(origin)
                : Place.UNKNOWN;
    }

    void issue(MachineInstruction instruction) {
        awaitAccesses(instruction);
        awaitSources(instruction);
        MachineModel.Pipe pipe = MachineModel.pipe(instruction.opcode());
        boolean sharesMatrixPipe = instruction.unit() == Unit.VALU && !model.hasMatrixUnit();
        pass(freeAt(sharesMatrixPipe ? MachineModel.Pipe.MATRIX : pipe), causeOfIssue(instruction), instruction);
        if (pipe != MachineModel.Pipe.NONE) {
            freeAt.put(pipe, now + instruction.pipeSlots(model));
        }
        noteResults(instruction);
        if (instruction.opcode() == GpuOpcode.S_NOP) {
            pass(now + ((Bits) instruction.operand(0)).value() + 1, MatrixLoop.Cause.RESULTS, instruction);
        } else if (instruction.opcode() != GpuOpcode.S_DELAY_ALU) {
            pass(now + model.issueSlots(instruction.opcode()), causeOfIssue(instruction), instruction);
        }
    }

    private void awaitAccesses(MachineInstruction instruction) {
        int[] wait = new int[counters.size()];
        Arrays.fill(wait, Integer.MAX_VALUE);
        counters.read(instruction, wait);
        for (int counter = 0; counter < wait.length; counter++) {
            while (outstanding.get(counter).size() > wait[counter]) {
                Access access = outstanding.get(counter).remove();
                pass(access.doneAt(), access.cause(), instruction);
            }
        }
    }

    private void awaitSources(MachineInstruction instruction) {
        for (MachineInstruction half = instruction; half != null; half = half.second()) {
            for (int index = half.resultCount(); index < half.operandCount(); index++) {
                if (half.operand(index) instanceof Registers source && !(half.is(Flag.MATRIX) && half.writes(source))) {
                    for (int unit = source.unit(); unit < source.end(); unit++) {
                        pass(readyAt[unit], MatrixLoop.Cause.RESULTS, instruction);
                    }
                }
            }
        }
    }

    private void noteResults(MachineInstruction instruction) {
        long doneAt = now + model.latency(instruction.opcode(), instruction.fields());
        Unit unit = instruction.unit();
        if (unit == Unit.SMEM) {
            count(WaitCounters.Kind.SCALAR, new Access(doneAt, MatrixLoop.Cause.SCALAR_MEMORY));
        } else if (unit == Unit.LDS) {
            count(WaitCounters.Kind.LDS, new Access(doneAt, MatrixLoop.Cause.LDS));
        } else if (unit.isVectorMemory() && instruction.opcode().accessesMemory()) {
            WaitCounters.Kind kind = instruction.is(Flag.MAY_LOAD) ? WaitCounters.Kind.LOAD : WaitCounters.Kind.STORE;
            count(kind, new Access(doneAt, MatrixLoop.Cause.VECTOR_MEMORY));
        }
        for (MachineInstruction half = instruction; half != null && !unit.isMemory(); half = half.second()) {
            if (half.resultCount() > 0 && half.operand(0) instanceof Registers result) {
                Arrays.fill(readyAt, result.unit(), result.end(), doneAt);
            }
        }
    }

    private void count(WaitCounters.Kind kind, Access access) {
        outstanding.get(counters.of(kind)).add(access);
    }

    private static MatrixLoop.Cause causeOfIssue(MachineInstruction instruction) {
        if (instruction.unit() == Unit.VALU) {
            return MatrixLoop.Cause.VECTOR_ARITHMETIC;
        }
        return instruction.unit().isMemory()
                ? MatrixLoop.Cause.MEMORY_INSTRUCTIONS
                : MatrixLoop.Cause.OTHER_INSTRUCTIONS;
    }

    private long freeAt(MachineModel.Pipe pipe) {
        return freeAt.getOrDefault(pipe, 0L);
    }

    /** Lets time go by, of which only what no product hides is put down to the cause. */
    private void pass(long until, MatrixLoop.Cause cause, MachineInstruction instruction) {
        long exposed = until - Math.max(now, freeAt(MachineModel.Pipe.MATRIX));
        if (exposed > 0) {
            idle.computeIfAbsent(cause, _ -> new LinkedHashMap<>())
                    .merge(placeOf(instruction), (int) exposed, Integer::sum);
        }
        now = Math.max(now, until);
    }
}
