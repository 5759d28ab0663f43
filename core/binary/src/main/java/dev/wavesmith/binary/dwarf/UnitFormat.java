package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;

/** What a unit's header says about the sizes of its values. {@code offsetSize} is 8 in the 64-bit format. */
record UnitFormat(int version, int addressSize, int offsetSize) {
    private static final int OLDEST = 2;
    private static final int NEWEST = 5;
    private static final long LONG_FORMAT = 0xffff_ffffL;

    /** How every unit and line table starts. {@code end} is the position after its last byte. */
    record Start(int version, int offsetSize, int end) {
        static Start read(ByteReader in, String section) {
            String subject = "the unit at offset 0x" + Integer.toHexString(in.position()) + " of " + section;
            long length = in.u32();
            int offsetSize = length == LONG_FORMAT ? Long.BYTES : Integer.BYTES;
            length = length == LONG_FORMAT ? in.i64() : length;
            int end = in.position() + in.slice(in.position(), length, subject).size();
            int version = in.u16();
            if (version < OLDEST || version > NEWEST) {
                throw new MalformedBinaryException(
                        subject + " has DWARF version " + version + "; versions 2 to 5 are supported");
            }
            return new Start(version, offsetSize, end);
        }
    }

    UnitFormat {
        if (addressSize != Integer.BYTES && addressSize != Long.BYTES) {
            throw new MalformedBinaryException("a unit has addresses of " + addressSize + " bytes");
        }
    }

    boolean isVersion5() {
        return version >= NEWEST;
    }

    long offset(ByteReader in) {
        return in.unsigned(offsetSize);
    }

    long address(ByteReader in) {
        return in.unsigned(addressSize);
    }
}
