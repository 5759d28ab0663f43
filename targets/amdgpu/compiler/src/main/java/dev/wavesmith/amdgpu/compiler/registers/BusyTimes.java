package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import org.jspecify.annotations.Nullable;

/** For each place, which is a physical unit or a dword of spill space, the positions at which something is in it. */
final class BusyTimes {
    private static final int WORD_SHIFT = 6;

    private final LiveIntervals intervals;
    private final int words;

    /** By unit: a bit for each position, and behind those a bit for each word of them that is not zero. */
    private final long[] @Nullable [] busy;

    BusyTimes(LiveIntervals intervals, int places) {
        this.busy = new long[places][];
        this.intervals = intervals;
        this.words = (intervals.positions() >> WORD_SHIFT) + 1;
    }

    /** Whether the dwords of a virtual register are free, whenever they are live, from {@code physical} on. */
    boolean fits(Registers virtual, int physical) {
        for (int dword = 0; dword < virtual.dwords(); dword++) {
            long[] bits = busy[physical + dword];
            int segment = bits == null ? LiveIntervals.NONE : intervals.first(virtual.unit() + dword);
            for (; bits != null && segment != LiveIntervals.NONE; segment = intervals.next(segment)) {
                if (isAnySet(bits, intervals.start(segment), intervals.end(segment) - 1)) {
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
        int word = intervals.start(segment) >> WORD_SHIFT;
        long mask = mask(word, intervals.start(segment), intervals.end(segment) - 1);
        int likely = physical;
        while (likely < end && busy[likely] instanceof long[] bits && (bits[word] & mask) != 0) {
            likely += step;
        }
        return likely;
    }

    /** The first position from {@code start} on at which a place is taken, or else {@code end}. */
    int freeUntil(int physical, int start, int end) {
        long[] bits = busy[physical];
        int last = Math.min(end - 1, intervals.positions());
        if (bits == null || last < start || !isAnySet(bits, start, last)) {
            return end;
        }
        int word = start >> WORD_SHIFT;
        long taken = bits[word] & -1L << start;
        while (taken == 0) {
            taken = bits[++word];
        }
        return (word << WORD_SHIFT) + Long.numberOfTrailingZeros(taken);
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
            bits = new long[words + (words >> WORD_SHIFT) + 1];
            busy[physical] = bits;
        }
        for (int word = start >> WORD_SHIFT; word <= (end - 1) >> WORD_SHIFT; word++) {
            bits[word] |= mask(word, start, end - 1);
            bits[words + (word >> WORD_SHIFT)] |= 1L << word;
        }
    }

    private boolean isAnySet(long[] bits, int first, int last) {
        int firstWord = first >> WORD_SHIFT;
        int lastWord = last >> WORD_SHIFT;
        if ((bits[firstWord] & mask(firstWord, first, last)) != 0
                || (bits[lastWord] & mask(lastWord, first, last)) != 0) {
            return true;
        }
        if (lastWord - firstWord < 2) {
            return false;
        }
        for (int group = (firstWord + 1) >> WORD_SHIFT; group <= (lastWord - 1) >> WORD_SHIFT; group++) {
            if ((bits[words + group] & mask(group, firstWord + 1, lastWord - 1)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** The bits from {@code first} to {@code last} that lie in a word. */
    private static long mask(int word, int first, int last) {
        long fromFirst = word == first >> WORD_SHIFT ? -1L << first : -1L;
        return word == last >> WORD_SHIFT ? fromFirst & (-1L >>> ~last) : fromFirst;
    }
}
