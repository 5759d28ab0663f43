package dev.wavesmith.amdgpu.compiler.analysis;

import dev.wavesmith.amdgpu.compiler.mir.Liveness;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * For each unit, the ascending segments of the function's layout in which it is live.
 *
 * <p>An instruction reads at an even position and writes at the next, so a result may take the register of a source that
 * dies there. A block starts with two positions of its own, at which just what is live into it is live. A segment also names the value that it holds: two units may share a register while
 * they are copies of one value.
 */
public final class LiveIntervals {
    /** Ends a list of segments. */
    public static final int NONE = 0;

    /** From the position of one instruction to that of the next. */
    public static final int STEP = 2;

    /** The value of a segment that is known to equal no other. */
    private static final int UNKNOWN = 0;

    /** In positions; a load is taken to have arrived after so many. */
    private static final int LONGEST_WAIT = 64;

    private static final int START = 0;
    private static final int END = 1;
    private static final int VALUE = 2;
    private static final int NEXT = 3;
    private static final int FIELDS = 4;

    /** A list in which a search takes more steps gets milestones. */
    private static final int LONG_SEARCH = 64;

    private static final int MILESTONE_SPACING = 8;

    private final MachineFunction function;
    private final boolean awaitsLoads;
    private final int[] heads;
    private final int[] blockStarts;
    /** By unit: the unit whose value it holds from its last write on, or {@link #UNKNOWN}. */
    private final int[] constantValues;

    /** By unit: whether it has other values before that. */
    private final boolean[] isRewritten;
    /** By unit, while the function is walked backwards: where its open segment ends, or 0. */
    private final int[] liveUntil;

    /** By unit: segments at which a search of its list may start, by the least position that it may then ask for. */
    private final Map<Integer, NavigableMap<Integer, Integer>> milestones = new HashMap<>();

    private int[] segments;
    private int size = FIELDS;

    /** The physical units that were read in the block at hand. None lives beyond its block. */
    private int[] open = new int[Long.SIZE];

    private int openCount;
    private int blockEnd;
    private int positions;

    /** Intervals that overlap wherever two units are live at once. */
    public static LiveIntervals of(MachineFunction function) {
        return new LiveIntervals(function, false, true);
    }

    /** Intervals in which a dword that is loaded and never read dies at once. */
    public static LiveIntervals exact(MachineFunction function) {
        return new LiveIntervals(function, false, false);
    }

    /** Intervals that know which units are copies of each other, for {@link #interfere}. */
    public static LiveIntervals withValues(MachineFunction function) {
        return new LiveIntervals(function, true, true);
    }

    private LiveIntervals(MachineFunction function, boolean numbersValues, boolean awaitsLoads) {
        this.function = function;
        this.awaitsLoads = awaitsLoads;
        blockStarts = new int[function.blocks().size() + 1];
        heads = function.tableByUnit();
        constantValues = function.tableByUnit();
        isRewritten = new boolean[function.unitCount()];
        liveUntil = function.tableByUnit();
        segments = function.scratch().zeros(FIELDS * (function.unitCount() - Units.FIRST_VIRTUAL + Long.SIZE));
        for (MachineBlock block : function.blocks()) {
            positions += STEP * (block.instructions().size() + 1);
            blockStarts[block.index() + 1] = positions;
        }
        if (numbersValues) {
            numberValues();
        }
        Liveness liveness = function.liveness();
        Liveness.Tracker tracker = this::setLiveAtBlockEnd;
        List<MachineBlock> blocks = function.blocks();
        blockEnd = positions;
        for (int index = blocks.size() - 1; index >= 0; index--) {
            liveness.moveToEndOf(blocks.get(index), tracker);
            walk(blocks.get(index));
        }
        for (int unit = Units.FIRST_VIRTUAL; unit < function.unitCount(); unit++) {
            if (liveUntil[unit] != 0) {
                close(unit);
            }
        }
    }

    /** One more than the last position. */
    public int positions() {
        return positions;
    }

    /** Where the block of this index starts, and the one before it ends. Its first instruction is a {@link #STEP} on. */
    public int blockStart(int block) {
        return blockStarts[block];
    }

    /** The index of the block that holds a position. */
    public int blockAt(int position) {
        int found = Arrays.binarySearch(blockStarts, position);
        return found >= 0 ? found : -found - 2;
    }

    public int first(int unit) {
        return heads[unit];
    }

    public int next(int segment) {
        return segments[segment + NEXT];
    }

    public int start(int segment) {
        return segments[segment + START];
    }

    /** The first position after the segment. */
    public int end(int segment) {
        return segments[segment + END];
    }

    /** Whether two units are ever live at once with values that may differ. */
    public boolean interfere(int unit, int other) {
        int earlier = firstThatMayMeet(unit, other);
        int later = firstThatMayMeet(other, unit);
        for (int steps = 0; earlier != NONE && later != NONE; steps++) {
            if (steps == LONG_SEARCH) {
                setMilestones(start(heads[unit]) < start(heads[other]) ? unit : other);
            }
            if (end(earlier) > end(later)) {
                int swapped = earlier;
                earlier = later;
                later = swapped;
            }
            // Segments of equal value may overlap within a list, so look at all that start in time.
            for (int segment = later; segment != NONE && start(segment) < end(earlier); segment = next(segment)) {
                int value = segments[segment + VALUE];
                if (end(segment) > start(earlier) && (value == UNKNOWN || value != segments[earlier + VALUE])) {
                    return true;
                }
            }
            earlier = next(earlier);
        }
        return false;
    }

    /** Moves all segments of {@code from} to {@code into}. */
    public void merge(int into, int from) {
        int left = firstThatMayMeet(into, from);
        int right = firstThatMayMeet(from, into);
        int tail = NONE;
        if (left != heads[into]) {
            segments[NONE + NEXT] = heads[into];
            tail = left;
            left = next(left);
        } else if (right != heads[from]) {
            segments[NONE + NEXT] = heads[from];
            tail = right;
            right = next(right);
        }
        while (left != NONE && right != NONE) {
            boolean takesLeft = start(left) <= start(right);
            int taken = takesLeft ? left : right;
            left = takesLeft ? next(left) : left;
            right = takesLeft ? right : next(right);
            segments[tail + NEXT] = taken;
            tail = taken;
        }
        segments[tail + NEXT] = left != NONE ? left : right;
        heads[into] = segments[NONE + NEXT];
        heads[from] = NONE;
        if (!milestones.isEmpty() && milestones.containsKey(from)) {
            milestones.putIfAbsent(into, milestones.remove(from));
        }
    }

    /** A segment of a unit before which none reaches those of the other. */
    private int firstThatMayMeet(int unit, int other) {
        NavigableMap<Integer, Integer> known = milestones.isEmpty() ? null : milestones.get(unit);
        Map.Entry<Integer, Integer> milestone = known == null ? null : known.floorEntry(start(heads[other]));
        return milestone == null ? heads[unit] : milestone.getValue();
    }

    /** No segment can overlap two that hold different values, so none before such two reaches into the second. */
    private void setMilestones(int unit) {
        NavigableMap<Integer, Integer> found = new TreeMap<>();
        for (int segment = heads[unit], passed = 0; next(segment) != NONE; segment = next(segment), passed++) {
            int value = segments[segment + VALUE];
            if (passed >= MILESTONE_SPACING && (value == UNKNOWN || value != segments[next(segment) + VALUE])) {
                found.put(start(next(segment)), segment);
                passed = 0;
            }
        }
        milestones.put(unit, found);
    }

    /** A unit that one block alone writes has a value of its own from the last write on, or that of the unit it copies. */
    private void numberValues() {
        int[] writesLeft = function.tableByUnit();
        int[] writingBlocks = function.tableByUnit();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    if (instruction.operand(index) instanceof Registers result && result.isVirtual()) {
                        for (int unit = result.unit(), end = result.end(); unit < end; unit++) {
                            isRewritten[unit] = writesLeft[unit]++ > 0;
                            writingBlocks[unit] =
                                    !isRewritten[unit] || writingBlocks[unit] == block.index() ? block.index() : -1;
                        }
                    }
                }
            }
        }
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    if (instruction.operand(index) instanceof Registers result && result.isVirtual()) {
                        for (int unit = result.unit(), end = result.end(); unit < end; unit++) {
                            if (--writesLeft[unit] == 0 && writingBlocks[unit] >= 0) {
                                int copied = copiedValue(instruction, unit - result.unit());
                                constantValues[unit] = copied != UNKNOWN ? copied : unit;
                            }
                        }
                    }
                }
            }
        }
    }

    private int copiedValue(MachineInstruction instruction, int dword) {
        return instruction.isCopy() && instruction.operand(1) instanceof Registers source
                ? constantValues[source.unit() + dword]
                : UNKNOWN;
    }

    private void setLiveAtBlockEnd(int unit, boolean isLive) {
        if (isLive) {
            read(unit, blockEnd);
        } else {
            close(unit);
        }
    }

    /** Starts the unit's open segment, if it has one, where the block at hand ends. */
    private void close(int unit) {
        if (liveUntil[unit] > blockEnd) {
            prepend(unit, blockEnd, liveUntil[unit], constantValues[unit]);
        }
        liveUntil[unit] = 0;
    }

    /** Adds the segments that start in a block, and moves on to the one before it. */
    private void walk(MachineBlock block) {
        int position = blockEnd;
        MachineInstruction[] code = block.code();
        for (int index = code.length - 1; index >= 0; index--) {
            position -= STEP;
            walk(code[index], position);
        }
        blockEnd = position - STEP;
        while (openCount > 0) {
            close(open[--openCount]);
        }
    }

    private void walk(MachineInstruction instruction, int position) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers registers)) {
                continue;
            }
            if (index < instruction.resultCount()) {
                write(instruction, registers, position);
                continue;
            }
            for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                if (liveUntil[unit] == 0) {
                    read(unit, position + 1);
                }
            }
        }
    }

    private void write(MachineInstruction instruction, Registers result, int position) {
        int written = OperandRules.clobbersEarly(instruction.opcode(), function.target()) ? position : position + 1;
        int busyUntil = awaitsLoads && instruction.unit().isMemory() ? arrival(result, position + 2) : position + 2;
        for (int unit = result.unit(), end = result.end(); unit < end; unit++) {
            int value = constantValues[unit];
            value = value != UNKNOWN ? value : copiedValue(instruction, unit - result.unit());
            if (value != constantValues[unit] && liveUntil[unit] > blockEnd) {
                // Other writes may reach the blocks that follow.
                close(unit);
                liveUntil[unit] = blockEnd;
            }
            prepend(unit, written, Math.max(liveUntil[unit], busyUntil), value);
            liveUntil[unit] = 0;
            constantValues[unit] = isRewritten[unit] ? UNKNOWN : constantValues[unit];
        }
    }

    /**
     * A position by which a load has been waited for. Its unused dwords stay taken until then, since writing one earlier
     * would have to wait for the load.
     */
    private int arrival(Registers loaded, int otherwise) {
        int first = Integer.MAX_VALUE;
        for (int unit = loaded.unit(); unit < loaded.end(); unit++) {
            first = liveUntil[unit] == 0 ? first : Math.min(first, Math.min(liveUntil[unit], blockEnd));
        }
        for (int unit = loaded.unit(); unit < loaded.end(); unit++) {
            first = heads[unit] == NONE ? first : Math.min(first, start(heads[unit]));
        }
        return first == Integer.MAX_VALUE ? otherwise : Math.clamp(first, otherwise, otherwise + LONGEST_WAIT);
    }

    private void read(int unit, int until) {
        liveUntil[unit] = Math.max(liveUntil[unit], until);
        if (unit < Units.FIRST_VIRTUAL) {
            if (openCount == open.length) {
                open = Arrays.copyOf(open, 2 * openCount);
            }
            open[openCount++] = unit;
        }
    }

    private void prepend(int unit, int start, int end, int value) {
        int following = heads[unit];
        if (following != NONE && start(following) == end && segments[following + VALUE] == value) {
            segments[following + START] = start;
            return;
        }
        if (size + FIELDS > segments.length) {
            segments = Arrays.copyOf(segments, 2 * size);
        }
        segments[size + START] = start;
        segments[size + END] = end;
        segments[size + VALUE] = value;
        segments[size + NEXT] = following;
        heads[unit] = size;
        size += FIELDS;
    }
}
