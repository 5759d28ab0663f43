package dev.wavesmith.amdgpu.compiler.schedule;

/** A set of nodes that is searched from the greatest down, in time that does not grow with the gaps between them. */
final class NodeSet {
    static final int NONE = -1;

    private static final int WORD_SHIFT = 6;

    private final long[] words;

    /** A bit for each word that is not zero. */
    private final long[] summary;

    NodeSet(int nodes) {
        words = new long[(nodes >> WORD_SHIFT) + 1];
        summary = new long[(words.length >> WORD_SHIFT) + 1];
    }

    boolean has(int node) {
        return (words[node >> WORD_SHIFT] & 1L << node) != 0;
    }

    void add(int node) {
        int word = node >> WORD_SHIFT;
        words[word] |= 1L << node;
        summary[word >> WORD_SHIFT] |= 1L << word;
    }

    void remove(int node) {
        int word = node >> WORD_SHIFT;
        words[word] &= ~(1L << node);
        if (words[word] == 0) {
            summary[word >> WORD_SHIFT] &= ~(1L << word);
        }
    }

    /** The greatest member that is less than {@code bound}, or {@link #NONE}. */
    int below(int bound) {
        int word = bound >> WORD_SHIFT;
        long bits = words[word] & ((1L << bound) - 1);
        if (bits == 0) {
            int group = word >> WORD_SHIFT;
            long used = summary[group] & ((1L << word) - 1);
            while (used == 0 && group > 0) {
                used = summary[--group];
            }
            if (used == 0) {
                return NONE;
            }
            word = highest(group, used);
            bits = words[word];
        }
        return highest(word, bits);
    }

    private static int highest(int word, long bits) {
        return (word << WORD_SHIFT) + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
