package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.Units;

/** The exact {@link LiveIntervals} of one bank's virtual units, to be asked about any position. Segments are numbered. */
final class Lifetimes {
    final LiveIntervals intervals;

    private final SortedLists starts;
    private final int[] ends;

    Lifetimes(MachineFunction function, Bank bank) {
        intervals = LiveIntervals.exact(function);
        starts = new SortedLists(function.unitCount());
        for (int unit = Units.FIRST_VIRTUAL; unit < function.unitCount(); unit++) {
            for (int segment = first(function, bank, unit);
                    segment != LiveIntervals.NONE;
                    segment = intervals.next(segment)) {
                starts.count(unit);
            }
        }
        starts.startFilling();
        ends = new int[starts.size()];
        for (int unit = Units.FIRST_VIRTUAL; unit < function.unitCount(); unit++) {
            for (int segment = first(function, bank, unit);
                    segment != LiveIntervals.NONE;
                    segment = intervals.next(segment)) {
                ends[starts.add(unit, intervals.start(segment))] = intervals.end(segment);
            }
        }
    }

    private int first(MachineFunction function, Bank bank, int unit) {
        return function.bank(unit) == bank ? intervals.first(unit) : LiveIntervals.NONE;
    }

    int segmentCount() {
        return ends.length;
    }

    int firstSegment(int unit) {
        return starts.start(unit);
    }

    int endSegment(int unit) {
        return starts.end(unit);
    }

    int start(int segment) {
        return starts.get(segment);
    }

    int end(int segment) {
        return ends[segment];
    }

    /** The unit's last segment that starts at or before a position; less than its first if none does. */
    int segmentAt(int unit, int position) {
        return starts.search(unit, position + 1) - 1;
    }

    boolean isLive(int unit, int position) {
        int segment = segmentAt(unit, position);
        return segment >= firstSegment(unit) && ends[segment] > position;
    }

    /** Whether the value that a unit has after the instruction at a position is read later. */
    boolean outlives(int unit, int position) {
        return ends[segmentAt(unit, position + 1)] > position + LiveIntervals.STEP
                || (isBlockEnd(position) && isLive(unit, position + 1));
    }

    private boolean isBlockEnd(int position) {
        return intervals.blockStart(intervals.blockAt(position) + 1) == position + LiveIntervals.STEP;
    }
}
