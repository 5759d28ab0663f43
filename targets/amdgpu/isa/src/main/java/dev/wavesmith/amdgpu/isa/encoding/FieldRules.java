package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.Variant;

/** Which of a layout's fields an opcode uses. Fields that share bits never apply to the same opcode. */
final class FieldRules {
    static final Field[] FIELDS = Field.values();

    private static final long PER_OPERAND =
            Field.NEG.bit() | Field.ABS.bit() | Field.NEG_HI.bit() | Field.SEXT.bit() | Field.OP_SEL.bit();

    private FieldRules() {}

    /** The {@linkplain Field#bit bits} of the fields. */
    static long applicable(GpuOpcode opcode, Variant variant, Layout layout, Target target) {
        long fields = layout.fieldMask();
        if (opcode.unit() == Unit.LDS) {
            return fields
                    & ~(opcode.is(Flag.TWO_OFFSETS) ? Field.OFFSET.bit() : Field.OFFSET0.bit() | Field.OFFSET1.bit());
        }
        if (opcode.unit() == Unit.SMEM && !opcode.accessesMemory()) {
            return fields & Field.OFFSET.bit();
        }
        if (opcode.unit() != Unit.VALU) {
            boolean canLoadToLds = opcode.resultCount() > 0
                    && opcode.operand(0).isOptional()
                    && !opcode.is(Flag.ATOMIC)
                    && (opcode.operand(0).dwords() == 1 || target.has(Feature.WIDE_LOAD_TO_LDS));
            return canLoadToLds ? fields : fields & ~Field.LDS.bit();
        }
        long excluded = opcode.is(Flag.PACKED) ? Field.ABS.bit() : Field.NEG_HI.bit();
        if (layout.encoding().isLong() && opcode.operandIndex(Slot.CARRY_OUT) >= 0) {
            excluded |= Field.ABS.bit();
        }
        excluded |= opcode.is(Flag.TRUTH_TABLE)
                ? Field.NEG.bit() | Field.ABS.bit()
                : Field.TRUTH_TABLE_LOW.bit() | Field.TRUTH_TABLE_HIGH.bit();
        if (opcode.is(Flag.FACTOR_FORMATS)) {
            excluded |= Field.ABID.bit();
        }
        if (!layout.encoding().isDpp() && !opcode.is(Flag.CROSS_LANE)) {
            excluded |= Field.FETCH_INACTIVE.bit() | Field.BOUND_CTRL.bit();
        }
        if (!opcode.is(Flag.SPARSE)) {
            excluded |= Field.INDEX_KEY.bit();
        }
        if (!variant.takesOpSel()) {
            excluded |= Field.OP_SEL.bit();
        }
        if (layout.encoding() != Encoding.SDWA && !takesClamp(opcode, target)) {
            excluded |= Field.CLAMP.bit();
        }
        if (!opcode.is(Flag.OMOD)
                || (layout.encoding() == Encoding.SDWA
                        && !opcode.operand(0).type().isFloat())) {
            excluded |= Field.OMOD.bit();
        }
        if (opcode.is(Flag.WHOLE_RESULT)) {
            excluded |= Field.DST_SEL.bit() | Field.DST_UNUSED.bit();
        }
        if (opcode.operandIndex(Slot.SRC1) < 0) {
            excluded |= Field.SRC1_SEL.bit();
        }
        return fields & ~excluded;
    }

    /** The bits that may be set in a field that has one for each operand; all bits for any other field. */
    static int operandBits(GpuOpcode opcode, Field field, Target target) {
        if ((field.bit() & PER_OPERAND) == 0) {
            return -1;
        }
        int bits = 0;
        for (OperandSpec spec : opcode.operands()) {
            boolean applies = switch (field) {
                case OP_SEL -> selectsHalf(opcode, spec, target);
                case SEXT -> !spec.isResult() && !spec.takesModifiers();
                default ->
                    spec.takesModifiers()
                            || (opcode.is(Flag.PACKED) && !spec.isResult() && spec.type() == ValueType.PACKED_B16);
            };
            bits |= applies && !spec.isLaneMask() ? spec.fieldBit() : 0;
        }
        return bits;
    }

    private static boolean selectsHalf(GpuOpcode opcode, OperandSpec spec, Target target) {
        if (opcode.is(Flag.MATRIX)) {
            return spec.slot() == Slot.SRC2;
        }
        if (opcode.is(Flag.CROSS_LANE) && !opcode.is(Flag.CLAMP)) {
            // The permutes use these two bits to fetch from inactive lanes and for bounds control.
            return spec.slot() == Slot.SRC0 || spec.slot() == Slot.SRC1;
        }
        if (opcode.is(Flag.PACKED) || opcode.is(Flag.MIXED)) {
            return !spec.isResult();
        }
        boolean keepsOtherHalf = spec.isResult() && opcode.operandIndex(Slot.PREVIOUS) >= 0;
        return !spec.isTied() && (!target.has(Feature.TRUE16) || spec.isHalf(opcode, target) || keepsOtherHalf);
    }

    private static boolean takesClamp(GpuOpcode opcode, Target target) {
        if (!opcode.is(Flag.CLAMP)) {
            return false;
        }
        // Without integer clamping the bit lies where a second result would.
        return target.has(Feature.INTEGER_CLAMP)
                || (opcode.operand(0).type().isFloat() && opcode.operandIndex(Slot.CARRY_OUT) < 0);
    }
}
