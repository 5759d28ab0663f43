package dev.wavesmith.isa.encoding;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.OperandSpec;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import dev.wavesmith.isa.Variant;

/** Which of a layout's fields an opcode uses. Fields that share bits never apply to the same opcode. */
final class FieldRules {
    static final Field[] FIELDS = Field.values();

    private FieldRules() {}

    /** The {@linkplain Field#bit bits} of the fields. */
    static long applicable(GpuOpcode opcode, Variant variant, Layout layout, Target target) {
        long fields = layout.fieldMask();
        if (opcode.unit() == Unit.LDS) {
            return fields
                    & ~(opcode.is(Flag.TWO_OFFSETS) ? Field.OFFSET.bit() : Field.OFFSET0.bit() | Field.OFFSET1.bit());
        }
        if (opcode.unit() != Unit.VALU) {
            return fields;
        }
        long excluded = opcode.is(Flag.PACKED) ? Field.ABS.bit() : Field.NEG_HI.bit();
        if (layout.encoding().isLong() && opcode.operandIndex(Slot.CARRY_OUT) >= 0) {
            excluded |= Field.ABS.bit();
        }
        if (!variant.takesOpSel()) {
            excluded |= Field.OP_SEL.bit();
        }
        if (layout.encoding() != Encoding.SDWA && !takesClamp(opcode, target)) {
            excluded |= Field.CLAMP.bit();
        }
        if (!opcode.is(Flag.OMOD)) {
            excluded |= Field.OMOD.bit();
        }
        if (opcode.operandIndex(Slot.SRC1) < 0) {
            excluded |= Field.SRC1_SEL.bit();
        }
        return fields & ~excluded;
    }

    /** The bits that may be set in a field that has one for each operand; all bits for any other field. */
    static int operandBits(GpuOpcode opcode, Field field) {
        if (field != Field.NEG && field != Field.ABS && field != Field.NEG_HI && field != Field.SEXT) {
            return -1;
        }
        int bits = 0;
        for (OperandSpec spec : opcode.operands()) {
            if (spec.sourceNumber() >= 0 && spec.takesModifiers() != (field == Field.SEXT)) {
                bits |= spec.fieldBit();
            }
        }
        return bits;
    }

    private static boolean takesClamp(GpuOpcode opcode, Target target) {
        if (!opcode.is(Flag.CLAMP)) {
            return false;
        }
        // Without integer clamping the bit lies where a second result would.
        return target.has(Feature.INTEGER_CLAMP)
                || (opcode.is(Flag.READS_MODE) && opcode.operandIndex(Slot.CARRY_OUT) < 0);
    }
}
