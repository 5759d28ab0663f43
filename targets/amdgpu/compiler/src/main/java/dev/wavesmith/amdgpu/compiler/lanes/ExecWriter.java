package dev.wavesmith.amdgpu.compiler.lanes;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.HashSet;
import java.util.IdentityHashMap;

/** Rewrites the blocks of one function for {@link SwitchLaneModes}, in the order of their layout. */
final class ExecWriter {
    private final MachineFunction function;
    private final MaskOpcodes masks;
    private final Registers exec;
    private final boolean kills;

    /** The lanes that are neither helpers nor discarded. */
    private final Registers live;

    /** Writes of {@link #live} outside loops that nothing has read so far. */
    private final IdentityHashMap<MachineInstruction, MachineBlock> unreadUpdates = new IdentityHashMap<>();

    /** Whether lanes were discarded by a branch, and come back when all have met again. */
    private boolean hasWaitingDead;

    // In the block at hand.
    private MachineBlock block;
    private MachineInstruction[] source = {};
    private int position;
    private InstructionList code = new InstructionList(0);
    private boolean hasHelpers;
    private LaneMode bracket = LaneMode.ANY;

    /** EXEC as it was before the open bracket. */
    private Registers outer;

    ExecWriter(MachineFunction function, boolean kills) {
        this.function = function;
        this.masks = MaskOpcodes.of(function.target());
        this.exec = Registers.exec(function.target());
        this.kills = kills;
        this.live = newMask();
        this.block = function.entry();
        this.outer = exec;
    }

    /** Drops the helpers before the instruction at {@code dropAt}, and returns whether the block leaves some. */
    boolean rewrite(MachineBlock next, boolean getsHelpers, int dropAt) {
        block = next;
        source = next.code();
        code = new InstructionList(source.length);
        hasHelpers = getsHelpers;
        position = 0;
        if (block == function.entry()) {
            begin();
        }
        for (; position < source.length; position++) {
            boolean dropsDead = hasWaitingDead
                    && !block.isNested()
                    && block.waveSuccessors().isEmpty();
            if (position >= dropAt && (hasHelpers || dropsDead)) {
                keepOnlyLive();
            }
            if (position < source.length) {
                rewrite(source[position]);
            }
        }
        block.setInstructions(code);
        return hasHelpers;
    }

    void finish() {
        for (MachineBlock holder : new HashSet<>(unreadUpdates.values())) {
            holder.instructions().removeIf(unreadUpdates::containsKey);
        }
    }

    private void begin() {
        updateLive();
        if (hasHelpers) {
            add(masks.wholeQuads(), exec, exec);
        }
    }

    /** No lane is waiting here, so the live ones are just those to go on with; this stands in for a restoring of EXEC. */
    private void keepOnlyLive() {
        switchTo(LaneMode.ANY);
        if (source[position].opcode() == masks.move() && source[position].writesExec()) {
            position++;
        }
        add(masks.move(), exec, readLive());
        hasHelpers = false;
        hasWaitingDead &= !block.waveSuccessors().isEmpty();
    }

    private void rewrite(MachineInstruction instruction) {
        switchTo(modeFor(instruction));
        switch (instruction.opcode()) {
            case KILL, DEMOTE -> discard(instruction);
            case LIVE_LANES -> add(GpuOpcode.COPY, instruction.operand(0), readLive());
            case OUTER_LANES -> add(GpuOpcode.COPY, instruction.operand(0), outer);
            default -> code.add(instruction);
        }
        for (int index = 0; bracket.isStrict() && index < instruction.resultCount(); index++) {
            if (instruction.operand(index) instanceof Registers result && result.isVector() && result.isVirtual()) {
                function.frame().markWaveWide(function.whole(result.unit()));
            }
        }
    }

    private LaneMode modeFor(MachineInstruction instruction) {
        if (instruction.writesExec()
                || instruction.is(Flag.TERMINATOR)
                || instruction.opcode() == GpuOpcode.KILL
                || instruction.opcode() == GpuOpcode.DEMOTE) {
            return LaneMode.ANY;
        }
        if (instruction.laneMode().isStrict()) {
            return instruction.laneMode();
        }
        if (hasHelpers && isSeenOutside(instruction)) {
            return LaneMode.EXACT;
        }
        return ignoresLanes(instruction) ? bracket : LaneMode.ANY;
    }

    /** A helper lane has a stack of its own, which it does need. */
    private static boolean isSeenOutside(MachineInstruction instruction) {
        AccessedMemory memory = instruction.memory();
        boolean isOfStack = memory != null && memory.addressSpace() == AmdgpuSpace.PRIVATE;
        boolean stores = instruction.is(Flag.MAY_STORE) && instruction.unit().isMemory() && !isOfStack;
        return stores || instruction.laneMode() == LaneMode.EXACT;
    }

    private boolean ignoresLanes(MachineInstruction instruction) {
        boolean isScalar = instruction.unit() == Unit.SALU
                || instruction.unit() == Unit.SMEM
                || (instruction.isCopy() && !instruction.registers(0).isVector());
        return isScalar && !instruction.is(Flag.READS_EXEC) && !instruction.reads(exec);
    }

    private void switchTo(LaneMode mode) {
        if (mode == bracket) {
            return;
        }
        if (bracket != LaneMode.ANY) {
            add(masks.move(), exec, outer);
        }
        bracket = mode;
        if (mode == LaneMode.ANY) {
            return;
        }
        Registers scc = isSccLive() ? function.newRegisters(Bank.SGPR, 1) : null;
        if (scc != null) {
            add(GpuOpcode.S_CSELECT_B32, scc, Bits.ALL_ONES, Bits.ZERO);
        }
        outer = newMask();
        switch (mode) {
            case EXACT -> add(masks.andSaveExec(), outer, readLive());
            case WAVE -> add(masks.orSaveExec(), outer, Bits.ALL_ONES);
            default -> {
                add(masks.move(), outer, exec);
                add(masks.wholeQuads(), exec, exec);
            }
        }
        if (scc != null) {
            add(GpuOpcode.S_CMP_LG_U32, scc, Bits.ZERO);
        }
    }

    private boolean isSccLive() {
        int next = position;
        while (next < source.length
                && !source[next].is(Flag.READS_SCC)
                && !source[next].is(Flag.WRITES_SCC)
                && !source[next].isBarrier()) {
            next++;
        }
        return next < source.length && source[next].is(Flag.READS_SCC);
    }

    /** The operand has the lanes that stay or, with {@link Field#NEG}, those that go. */
    private void discard(MachineInstruction discard) {
        Operand lanes = discard.operand(0);
        boolean namesLeavers = discard.get(Field.NEG) != 0;
        GpuOpcode keep = namesLeavers ? masks.andNot() : masks.and();
        if (block.isNested()) {
            // A branch follows that takes them out of EXEC.
            Registers leavers = newMask();
            add(namesLeavers ? masks.and() : masks.andNot(), leavers, exec, lanes);
            add(masks.andNot(), live, readLive(), leavers);
            endIfDead();
            hasWaitingDead = true;
        } else if (!hasHelpers) {
            add(keep, exec, exec, lanes);
            endIfDead();
            updateLive();
        } else {
            add(keep, live, readLive(), lanes);
            endIfDead();
            if (discard.opcode() == GpuOpcode.KILL) {
                add(keep, exec, exec, lanes);
            } else {
                dropDeadQuads();
            }
        }
    }

    private void dropDeadQuads() {
        Registers quads = kills ? newMask() : exec;
        add(masks.wholeQuads(), quads, live);
        if (kills) {
            add(masks.and(), exec, exec, quads);
        }
    }

    /** A geometry shader still owes its last message. */
    private void endIfDead() {
        if (function.function().callingConvention() != CallingConvention.AMDGPU_GS) {
            add(GpuOpcode.END_IF_DEAD);
        }
    }

    private void updateLive() {
        MachineInstruction update = add(masks.move(), live, exec);
        if (block.loopDepth() == 0) {
            unreadUpdates.put(update, block);
        }
    }

    private Registers readLive() {
        unreadUpdates.clear();
        return live;
    }

    private Registers newMask() {
        return function.newRegisters(Bank.SGPR, function.target().laneMaskDwords());
    }

    private MachineInstruction add(GpuOpcode opcode, Operand... operands) {
        MachineInstruction instruction = new MachineInstruction(opcode, operands);
        code.add(instruction.setOrigin(source[position].origin()));
        return instruction;
    }
}
