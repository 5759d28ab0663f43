package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Liveness;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.Arrays;

/** Counts the virtual dwords of each bank that are live, while instructions are passed from the bottom up. */
final class Pressure implements Liveness.Tracker {
    private final MachineFunction function;
    private final Liveness liveness;

    /** By unit. */
    private final boolean[] isLive;

    private int vgprs;
    private int sgprs;
    private int peakVgprs;

    /** The units that changed since {@link #mark}, so that a region can be passed again in another order. */
    private int[] changes = new int[Long.SIZE];

    private int changeCount;

    Pressure(MachineFunction function) {
        this.function = function;
        this.liveness = function.liveness();
        this.isLive = new boolean[function.unitCount()];
    }

    /** Blocks are passed from the last to the first. */
    void startAtEndOf(MachineBlock block) {
        if (block.index() == function.blocks().size() - 1) {
            Arrays.fill(isLive, false);
            vgprs = 0;
            sgprs = 0;
        }
        liveness.moveToEndOf(block, this);
        mark();
    }

    @Override
    public void setLive(int unit, boolean live) {
        if (isLive[unit] != live) {
            toggle(unit);
        }
    }

    void mark() {
        changeCount = 0;
        peakVgprs = vgprs;
    }

    void rewind() {
        for (int change = changeCount - 1; change >= 0; change--) {
            toggle(changes[change]);
        }
        mark();
    }

    int of(Bank bank) {
        return bank == Bank.VGPR ? vgprs : sgprs;
    }

    /** The most VGPRs that were live since the mark. */
    int peakVgprs() {
        return peakVgprs;
    }

    void pass(MachineInstruction instruction) {
        for (int index = 0, count = instruction.operandCount(); index < count; index++) {
            if (instruction.operand(index) instanceof Registers registers && registers.isVirtual()) {
                boolean isRead = index >= instruction.resultCount();
                int changed = 0;
                for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                    if (isLive[unit] != isRead) {
                        isLive[unit] = isRead;
                        remember(unit);
                        changed++;
                    }
                }
                count(registers.bank(), isRead ? changed : -changed);
            }
        }
        peakVgprs = Math.max(peakVgprs, vgprs);
    }

    /** By how much passing the instruction would change a bank's count; a source that it reads twice counts twice. */
    int change(MachineInstruction instruction, Bank bank) {
        int change = 0;
        for (int index = 0, count = instruction.operandCount(); index < count; index++) {
            if (instruction.operand(index) instanceof Registers registers
                    && registers.bank() == bank
                    && registers.isVirtual()) {
                int live = 0;
                for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                    live += isLive[unit] ? 1 : 0;
                }
                if (index < instruction.resultCount()) {
                    change -= live;
                } else {
                    change +=
                            live > 0 && instruction.writes(registers) ? registers.dwords() : registers.dwords() - live;
                }
            }
        }
        return change;
    }

    private void toggle(int unit) {
        count(function.whole(unit).bank(), isLive[unit] ? -1 : 1);
        isLive[unit] = !isLive[unit];
    }

    private void count(Bank bank, int change) {
        if (bank == Bank.VGPR) {
            vgprs += change;
        } else if (bank == Bank.SGPR) {
            sgprs += change;
        }
    }

    private void remember(int unit) {
        if (changeCount == changes.length) {
            changes = Arrays.copyOf(changes, 2 * changeCount);
        }
        changes[changeCount++] = unit;
    }
}
