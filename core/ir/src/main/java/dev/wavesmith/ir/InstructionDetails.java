package dev.wavesmith.ir;

import java.util.List;

/** The properties that few instructions have, kept apart so that the many others stay small. */
final class InstructionDetails {
    /** Up to so many entries, a search from the start is as quick as any. */
    private static final int SHORT_PHI = 16;

    private static final int[] NO_INDICES = {};
    private static final Block[] NO_BLOCKS = {};

    /** Stands for the details of an instruction that has none; never written. */
    static final InstructionDetails DEFAULTS = new InstructionDetails();

    AtomicOrdering ordering = AtomicOrdering.NOT_ATOMIC;
    AtomicOrdering failureOrdering = AtomicOrdering.NOT_ATOMIC;
    AtomicOperation atomicOperation = AtomicOperation.XCHG;
    String syncScope = "";
    CallingConvention callingConvention = CallingConvention.C;
    AttributeList attributes = AttributeList.EMPTY;
    List<OperandBundle> bundles = List.of();
    int bundleInputs;
    int[] indices = NO_INDICES;
    Block[] incomingBlocks = NO_BLOCKS;

    /** Where {@link #findIncoming} last ended. */
    private int finger;

    void setBundles(List<OperandBundle> bundles) {
        this.bundles = List.copyOf(bundles);
        bundleInputs = 0;
        for (OperandBundle bundle : bundles) {
            bundleInputs += bundle.inputCount();
        }
    }

    /**
     * Any of a phi's {@code count} entries for a block, or -1. In a long phi the search spreads out from the last entry
     * found, since passes ask for them more or less in order.
     */
    int findIncoming(Block from, int count) {
        int start = count > SHORT_PHI ? Math.min(finger, count - 1) : 0;
        for (int above = start, below = start - 1; above < count || below >= 0; above++, below--) {
            int index = above < count && incomingBlocks[above] == from
                    ? above
                    : below >= 0 && incomingBlocks[below] == from ? below : -1;
            if (index >= 0) {
                finger = index;
                return index;
            }
        }
        return -1;
    }

    void reserveIncoming(int length) {
        Block[] longer = new Block[length];
        System.arraycopy(incomingBlocks, 0, longer, 0, incomingBlocks.length);
        incomingBlocks = longer;
    }

    InstructionDetails copy() {
        InstructionDetails copy = new InstructionDetails();
        copy.ordering = ordering;
        copy.failureOrdering = failureOrdering;
        copy.atomicOperation = atomicOperation;
        copy.syncScope = syncScope;
        copy.callingConvention = callingConvention;
        copy.attributes = attributes;
        copy.bundles = bundles;
        copy.bundleInputs = bundleInputs;
        copy.indices = indices;
        copy.incomingBlocks = incomingBlocks.length == 0 ? NO_BLOCKS : incomingBlocks.clone();
        return copy;
    }
}
