package dev.wavesmith.amdgpu.compiler.mir;

import java.util.Arrays;

/** Counts the virtual dwords of each bank that are live, while instructions are passed from the bottom up. */
@SuppressWarnings("EnumOrdinal")
public final class RegisterPressure implements Liveness.Tracker {
    private static final int BANKS = Bank.values().length;

    private final MachineFunction function;
    private final Liveness liveness;

    /** By unit. */
    private final boolean[] isLive;

    // By bank.
    private final int[] counts = new int[BANKS];
    private final int[] peaks = new int[BANKS];

    /** The units that changed since the block's end, so that code can be passed again in another order. */
    private int[] changes = new int[Long.SIZE];

    private int changeCount;

    public RegisterPressure(MachineFunction function) {
        this.function = function;
        this.liveness = function.liveness();
        this.isLive = new boolean[function.unitCount()];
    }

    /** Passes the whole function, and returns its peaks by bank. */
    int[] peaksOfAll() {
        resetPeaks();
        for (MachineBlock block : function.blocks().reversed()) {
            startAtEndOf(block);
            pass(block.code(), 0, block.code().length);
        }
        return peaks;
    }

    /** Blocks are passed from the last to the first. */
    public void startAtEndOf(MachineBlock block) {
        if (block.index() == function.blocks().size() - 1) {
            Arrays.fill(isLive, false);
            Arrays.fill(counts, 0);
        }
        liveness.moveToEndOf(block, this);
        changeCount = 0;
    }

    @Override
    public void setLive(int unit, boolean live) {
        if (isLive[unit] != live) {
            toggle(unit);
        }
    }

    public boolean isLive(int unit) {
        return isLive[unit];
    }

    public int of(Bank bank) {
        return counts[bank.ordinal()];
    }

    /** The most that were live since {@link #resetPeaks}. */
    public int peak(Bank bank) {
        return peaks[bank.ordinal()];
    }

    /** The same by bank, to be put back after passing code on trial. */
    public int[] peaks() {
        return peaks.clone();
    }

    public void setPeaks(int[] earlier) {
        for (int bank = 0; bank < BANKS; bank++) {
            peaks[bank] = earlier[bank];
        }
    }

    public void resetPeaks() {
        setPeaks(counts);
    }

    /** The present place in the block, for {@link #rewind}. */
    public int mark() {
        return changeCount;
    }

    public void rewind(int mark) {
        while (changeCount > mark) {
            toggle(changes[--changeCount]);
        }
    }

    /** Passes the instructions from {@code start} up to {@code end}, the last first. */
    public void pass(MachineInstruction[] code, int start, int end) {
        for (int index = end - 1; index >= start; index--) {
            pass(code[index]);
        }
    }

    public void pass(MachineInstruction instruction) {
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
                counts[registers.bank().ordinal()] += isRead ? changed : -changed;
            }
        }
        for (int bank = 0; bank < BANKS; bank++) {
            peaks[bank] = Math.max(peaks[bank], counts[bank]);
        }
    }

    /** By how much passing the instruction would change a bank's count; a source that it reads twice counts twice. */
    public int change(MachineInstruction instruction, Bank bank) {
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
        counts[function.whole(unit).bank().ordinal()] += isLive[unit] ? -1 : 1;
        isLive[unit] = !isLive[unit];
    }

    private void remember(int unit) {
        if (changeCount == changes.length) {
            changes = Arrays.copyOf(changes, 2 * changeCount);
        }
        changes[changeCount++] = unit;
    }
}
