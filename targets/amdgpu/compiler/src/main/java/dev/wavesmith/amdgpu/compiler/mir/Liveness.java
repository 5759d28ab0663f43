package dev.wavesmith.amdgpu.compiler.mir;

import java.util.Arrays;
import java.util.List;

/**
 * The virtual units that are live at the end of each block: SGPRs along the wave's graph, VGPRs along a lane's.
 *
 * <p>Walks back from each use to the writes that reach it, over whole {@link Regions} at a time. The answer is kept as the
 * changes from each block to the one before it in the layout, so its size does not grow with how long values live.
 */
public final class Liveness {
    /** Follows which units are live, from the end of a function to its start. */
    public interface Tracker {
        void setLive(int unit, boolean isLive);
    }

    // The kinds of event, which lie in the bits below the unit.
    private static final int LEAVE_RUN = 0;
    private static final int TOUCHED = 1;
    private static final int ENTER_RUN = 2;
    private static final int KIND_BITS = 2;
    private static final int KIND_MASK = (1 << KIND_BITS) - 1;

    private final int blockCount;

    /** By block: the units that may be live at its end and not at the start of the next, or the other way round. */
    private final IntLists events;

    // By unit: one more than the index of the last block that writes it, and of the last that reads it before any
    // write.
    private final int[] lastWrites;
    private final int[] lastReads;

    /** By unit: the earlier such blocks, the last first, in the same form and negated for a write. Most have none. */
    private final IntLists earlierAccesses;

    /** By unit, during a walk: in how many runs of blocks at whose ends it is live the present block lies. */
    private final int[] runs;

    // For the unit at hand: the blocks that it is live into, and by block the last unit that was written or queued
    // there.
    private final int[] pending;
    private final int[] stopsAt;
    private int pendingCount;

    /** The blocks that write the unit at hand, the last first. */
    private final int[] writes;

    private int writeCount;

    Liveness(MachineFunction function) {
        List<MachineBlock> blocks = function.blocks();
        blockCount = blocks.size();
        int units = blockCount > 1 ? function.unitCount() : 0;
        events = new IntLists(blockCount, Math.max(units - Units.FIRST_VIRTUAL, 0));
        lastWrites = new int[units];
        lastReads = new int[units];
        earlierAccesses = new IntLists(units, blockCount);
        runs = new int[units];
        pending = new int[blockCount];
        stopsAt = new int[blockCount];
        writes = new int[blockCount];
        if (blockCount == 1) {
            return;
        }
        for (MachineBlock block : blocks) {
            survey(block);
        }
        Regions wave = new Regions(blocks, Bank.SGPR);
        Regions lane = new Regions(blocks, Bank.VGPR);
        for (int unit = Units.FIRST_VIRTUAL; unit < units; unit++) {
            if (lastReads[unit] != 0) {
                propagate(
                        unit,
                        function.bank(unit) == Bank.SGPR || function.frame().isWaveWide(unit) ? wave : lane);
            }
        }
    }

    /**
     * Takes a tracker from the start of the next block to the end of this one. A walk visits every block, from the last,
     * at whose end the tracker starts with nothing live.
     */
    public void moveToEndOf(MachineBlock block, Tracker tracker) {
        if (block.index() == blockCount - 1) {
            Arrays.fill(runs, 0);
        }
        for (int link = events.first(block.index()); link != IntLists.END; link = events.next(link)) {
            int event = events.element(link);
            runs[event >> KIND_BITS] += (event & KIND_MASK) - TOUCHED;
        }
        for (int link = events.first(block.index()); link != IntLists.END; link = events.next(link)) {
            int unit = events.element(link) >> KIND_BITS;
            tracker.setLive(unit, runs[unit] > 0);
        }
    }

    /** Follows a merging of registers whose lives allow it: each is then live wherever one of its parts was. */
    void merge(int[] units) {
        boolean[] crossesBlocks = new boolean[lastReads.length];
        for (int block = 0; block < blockCount; block++) {
            for (int link = events.first(block); link != IntLists.END; link = events.next(link)) {
                int event = events.element(link);
                int merged = units[event >> KIND_BITS];
                events.setElement(link, merged << KIND_BITS | (event & KIND_MASK));
                crossesBlocks[merged] = true;
            }
        }
        // A part that never left its block had no events, but its write now hides the others from a tracker.
        for (int unit = Units.FIRST_VIRTUAL; unit < lastReads.length; unit++) {
            if (crossesBlocks[units[unit]] && lastReads[unit] == 0 && lastWrites[unit] != 0) {
                addEvent(lastWrites[unit] - 2, units[unit], TOUCHED);
                for (int link = earlierAccesses.first(unit); link != IntLists.END; link = earlierAccesses.next(link)) {
                    addEvent(-earlierAccesses.element(link) - 2, units[unit], TOUCHED);
                }
            }
        }
    }

    private void survey(MachineBlock block) {
        int here = block.index() + 1;
        for (MachineInstruction instruction : block.code()) {
            for (int index = instruction.operandCount() - 1; index >= 0; index--) {
                if (instruction.operand(index) instanceof Registers registers && registers.isVirtual()) {
                    boolean isWrite = index < instruction.resultCount();
                    int[] last = isWrite ? lastWrites : lastReads;
                    for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                        if (lastWrites[unit] != here && last[unit] != here) {
                            if (last[unit] != 0) {
                                earlierAccesses.add(unit, isWrite ? -last[unit] : last[unit]);
                            }
                            last[unit] = here;
                        }
                    }
                }
            }
        }
    }

    private void propagate(int unit, Regions regions) {
        writeCount = 0;
        noteAccess(unit, lastReads[unit]);
        if (lastWrites[unit] != 0) {
            noteAccess(unit, -lastWrites[unit]);
        }
        for (int link = earlierAccesses.first(unit); link != IntLists.END; link = earlierAccesses.next(link)) {
            noteAccess(unit, earlierAccesses.element(link));
        }
        for (int write = 0; write < writeCount; write++) {
            stopsAt[writes[write]] = unit;
        }
        IntLists predecessors = regions.predecessors();
        while (pendingCount > 0) {
            int block = pending[--pendingCount];
            int start = regions.endsAt(block) ? regions.start(block, lastWriteBefore(block)) : block;
            if (start < block) {
                markLiveOut(start, block - 1, unit);
                continue;
            }
            for (int link = predecessors.first(block); link != IntLists.END; link = predecessors.next(link)) {
                markLiveOut(predecessors.element(link), predecessors.element(link), unit);
            }
        }
    }

    private void noteAccess(int unit, int access) {
        int block = Math.abs(access) - 1;
        addEvent(block - 1, unit, TOUCHED);
        if (access > 0) {
            markLiveIn(block, unit);
        } else {
            writes[writeCount++] = block;
        }
    }

    /** Or else the entry. */
    private int lastWriteBefore(int block) {
        int low = 0;
        int high = writeCount;
        while (low < high) {
            int middle = (low + high) >>> 1;
            low = writes[middle] < block ? low : middle + 1;
            high = writes[middle] < block ? middle : high;
        }
        return low < writeCount ? writes[low] : 0;
    }

    private void markLiveOut(int first, int last, int unit) {
        addEvent(last, unit, ENTER_RUN);
        addEvent(first - 1, unit, LEAVE_RUN);
        markLiveIn(first, unit);
    }

    private void markLiveIn(int block, int unit) {
        if (stopsAt[block] != unit) {
            stopsAt[block] = unit;
            pending[pendingCount++] = block;
        }
    }

    private void addEvent(int block, int unit, int kind) {
        if (block >= 0) {
            events.add(block, unit << KIND_BITS | kind);
        }
    }
}
