package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Value;

/** SPIR's address spaces. */
final class Spaces {
    static final int PRIVATE = 0;
    static final int GLOBAL = 1;
    static final int CONSTANT = 2;
    static final int LOCAL = 3;
    static final int GENERIC = 4;

    private Spaces() {}

    static int of(Value pointer) {
        return pointer.type().scalar().addressSpace();
    }

    static boolean isInBuffer(Value pointer) {
        return of(pointer) == GLOBAL || of(pointer) == CONSTANT;
    }
}
