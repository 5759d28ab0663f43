package dev.wavesmith.amdgpu.registers;

import dev.wavesmith.amdgpu.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.amdgpu.mir.Units;
import org.jspecify.annotations.Nullable;

/** For each physical unit, the positions at which something is in it. */
final class Occupancy {
    private final LiveIntervals intervals;
    private final int words;
    private final long[] @Nullable [] busy = new long[Units.FIRST_VIRTUAL][];

    Occupancy(LiveIntervals intervals) {
        this.intervals = intervals;
        this.words = intervals.positions() / Long.SIZE + 1;
    }

    /** Whether the dwords of a virtual register are free, whenever they are live, from {@code physical} on. */
    boolean fits(Registers virtual, int physical) {
        for (int dword = 0; dword < virtual.dwords(); dword++) {
            long[] bits = busy[physical + dword];
            int segment = bits == null ? LiveIntervals.NONE : intervals.first(virtual.unit() + dword);
            for (; bits != null && segment != LiveIntervals.NONE; segment = intervals.next(segment)) {
                if (isAnySet(bits, intervals.start(segment), intervals.end(segment))) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * The first of the units from {@code physical} on, in steps, that is not plainly taken where a virtual unit starts to
     * live. This rules out most with one test each.
     */
    int nextLikely(int unit, int physical, int step, int end) {
        int segment = intervals.first(unit);
        if (segment == LiveIntervals.NONE) {
            return physical;
        }
        int word = intervals.start(segment) / Long.SIZE;
        long mask = mask(word, intervals.start(segment), intervals.end(segment));
        int likely = physical;
        while (likely < end && busy[likely] instanceof long[] bits && (bits[word] & mask) != 0) {
            likely += step;
        }
        return likely;
    }

    boolean isUnused(int physical) {
        return busy[physical] == null;
    }

    /** Fills a physical unit while {@code unit} is live. */
    void take(int physical, int unit) {
        for (int segment = intervals.first(unit); segment != LiveIntervals.NONE; segment = intervals.next(segment)) {
            take(physical, intervals.start(segment), intervals.end(segment));
        }
    }

    void takeForGood(int physical) {
        take(physical, 0, intervals.positions());
    }

    void take(int physical, int start, int end) {
        long[] bits = busy[physical];
        if (bits == null) {
            bits = new long[words];
            busy[physical] = bits;
        }
        for (int word = start / Long.SIZE; word <= (end - 1) / Long.SIZE; word++) {
            bits[word] |= mask(word, start, end);
        }
    }

    private static boolean isAnySet(long[] bits, int start, int end) {
        for (int word = start / Long.SIZE; word <= (end - 1) / Long.SIZE; word++) {
            if ((bits[word] & mask(word, start, end)) != 0) {
                return true;
            }
        }
        return false;
    }

    private static long mask(int word, int start, int end) {
        long fromStart = word == start / Long.SIZE ? -1L << start : -1L;
        return word == (end - 1) / Long.SIZE ? fromStart & (-1L >>> -end) : fromStart;
    }
}
