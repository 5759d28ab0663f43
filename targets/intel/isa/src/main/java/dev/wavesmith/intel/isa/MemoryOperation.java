package dev.wavesmith.intel.isa;

import org.jspecify.annotations.Nullable;

/** What a message asks of memory. */
public enum MemoryOperation {
    LOAD(0x00, 0),
    LOAD_TEXEL(0x02, 0),
    STORE(0x04, 1),
    STORE_TEXEL(0x06, 1),
    INCREMENT(0x08, 0),
    DECREMENT(0x09, 0),
    ATOMIC_LOAD(0x0a, 0),
    EXCHANGE(0x0b, 1),
    ADD(0x0c, 1),
    SUBTRACT(0x0d, 1),
    SIGNED_MINIMUM(0x0e, 1),
    SIGNED_MAXIMUM(0x0f, 1),
    UNSIGNED_MINIMUM(0x10, 1),
    UNSIGNED_MAXIMUM(0x11, 1),
    COMPARE_EXCHANGE(0x12, 2),
    FLOAT_ADD(0x13, 1),
    FLOAT_SUBTRACT(0x14, 1),
    FLOAT_MINIMUM(0x15, 1),
    FLOAT_MAXIMUM(0x16, 1),
    FLOAT_COMPARE_EXCHANGE(0x17, 2),
    AND(0x18, 1),
    OR(0x19, 1),
    XOR(0x1a, 1),
    FENCE(0x1f, 0);

    private static final @Nullable MemoryOperation[] BY_NUMBER = new MemoryOperation[64];

    static {
        for (MemoryOperation operation : values()) {
            BY_NUMBER[operation.number] = operation;
        }
    }

    private final int number;
    private final int operands;

    MemoryOperation(int number, int operands) {
        this.number = number;
        this.operands = operands;
    }

    public static @Nullable MemoryOperation of(int descriptor) {
        return BY_NUMBER[MessageDescriptor.OPERATION.of(descriptor)];
    }

    public int number() {
        return number;
    }

    /** How many values a message carries besides its address. */
    public int operands() {
        return operands;
    }

    public boolean isAtomic() {
        return number >= INCREMENT.number && this != FENCE;
    }
}
