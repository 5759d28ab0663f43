package dev.wavesmith.isa.encoding;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.OperandSpec;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;

/** What the bits of an operand mean, which follows from how many there are. Shared by both directions. */
final class Places {
    /** In a short encoding, the top bit of a 16-bit operand's VGPR number picks the high half. */
    static final int HIGH_HALF = 0x80;

    /** Stands for no scalar address on GPUs without the null register, and for no address at all on gfx10. */
    static final int NO_BASE = 0x7f;

    /** In the offset of gfx7's scalar loads. */
    static final int OFFSET_IN_LITERAL = 0xff;

    static final int DPP8 = 1;
    static final int DPP8_FETCHING_INACTIVE = 2;

    private static final int SOURCE_BITS = 9;
    private static final int SCALAR_BITS = 7;

    private Places() {}

    /** Whether the bits are the number of a VGPR rather than a source code. */
    static boolean holdsVgprNumber(BitField bits, OperandSpec spec) {
        return bits.width() < SOURCE_BITS && spec.operandClass().allowsVgpr();
    }

    /** Low bits that are left out, because the operand is an aligned tuple. */
    static int droppedBits(BitField bits) {
        return Math.max(SCALAR_BITS - bits.width(), 0);
    }

    static boolean hasRoomForLiteral(Encoding encoding, Target target) {
        return encoding == Encoding.E64
                ? target.has(Feature.VOP3_LITERAL)
                : !encoding.isDpp() && encoding != Encoding.SDWA;
    }

    /** Whether the operand is the result of a {@code v_cmpx} that writes only EXEC. */
    static boolean isExecResult(GpuOpcode opcode, OperandSpec spec, Target target) {
        return spec.slot() == Slot.DST
                && spec.isLaneMask()
                && opcode.is(Flag.WRITES_EXEC)
                && target.has(Feature.CMPX_WRITES_ONLY_EXEC);
    }

    /** The lane mask that a short encoding uses without naming it. */
    static Register impliedMask(GpuOpcode opcode, OperandSpec spec, Target target) {
        return isExecResult(opcode, spec, target) ? target.exec() : target.vcc();
    }
}
