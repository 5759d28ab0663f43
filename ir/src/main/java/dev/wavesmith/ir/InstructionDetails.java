package dev.wavesmith.ir;

import java.util.List;

/** The properties that few instructions have, kept apart so that the many others stay small. */
final class InstructionDetails {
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

    void setBundles(List<OperandBundle> bundles) {
        this.bundles = List.copyOf(bundles);
        bundleInputs = 0;
        for (OperandBundle bundle : bundles) {
            bundleInputs += bundle.inputCount();
        }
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
