package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandClass;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import org.jspecify.annotations.Nullable;

/** What the bits of an operand mean, which follows from how many there are. Shared by both directions. */
final class Places {
    /** In a short encoding, the top bit of a 16-bit operand's VGPR number picks the high half. */
    static final int HIGH_HALF = 0x80;

    /** Stands for no scalar address on GPUs without the null register, and for no address at all on gfx10. */
    static final int NO_BASE = 0x7f;

    /** In the offset of gfx7's scalar loads. */
    static final int OFFSET_IN_LITERAL = 0xff;

    /** Of an export. */
    static final int COMPONENTS = 4;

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

    /** The bit that makes a vector operand an AGPR, if there is one. */
    static @Nullable BitField agprBit(Layout layout, GpuOpcode opcode, OperandSpec spec) {
        if (isData(opcode, spec)) {
            return layout.find(EncodingSelector.DATA_IN_AGPRS);
        }
        return spec.sourceNumber() == 0
                ? layout.find(EncodingSelector.SRC0_IN_AGPRS)
                : spec.sourceNumber() == 1 ? layout.find(EncodingSelector.SRC1_IN_AGPRS) : null;
    }

    /** Whether a vector operand without such a bit is an AGPR. */
    static boolean isAlwaysAgpr(Layout layout, GpuOpcode opcode, OperandSpec spec) {
        return spec.operandClass() == OperandClass.AGPR || (layout.format() == Format.MAI && isData(opcode, spec));
    }

    static boolean isData(GpuOpcode opcode, OperandSpec spec) {
        return switch (spec.slot()) {
            case DST, DATA, DATA1 -> true;
            case SRC2 -> !opcode.is(Flag.SPARSE);
            default -> false;
        };
    }

    /** Whether an image instruction names its addresses one by one, with no choice of a single tuple. */
    static boolean alwaysListsAddresses(Layout layout, Target target) {
        return target.has(Feature.NSA) && layout.find(EncodingSelector.NSA_WORDS) == null;
    }

    /** How many addresses an image instruction can name one by one. */
    static int addressLimit(Layout layout, Target target) {
        boolean oneWord = alwaysListsAddresses(layout, target) && layout.find(EncodingSelector.FIFTH_ADDRESS) == null;
        return oneWord ? Integer.BYTES : target.capacities().nsaLimit();
    }

    /** Where one of those addresses goes. */
    static BitField address(Layout layout, int index, Target target) {
        BitField first = layout.get(Slot.ADDRESS);
        if (alwaysListsAddresses(layout, target)) {
            return index < Integer.BYTES
                    ? BitField.ofByte(first.low() / Byte.SIZE + index)
                    : layout.get(EncodingSelector.FIFTH_ADDRESS);
        }
        return index == 0 ? first : BitField.ofByte(layout.words() * Integer.BYTES + index - 1);
    }

    /** Where the register of an export's component goes. */
    static BitField exported(Layout layout, int component, boolean isCompressed) {
        return BitField.ofByte(layout.get(Slot.SRC0).low() / Byte.SIZE + (isCompressed ? component / 2 : component));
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
