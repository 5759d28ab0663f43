package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/**
 * SPIR's address spaces. A pointer has the same bits in each that it is cast to: a device address, or for local and
 * private memory a number whose top byte no device address has.
 */
final class Spaces {
    static final int PRIVATE = 0;
    static final int GLOBAL = 1;
    static final int CONSTANT = 2;
    static final int LOCAL = 3;
    static final int GENERIC = 4;

    private static final int TAG_SHIFT = Long.SIZE - Byte.SIZE;
    private static final long FIRST_TAG = 0x40;

    private Spaces() {}

    static int of(Value pointer) {
        return pointer.type().scalar().addressSpace();
    }

    static boolean isInBuffer(Value pointer) {
        return of(pointer) == GLOBAL || of(pointer) == CONSTANT;
    }

    /** The memory that a pointer's type names. Constant memory counts as global. */
    static int memoryOf(Value pointer) {
        return isInBuffer(pointer) ? GLOBAL : of(pointer);
    }

    /** The lowest address of local or private memory. */
    static long start(int space) {
        return (FIRST_TAG + space) << TAG_SHIFT;
    }

    static Value pointsInto(Builder b, Value pointer, int space) {
        if (space == GLOBAL) {
            return b.not(b.or(pointsInto(b, pointer, LOCAL), pointsInto(b, pointer, PRIVATE)));
        }
        return b.icmp(Predicate.EQ, b.lshr(b.ptrToInt(pointer, Type.I64), TAG_SHIFT), FIRST_TAG + space);
    }
}
