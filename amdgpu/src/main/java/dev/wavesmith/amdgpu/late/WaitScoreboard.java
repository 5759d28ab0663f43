package dev.wavesmith.amdgpu.late;

import static dev.wavesmith.amdgpu.late.PendingOperations.NO_WAIT;

import dev.wavesmith.amdgpu.mir.Bits;
import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MemoryAccess;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.amdgpu.mir.Units;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import dev.wavesmith.isa.WaitCounter;
import dev.wavesmith.isa.WaitCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the wait counters through one block at a time, and places the waits of {@link InsertWaits}. */
final class WaitScoreboard {
    private static final int VM = 0;
    private static final int EXP = 1;
    private static final int LGKM = 2;
    private static final int VS = 3;
    private static final List<WaitCounter> COUNTERS =
            List.of(WaitCounter.VM, WaitCounter.EXP, WaitCounter.LGKM, WaitCounter.VS);

    // Kinds of operation. Vector loads write their registers in order only within one kind.
    private static final int PLAIN = 1;
    private static final int SAMPLED = 2;
    private static final int UNORDERED = 4;
    private static final int SCALAR_LOAD = 8;
    /** A scalar load of memory that a later store may change. The store could overtake it. */
    private static final int OVERTAKABLE = 16;

    private final Target target;
    private final boolean isCallee;
    private final PendingOperations[] pending = new PendingOperations[COUNTERS.size()];
    /** By counter: what the next instruction has to wait for. */
    private final int[] needed = new int[COUNTERS.size()];

    private List<MachineInstruction> out = new ArrayList<>();
    /** Whether VCCZ is known to agree with VCC. */
    private boolean isVcczFresh;

    WaitScoreboard(MachineFunction function) {
        CallingConvention convention = function.function().callingConvention();
        target = function.target();
        isCallee = !convention.isKernel() && !convention.isShader();
        for (int counter = 0; counter < pending.length; counter++) {
            pending[counter] = new PendingOperations(COUNTERS.get(counter).limit(target.gpu()));
        }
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
    List<MachineInstruction> rewrite(MachineBlock block) {
        out = new ArrayList<>(block.instructions().size() + 4);
        isVcczFresh = target.isWave32();
        if (isCallee && block.index() == 0) {
            assumeAnythingPending(VM, VS);
            requireAll(LGKM);
        }
        MachineInstruction last = null;
        for (MachineInstruction instruction : block.instructions()) {
            if (!absorb(instruction)) {
                require(instruction);
                place(instruction);
                issue(instruction);
                last = instruction;
            }
        }
        if (block.waveSuccessors().isEmpty() && (last == null || !last.is(Flag.NO_FALL_THROUGH))) {
            requireAll(LGKM); // A shader hands its results to the code that follows it.
        }
        flush(last);
        return out;
    }

    private void assumeAnythingPending(int firstCounter, int lastCounter) {
        for (int counter = firstCounter; counter <= lastCounter; counter++) {
            if (counter != VS || target.has(Feature.STORE_COUNTER)) {
                pending[counter].issue(false, UNORDERED);
            }
        }
    }

    private void requireAll(int lastCounter) {
        Arrays.fill(needed, 0, lastCounter + 1, 0);
    }

    private void require(int counter, int count) {
        needed[counter] = Math.min(needed[counter], count);
    }

    /** Takes over a wait that is already there, and returns whether the instruction was one. */
    private boolean absorb(MachineInstruction instruction) {
        if (instruction.opcode() == GpuOpcode.S_WAITCNT && instruction.operand(0) instanceof Bits bits) {
            WaitCounts counts = WaitCounts.unpack((int) bits.value() & 0xffff, target.gpu());
            requireUnlessLimit(VM, counts.vm());
            requireUnlessLimit(EXP, counts.exp());
            requireUnlessLimit(LGKM, counts.lgkm());
            return true;
        }
        if (instruction.opcode() == GpuOpcode.S_WAITCNT_VSCNT
                && instruction.operand(0).equals(Registers.NULL)
                && instruction.operand(1) instanceof Bits count) {
            requireUnlessLimit(VS, (int) count.value());
            return true;
        }
        return false;
    }

    private void requireUnlessLimit(int counter, int count) {
        require(counter, count < COUNTERS.get(counter).limit(target.gpu()) ? count : NO_WAIT);
    }

    private void require(MachineInstruction instruction) {
        if (instruction.opcode() == GpuOpcode.S_SETPC_B64) {
            requireAll(LGKM);
        } else if (instruction.opcode() == GpuOpcode.S_BARRIER && !target.has(Feature.BACK_OFF_BARRIER)) {
            requireAll(VS);
        } else if (!pending[VM].isIdle() || !pending[LGKM].isIdle() || !pending[EXP].isIdle()) {
            for (MachineInstruction half = instruction; half != null; half = half.second()) {
                requireOperands(half);
            }
            if ((pending[LGKM].kinds() & OVERTAKABLE) != 0 && mayStoreToGlobal(instruction)) {
                require(LGKM, 0);
            }
        }
    }

    private static boolean mayStoreToGlobal(MachineInstruction instruction) {
        MemoryAccess access = instruction.memory();
        return instruction.unit().isVectorMemory()
                && instruction.is(Flag.MAY_STORE)
                && (access == null || access.addressSpace() != MemoryAccess.PRIVATE);
    }

    private static int scalarKind(MachineInstruction load) {
        MemoryAccess access = load.memory();
        return access != null && access.kind() == MemoryAccess.Kind.PLAIN ? SCALAR_LOAD | OVERTAKABLE : SCALAR_LOAD;
    }

    private void requireOperands(MachineInstruction instruction) {
        int count = instruction.is(Flag.CALL) ? instruction.opcode().operands().size() : instruction.operandCount();
        for (int i = 0; i < count; i++) {
            if (!(instruction.operand(i) instanceof Registers registers) || registers.unit() == Units.NULL) {
                continue;
            }
            boolean isResult = i < instruction.resultCount();
            require(LGKM, pending[LGKM].countFor(registers));
            if (registers.isVector() && !(isResult && overwritesInOrder(instruction))) {
                require(VM, pending[VM].countFor(registers));
            }
            if (isResult) {
                require(EXP, pending[EXP].countFor(registers));
            }
        }
    }

    /** Whether this is a load whose result cannot be overtaken by that of any pending one. */
    private boolean overwritesInOrder(MachineInstruction instruction) {
        int kind = vectorKind(instruction);
        return instruction.unit().isVectorMemory() && kind != UNORDERED && pending[VM].kinds() == kind;
    }

    private static int vectorKind(MachineInstruction instruction) {
        MemoryAccess access = instruction.memory();
        if (instruction.unit() == Unit.FLAT && (access == null || access.mayReachLds())) {
            return UNORDERED;
        }
        return instruction.is(Flag.SAMPLES) ? SAMPLED : PLAIN;
    }

    private void place(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        if (!isVcczFresh && (opcode == GpuOpcode.S_CBRANCH_VCCZ || opcode == GpuOpcode.S_CBRANCH_VCCNZ)) {
            require(LGKM, scalarLoadCorruptsVccz() ? 0 : NO_WAIT);
            flush(instruction);
            Registers vcc = Registers.vcc(target);
            out.add(new MachineInstruction(GpuOpcode.S_MOV_B64, vcc, vcc).setOrigin(instruction.origin()));
            isVcczFresh = true;
        }
        flush(instruction);
        out.add(instruction);
    }

    private boolean scalarLoadCorruptsVccz() {
        return target.has(Feature.HAZARD_SMEM_CORRUPTS_VCCZ) && (pending[LGKM].kinds() & SCALAR_LOAD) != 0;
    }

    /** Emits the waits that are needed and could stall, as part of the instruction beside them. */
    private void flush(@Nullable MachineInstruction beside) {
        if ((needed[VM] & needed[EXP] & needed[LGKM] & needed[VS]) == NO_WAIT) {
            return;
        }
        for (int counter = 0; counter < pending.length; counter++) {
            if (needed[counter] != NO_WAIT && !pending[counter].exceeds(needed[counter])) {
                needed[counter] = NO_WAIT;
            }
            pending[counter].waitFor(needed[counter]);
        }
        int first = out.size();
        if ((needed[VM] & needed[EXP] & needed[LGKM]) != NO_WAIT) {
            int counts = new WaitCounts(needed[VM], needed[EXP], needed[LGKM]).pack(target.gpu());
            out.add(new MachineInstruction(GpuOpcode.S_WAITCNT, Bits.of(counts)));
        }
        if (needed[VS] != NO_WAIT) {
            out.add(new MachineInstruction(GpuOpcode.S_WAITCNT_VSCNT, Registers.NULL, Bits.of(needed[VS])));
        }
        for (int i = first; beside != null && i < out.size(); i++) {
            out.get(i).setOrigin(beside.origin());
        }
        Arrays.fill(needed, NO_WAIT);
    }

    private void issue(MachineInstruction instruction) {
        Unit unit = instruction.unit();
        if (unit.isVectorMemory()) {
            issueVectorMemory(instruction);
        } else if (unit == Unit.LDS) {
            boolean isGds = instruction.get(Field.GDS) != 0;
            count(LGKM, instruction, isGds ? UNORDERED : PLAIN);
            if (isGds) {
                countExport(instruction);
            }
        } else if (unit == Unit.SMEM || instruction.is(Flag.MESSAGE)) {
            count(LGKM, instruction, unit == Unit.SMEM ? scalarKind(instruction) : UNORDERED);
        } else if (unit == Unit.EXPORT) {
            countExport(instruction);
        } else if (instruction.is(Flag.CALL)) {
            for (int counter = VM; counter <= LGKM; counter++) {
                pending[counter].waitFor(0);
            }
            assumeAnythingPending(VS, VS);
        }
        if (!target.isWave32()) {
            followVccz(instruction);
        }
    }

    private void issueVectorMemory(MachineInstruction instruction) {
        boolean hasResult = instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers;
        int kind = vectorKind(instruction);
        if (instruction.opcode().counts(WaitCounter.VM, target, hasResult)) {
            count(VM, instruction, kind);
        } else if (instruction.opcode().counts(WaitCounter.VS, target, hasResult)) {
            count(VS, instruction, kind);
        }
        if (kind == UNORDERED) {
            count(LGKM, instruction, kind);
        }
    }

    private void count(int counter, MachineInstruction instruction, int kind) {
        boolean isOrdered = kind == PLAIN || kind == SAMPLED;
        pending[counter].issue(isOrdered, kind);
        if (instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers result) {
            pending[counter].claim(result, isOrdered);
        }
    }

    /** An export reads its registers late, so they must not be overwritten until it is done. */
    private void countExport(MachineInstruction instruction) {
        pending[EXP].issue(false, UNORDERED);
        for (int i = instruction.resultCount(); i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers source && source.isVector()) {
                pending[EXP].claim(source, false);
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
