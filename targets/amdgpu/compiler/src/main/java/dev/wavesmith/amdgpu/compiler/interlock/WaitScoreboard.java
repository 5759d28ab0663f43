package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.PendingOperations.NO_WAIT;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.amdgpu.compiler.interlock.WaitCounters.Kind;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryAccess;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Follows the wait counters through one block at a time, and places the waits of {@link InsertWaits}. */
final class WaitScoreboard {
    // Traits of an operation. Vector loads write their registers in order only among those with the same traits.
    private static final int PLAIN = 1;
    private static final int SAMPLED = 2;
    private static final int UNORDERED = 4;
    private static final int SCALAR_LOAD = 8;
    /** A scalar load of memory that a later store may change. The store could overtake it. */
    private static final int OVERTAKABLE = 16;
    /** A vector load that writes LDS, which no register shows. */
    private static final int INTO_LDS = 32;

    private final Target target;
    private final boolean isCallee;
    private final WaitCounters counters;
    private final PendingOperations[] pending;
    /** What the next instruction has to wait for. */
    private final int[] needed;

    private final int loads;
    private final int exports;
    private final int scalars;
    /** The counter that is for stores alone, or -1. */
    private final int stores;

    private InstructionList out = new InstructionList(0);
    /** Whether VCCZ is known to agree with VCC. */
    private boolean isVcczFresh;

    WaitScoreboard(MachineFunction function) {
        CallingConvention convention = function.function().callingConvention();
        target = function.target();
        isCallee = !convention.isKernel() && !convention.isShader();
        counters = new WaitCounters(target);
        loads = counters.of(Kind.LOAD);
        exports = counters.of(Kind.EXPORT);
        scalars = counters.of(Kind.SCALAR);
        stores = target.has(Feature.STORE_COUNTER) ? counters.of(Kind.STORE) : -1;
        pending = new PendingOperations[counters.size()];
        for (int counter = 0; counter < pending.length; counter++) {
            pending[counter] = new PendingOperations(counters.limit(counter));
        }
        needed = new int[pending.length];
        Arrays.fill(needed, NO_WAIT);
    }

    int[][] summarize() {
        int[][] summaries = new int[pending.length][];
        for (int counter = 0; counter < pending.length; counter++) {
            summaries[counter] = pending[counter].summarize();
        }
        return summaries;
    }

    void restore(int[][] summaries) {
        for (int counter = 0; counter < pending.length; counter++) {
            pending[counter].restore(summaries[counter]);
        }
    }

    /** Returns the block's instructions with their waits, and leaves the block itself as it is. */
    InstructionList rewrite(MachineBlock block) {
        out = new InstructionList(block.instructions().size() + 4);
        isVcczFresh = target.isWave32();
        if (isCallee && block.index() == 0) {
            for (Kind kind : Kind.values()) {
                pending[counters.of(kind)].issue(false, UNORDERED);
            }
            requireAllButStores();
        }
        MachineInstruction last = null;
        for (MachineInstruction instruction : block.code()) {
            if (instruction.unit() == Unit.CONTROL && isProgramsOwnWait(instruction)) {
                keep(instruction, last);
            } else if (instruction.unit() != Unit.CONTROL || !counters.read(instruction, needed)) {
                require(instruction);
                place(instruction);
                issue(instruction);
                last = instruction;
            } else if ((pending[loads].traits() & INTO_LDS) != 0 && needed[counters.of(Kind.LDS)] == 0) {
                require(loads, 0); // The memory model's wait for LDS is for these writes too.
            }
        }
        if (block.waveSuccessors().isEmpty() && (last == null || !last.is(Flag.NO_FALL_THROUGH))) {
            requireAllButStores(); // A shader hands its results to the code that follows it.
        }
        flush(last);
        return out;
    }

    /** Whether an intrinsic or inline assembly asked for this wait, perhaps for a reason that the code does not show. */
    private boolean isProgramsOwnWait(MachineInstruction instruction) {
        Instruction origin = instruction.origin();
        return origin != null && origin.is(Opcode.CALL) && counters.read(instruction, needed.clone());
    }

    private void keep(MachineInstruction wait, @Nullable MachineInstruction last) {
        flush(last);
        int size = out.size();
        counters.read(wait, needed);
        flush(last);
        out.subList(size, out.size()).clear();
        out.add(wait);
    }

    private void requireAllButStores() {
        for (int counter = 0; counter < needed.length; counter++) {
            require(counter, counter == stores ? NO_WAIT : 0);
        }
    }

    private void require(int counter, int count) {
        needed[counter] = Math.min(needed[counter], count);
    }

    private void require(MachineInstruction instruction) {
        if (instruction.opcode() == GpuOpcode.S_SETPC_B64) {
            requireAllButStores();
        } else if (instruction.opcode() == GpuOpcode.S_BARRIER && !target.has(Feature.BACK_OFF_BARRIER)) {
            Arrays.fill(needed, 0);
        }
        for (int counter = 0; counter < pending.length; counter++) {
            if (counter != stores && !pending[counter].isIdle()) {
                for (MachineInstruction half = instruction; half != null; half = half.second()) {
                    requireOperands(half, counter);
                }
            }
        }
        if ((pending[scalars].traits() & OVERTAKABLE) != 0 && mayStoreToGlobal(instruction)) {
            require(scalars, 0);
        }
        if ((pending[loads].traits() & INTO_LDS) != 0 && mayObserveLds(instruction)) {
            require(loads, 0);
        }
    }

    private static boolean mayStoreToGlobal(MachineInstruction instruction) {
        MemoryAccess access = instruction.memory();
        return instruction.unit().isVectorMemory()
                && instruction.is(Flag.MAY_STORE)
                && (access == null || access.addressSpace() != AddressSpace.PRIVATE);
    }

    /** After a barrier, other waves may look. */
    private static boolean mayObserveLds(MachineInstruction instruction) {
        return instruction.unit() == Unit.LDS
                || instruction.unit() == Unit.FLAT
                || instruction.opcode() == GpuOpcode.S_BARRIER;
    }

    /** An export only reads its registers, so it stands in the way of results alone. */
    private void requireOperands(MachineInstruction instruction, int counter) {
        int first = counter == loads && overwritesInOrder(instruction) ? instruction.resultCount() : 0;
        int end = instruction.is(Flag.CALL) ? instruction.opcode().operands().size() : instruction.operandCount();
        for (int i = first; i < (counter == exports ? instruction.resultCount() : end); i++) {
            if (instruction.operand(i) instanceof Registers registers && registers.unit() != Units.NULL) {
                require(counter, pending[counter].countFor(registers));
            }
        }
    }

    /** Whether this is a load whose result cannot be overtaken by that of any pending one. */
    private boolean overwritesInOrder(MachineInstruction instruction) {
        return instruction.unit().isVectorMemory()
                && !target.has(Feature.LOADS_WRITE_OUT_OF_ORDER)
                && vectorTraits(instruction) != UNORDERED
                && vectorTraits(instruction) == pending[loads].traits();
    }

    private static int vectorTraits(MachineInstruction instruction) {
        MemoryAccess access = instruction.memory();
        if (instruction.unit() == Unit.FLAT && (access == null || access.mayReachLds())) {
            return UNORDERED;
        } else if (instruction.get(Field.LDS) != 0 || instruction.is(Flag.READS_M0)) {
            return PLAIN | INTO_LDS;
        }
        return instruction.is(Flag.SAMPLES) || instruction.is(Flag.GATHERS) ? SAMPLED : PLAIN;
    }

    private void place(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        if (!isVcczFresh && (opcode == GpuOpcode.S_CBRANCH_VCCZ || opcode == GpuOpcode.S_CBRANCH_VCCNZ)) {
            require(scalars, scalarLoadCorruptsVccz() ? 0 : NO_WAIT);
            flush(instruction);
            Registers vcc = Registers.vcc(target);
            out.add(new MachineInstruction(GpuOpcode.S_MOV_B64, vcc, vcc).setOrigin(instruction.origin()));
            isVcczFresh = true;
        }
        flush(instruction);
        out.add(instruction);
    }

    private boolean scalarLoadCorruptsVccz() {
        return target.has(Feature.HAZARD_SMEM_CORRUPTS_VCCZ) && (pending[scalars].traits() & SCALAR_LOAD) != 0;
    }

    /** Emits the waits that are needed and could stall, as part of the instruction beside them. */
    private void flush(@Nullable MachineInstruction beside) {
        boolean stalls = false;
        for (int counter = 0; counter < pending.length; counter++) {
            if (needed[counter] != NO_WAIT && pending[counter].exceeds(needed[counter])) {
                pending[counter].waitFor(needed[counter]);
                stalls = true;
            } else {
                needed[counter] = NO_WAIT;
            }
        }
        int first = out.size();
        if (stalls) {
            counters.write(needed, out);
        }
        for (int i = first; beside != null && i < out.size(); i++) {
            out.get(i).setOrigin(beside.origin());
        }
    }

    private void issue(MachineInstruction instruction) {
        Unit unit = instruction.unit();
        if (unit.isVectorMemory()) {
            issueVectorMemory(instruction);
        } else if (unit == Unit.LDS && instruction.get(Field.GDS) != 0) {
            count(Kind.LDS, instruction, UNORDERED);
            countExport(instruction);
        } else if (unit == Unit.LDS) {
            count(Kind.LDS, instruction, PLAIN);
        } else if (unit == Unit.SMEM) {
            boolean mayChange =
                    instruction.memory() instanceof MemoryAccess access && access.kind() == MemoryAccess.Kind.PLAIN;
            count(Kind.SCALAR, instruction, UNORDERED | SCALAR_LOAD | (mayChange ? OVERTAKABLE : 0));
        } else if (instruction.is(Flag.MESSAGE)) {
            count(Kind.SCALAR, instruction, UNORDERED);
        } else if (unit == Unit.EXPORT) {
            countExport(instruction);
        } else if (instruction.is(Flag.CALL)) {
            returnFromCall();
        }
        if (!target.isWave32()) {
            followVccz(instruction);
        }
    }

    private void returnFromCall() {
        for (PendingOperations counter : pending) {
            counter.waitFor(0);
        }
        if (stores >= 0) {
            pending[stores].issue(false, UNORDERED);
        }
    }

    private void issueVectorMemory(MachineInstruction instruction) {
        if (!instruction.opcode().accessesMemory()) {
            issueCacheControl(instruction);
            return;
        }
        boolean hasResult = instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers;
        int traits = vectorTraits(instruction);
        if (instruction.is(Flag.MAY_STORE) && !hasResult && (traits & INTO_LDS) == 0) {
            count(Kind.STORE, instruction, traits);
        } else {
            count(traits == SAMPLED ? Kind.SAMPLE : Kind.LOAD, instruction, traits);
        }
        if (traits == UNORDERED) {
            count(Kind.LDS, instruction, traits);
        }
    }

    /** The memory model may wait for a write-back or an invalidation; those of the GL0 and GL1 caches are not counted. */
    private void issueCacheControl(MachineInstruction instruction) {
        if (!target.has(Feature.GL1_CACHE)) {
            count(instruction.opcode() == GpuOpcode.GLOBAL_INV ? Kind.LOAD : Kind.STORE, instruction, UNORDERED);
        }
    }

    private void count(Kind kind, MachineInstruction instruction, int traits) {
        boolean isOrdered = (traits & UNORDERED) == 0;
        PendingOperations counter = pending[counters.of(kind)];
        counter.issue(isOrdered, traits);
        if (instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers result) {
            counter.claim(result, isOrdered);
        }
    }

    /** An export reads its registers late, so they must not be overwritten until it is done. */
    private void countExport(MachineInstruction instruction) {
        pending[exports].issue(false, UNORDERED);
        for (int i = instruction.resultCount(); i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers source && source.isVector()) {
                pending[exports].claim(source, false);
            }
        }
    }

    /** Only a write of all of VCC by an ALU updates VCCZ, and on some GPUs not even that while a scalar load is out. */
    private void followVccz(MachineInstruction instruction) {
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.operand(i) instanceof Registers result && (result.unit() & ~1) == Units.VCC) {
                isVcczFresh = result.dwords() == 2 && instruction.unit() != Unit.SMEM;
            }
        }
        isVcczFresh &= !scalarLoadCorruptsVccz() && !instruction.is(Flag.CALL);
    }
}
