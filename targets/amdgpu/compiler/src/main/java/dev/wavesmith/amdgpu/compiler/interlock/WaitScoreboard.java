package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.PendingOperations.NO_WAIT;

import dev.wavesmith.amdgpu.compiler.interlock.WaitCounters.Kind;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the wait counters through one block at a time, and places the waits of {@link InsertWaits}. */
final class WaitScoreboard {
    // The traits of an operation. Above them is a bit for each VectorAccess.
    private static final int UNORDERED = 1;
    private static final int SCALAR_LOAD = 2;
    /** A scalar load of memory that a later store may change. The store could overtake it. */
    private static final int OVERTAKABLE = 4;
    /** An export or a GDS access, which reads EXEC only when its turn comes. */
    private static final int READS_EXEC_LATE = 8;
    /** A read of an attribute, which counts as an export although it writes a register. */
    private static final int ATTRIBUTE = 16;

    private static final int GLOBAL_DATA_SHARE = 32;
    private static final int FIRST_WAY = 64;

    private static final int MESSAGE_ID_MASK = 0xf;
    private static final int GEOMETRY_DONE = 3;

    private final Target target;
    private final boolean isCallee;
    private final WaitCounters counters;
    private final PendingOperations[] pending;
    /** What the next instruction has to wait for. */
    private final int[] needed;
    /** By counter: whether the program asked for that wait, so that it stays although nothing seems to be pending. */
    private final boolean[] isAskedFor;

    private final LoadsIntoLds loadsIntoLds;
    private final LdsArrivals arrivals;
    private final LoopInputs loopInputs;

    private final int loads;
    private final int exports;
    private final int scalars;
    /** The counter that is for stores alone, or -1. */
    private final int stores;

    private InstructionList out = new InstructionList(0);
    /** Whether VCCZ is known to agree with VCC. */
    private boolean isVcczFresh;

    private boolean hasOrderedAccess;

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
            pending[counter] = new PendingOperations(counters.limit(counter), function.scratch());
        }
        needed = new int[pending.length];
        Arrays.fill(needed, NO_WAIT);
        isAskedFor = new boolean[pending.length];
        arrivals = new LdsArrivals(target);
        loopInputs = new LoopInputs(function);
        loadsIntoLds = new LoadsIntoLds(pending[loads]);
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
        arrivals.reset();
        if (isCallee && block.index() == 0) {
            for (Kind kind : Kind.values()) {
                pending[counters.of(kind)].issue(false, UNORDERED);
            }
            requireAllButStores();
        }
        MachineInstruction last = null;
        MachineInstruction[] code = block.code();
        for (int index = 0; index < code.length; index++) {
            MachineInstruction instruction = code[index];
            if (instruction.unit() == Unit.PSEUDO) {
                require(loads, loadsIntoLds.follow(instruction));
            } else if (instruction.unit() == Unit.CONTROL && isProgramsOwnWait(instruction)) {
                keep(instruction, last);
            } else if (instruction.unit() != Unit.CONTROL || !counters.read(instruction, needed)) {
                // No wait may stand inside a clause, which only inline assembly can have by now.
                for (int end = Math.min(code.length, index + 1 + clauseLength(instruction)), i = index; i < end; i++) {
                    require(code[i]);
                }
                if (instruction.is(Flag.TERMINATOR)) {
                    requireBeforeLoop(block);
                }
                place(instruction);
                arrivals.issue(instruction);
                issue(instruction);
                last = instruction;
            }
        }
        if (block.waveSuccessors().isEmpty() && (last == null || !last.is(Flag.NO_FALL_THROUGH))) {
            requireAllButStores(); // A shader hands its results to the code that follows it.
        }
        requireBeforeLoop(block);
        flush(last);
        return out;
    }

    private void requireBeforeLoop(MachineBlock block) {
        for (int counter = 0; counter < pending.length; counter++) {
            if (!pending[counter].isIdle()) {
                require(counter, pending[counter].countFor(loopInputs.after(block)));
            }
        }
    }

    /** Whether an intrinsic or inline assembly asked for this wait, perhaps for a reason that the code does not show. */
    private boolean isProgramsOwnWait(MachineInstruction instruction) {
        Instruction origin = instruction.origin();
        return origin != null && origin.is(Opcode.CALL) && counters.read(instruction, needed.clone());
    }

    private static int clauseLength(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.S_CLAUSE ? FormClauses.lengthOf(instruction) : 0;
    }

    /** An intrinsic's wait is merged with those beside it. Inline assembly stays as it was written. */
    private void keep(MachineInstruction wait, @Nullable MachineInstruction last) {
        int[] asked = new int[needed.length];
        Arrays.fill(asked, NO_WAIT);
        counters.read(wait, asked);
        boolean merges = wait.opcode() == GpuOpcode.S_WAITCNT
                && !target.has(Feature.SPLIT_WAIT_COUNTERS)
                && Objects.requireNonNull(wait.origin()).intrinsic() != Intrinsic.NONE
                && Arrays.stream(asked).anyMatch(count -> count != NO_WAIT);
        if (!merges) {
            flush(last);
            out.add(wait);
        }
        for (int counter = 0; counter < asked.length; counter++) {
            if (asked[counter] != NO_WAIT && merges) {
                require(counter, asked[counter]);
                isAskedFor[counter] = true;
            } else if (asked[counter] != NO_WAIT) {
                pending[counter].waitFor(asked[counter]);
            }
        }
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
        if (!pending[loads].isIdle()) {
            require(loads, awaitsAllLoads(instruction) ? 0 : loadsIntoLds.countFor(instruction));
        }
        if ((pending[exports].traits() & READS_EXEC_LATE) != 0
                && (instruction.writesExec() || instruction.is(Flag.CALL))) {
            require(exports, 0);
        }
        if ((pending[counters.of(Kind.LDS)].traits() & GLOBAL_DATA_SHARE) != 0
                && instruction.is(Flag.ORDERED_ACROSS_WAVES)) {
            require(counters.of(Kind.LDS), 0);
        }
        if (instruction.is(Flag.READS_SCC) || instruction.is(Flag.WRITES_SCC)) {
            require(scalars, pending[scalars].countFor(Units.SCC, Units.SCC + 1));
        }
    }

    /** A cache must not be invalidated under a load, and the end of a geometry shader hands on what it has stored. */
    private boolean awaitsAllLoads(MachineInstruction instruction) {
        if (instruction.is(Flag.AWAITS_LOADS)) {
            return pending[loads].traits() >= FIRST_WAY;
        }
        return (instruction.opcode() == GpuOpcode.S_SENDMSG || instruction.opcode() == GpuOpcode.S_SENDMSGHALT)
                && !target.has(Feature.DEALLOCATE_VGPRS)
                && instruction.operand(0) instanceof Bits message
                && (message.value() & MESSAGE_ID_MASK) == GEOMETRY_DONE;
    }

    private static boolean mayStoreToGlobal(MachineInstruction instruction) {
        AccessedMemory access = instruction.memory();
        return instruction.unit().isVectorMemory()
                && instruction.is(Flag.MAY_STORE)
                && (access == null || access.addressSpace() != AmdgpuSpace.PRIVATE);
    }

    /** An export only reads its registers, so it stands in the way of results alone. */
    private void requireOperands(MachineInstruction instruction, int counter) {
        int first = counter == loads && overwritesInOrder(instruction) ? instruction.resultCount() : 0;
        boolean onlyRead = counter == exports && (pending[exports].traits() & ATTRIBUTE) == 0;
        int end = instruction.is(Flag.CALL) ? instruction.opcode().operands().size() : instruction.operandCount();
        for (int i = first; i < (onlyRead ? instruction.resultCount() : end); i++) {
            if (instruction.operand(i) instanceof Registers registers && registers.unit() != Units.NULL) {
                require(counter, pending[counter].countFor(registers));
            }
        }
    }

    /** Whether this is a load whose result cannot be overtaken by that of any pending one. */
    private boolean overwritesInOrder(MachineInstruction instruction) {
        if (!instruction.unit().isVectorMemory() || target.has(Feature.LOADS_WRITE_OUT_OF_ORDER)) {
            return false;
        }
        VectorAccess way = VectorAccess.of(instruction, target);
        return way.keepsOrder() && traitsOf(way) == pending[loads].traits();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int traitsOf(VectorAccess way) {
        return FIRST_WAY << way.ordinal() | (way == VectorAccess.FLAT ? UNORDERED : 0);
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
        if (needed[exports] != NO_WAIT && AttributeHazards.waitsForExports(instruction, target)) {
            instruction.set(Field.WAIT_EXP, Math.min(instruction.get(Field.WAIT_EXP), needed[exports]));
            needed[exports] = isAskedFor[exports] ? needed[exports] : NO_WAIT;
        }
        flush(instruction);
        if (opcode == GpuOpcode.S_ENDPGM && followsOrderedAccess()) {
            out.add(new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO).setOrigin(instruction.origin()));
        }
        out.add(instruction);
    }

    /** The hardware skips a wait that stands right before the end of the program, which may be in the next block. */
    private boolean followsOrderedAccess() {
        return hasOrderedAccess && (out.isEmpty() || out.getLast().opcode() == GpuOpcode.S_WAITCNT);
    }

    private boolean scalarLoadCorruptsVccz() {
        return target.has(Feature.HAZARD_SMEM_CORRUPTS_VCCZ) && (pending[scalars].traits() & SCALAR_LOAD) != 0;
    }

    /** Emits the waits that are needed and could stall, as part of the instruction beside them. */
    private void flush(@Nullable MachineInstruction beside) {
        int lds = counters.of(Kind.LDS);
        if (needed[lds] != NO_WAIT
                && !isAskedFor[lds]
                && pending[lds].isAllOrdered()
                && pending[lds].exceeds(needed[lds])) {
            needed[lds] = arrivals.lower(needed[lds]);
        }
        boolean stalls = false;
        for (int counter = 0; counter < pending.length; counter++) {
            if (isAskedFor[counter] || (needed[counter] != NO_WAIT && pending[counter].exceeds(needed[counter]))) {
                pending[counter].waitFor(needed[counter]);
                isAskedFor[counter] = false;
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
        } else if (unit == Unit.LDS && (instruction.get(Field.GDS) != 0 || instruction.is(Flag.ORDERED_ACROSS_WAVES))) {
            issueGlobalDataShare(instruction);
        } else if (unit == Unit.LDS_DIRECT) {
            count(Kind.EXPORT, instruction, ATTRIBUTE);
        } else if (unit == Unit.VALU) {
            if (!pending[exports].isIdle()
                    && AttributeHazards.waitsForExports(instruction, target)
                    && instruction.get(Field.WAIT_EXP) < counters.limit(exports)) {
                pending[exports].waitFor(instruction.get(Field.WAIT_EXP));
            }
        } else if (unit == Unit.LDS) {
            count(Kind.LDS, instruction, 0);
        } else if (unit == Unit.SMEM) {
            boolean mayChange =
                    instruction.memory() instanceof AccessedMemory access && access.kind() == AccessedMemory.Kind.PLAIN;
            count(Kind.SCALAR, instruction, UNORDERED | SCALAR_LOAD | (mayChange ? OVERTAKABLE : 0));
        } else if (instruction.is(Flag.MESSAGE) || instruction.opcode() == GpuOpcode.S_GET_BARRIER_STATE) {
            count(Kind.SCALAR, instruction, UNORDERED);
        } else if (instruction.opcode() == GpuOpcode.S_BARRIER_SIGNAL_ISFIRST) {
            count(Kind.SCALAR, instruction, UNORDERED);
            pending[scalars].claim(new Registers(Bank.SGPR, Units.SCC, 1), false);
        } else if (unit == Unit.EXPORT) {
            countExport(instruction);
        } else if (instruction.is(Flag.CALL)) {
            returnFromCall();
        }
        if (unit.isMemory() && target.has(Feature.PRECISE_MEMORY_MODE)) {
            Arrays.fill(needed, 0);
        }
        if (!target.isWave32()) {
            followVccz(instruction);
        }
    }

    private void issueGlobalDataShare(MachineInstruction instruction) {
        count(Kind.LDS, instruction, UNORDERED | GLOBAL_DATA_SHARE);
        countExport(instruction);
        if (instruction.is(Flag.ORDERED_ACROSS_WAVES)) {
            require(counters.of(Kind.LDS), 0);
            hasOrderedAccess = true;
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
        VectorAccess way = VectorAccess.of(instruction, target);
        boolean writesLds = LoadsIntoLds.isOne(instruction);
        count(
                instruction.is(Flag.MAY_STORE) && !hasResult && !writesLds ? Kind.STORE : way.counter,
                instruction,
                traitsOf(way));
        if (writesLds) {
            loadsIntoLds.issue(instruction);
        } else if (way == VectorAccess.FLAT) {
            count(Kind.LDS, instruction, UNORDERED);
        }
        if (target.has(Feature.STORES_COUNT_AS_EXPORTS) && instruction.operand(Slot.DATA) instanceof Registers data) {
            pending[exports].issue(true, 0);
            pending[exports].claim(data, true);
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
        pending[exports].issue(false, UNORDERED | READS_EXEC_LATE);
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
