package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;

/**
 * What pointers hold. A pointer has the same bits in each address space that it is cast to: a device address, or for local and
 * private memory a number whose top byte no device address has.
 */
final class Spaces {

    private static final int TAG_SHIFT = Long.SIZE - Byte.SIZE;
    private static final long FIRST_TAG = 0x40;

    private Spaces() {}

    static int of(Value pointer) {
        return pointer.type().scalar().addressSpace();
    }

    static boolean isInBuffer(Value pointer) {
        return of(pointer) == SpirSpace.GLOBAL || of(pointer) == SpirSpace.CONSTANT;
    }

    /** The memory that a pointer's type names. Constant memory counts as global. */
    static int memoryOf(Value pointer) {
        return isInBuffer(pointer) ? SpirSpace.GLOBAL : of(pointer);
    }

    /** The lowest address of local or private memory. */
    static long start(int space) {
        return (FIRST_TAG + space) << TAG_SHIFT;
    }

    static Value pointsInto(Builder b, Value pointer, int space) {
        if (space == SpirSpace.GLOBAL) {
            return b.not(b.or(pointsInto(b, pointer, SpirSpace.LOCAL), pointsInto(b, pointer, SpirSpace.PRIVATE)));
        }
        return b.icmp(Predicate.EQ, b.lshr(b.ptrToInt(pointer, Type.I64), TAG_SHIFT), FIRST_TAG + space);
    }
}
