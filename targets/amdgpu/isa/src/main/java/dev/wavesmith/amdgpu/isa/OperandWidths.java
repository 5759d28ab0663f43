package dev.wavesmith.amdgpu.isa;

import org.jspecify.annotations.Nullable;

/** The widths of operands that depend on an instruction's fields. */
public final class OperandWidths {
    /** By {@link Field#DIM}. */
    private static final int[] COORDINATES = {1, 2, 3, 3, 2, 3, 3, 4};

    private static final int[] GRADIENT_AXES = {1, 2, 3, 2, 1, 2, 2, 2};
    private static final int TEXEL_DWORDS = 4;
    private static final int RAY_DWORDS = 11;
    private static final int RAY_DWORDS_A16 = 8;

    /** Register tuples go up to 12 dwords, and then there is only 16. */
    private static final int LONGEST_EXACT_TUPLE = 12;

    private static final int LONGEST_TUPLE = 16;

    private OperandWidths() {}

    /**
     * The dwords in a register operand; 0 for an address that the fields switch off. Without {@link
     * Feature#IMAGE_DIMENSION} an image instruction does not say how long its address is, and this gives the least.
     *
     * @param hasScalarBase whether the operand in {@link Slot#BASE} is there
     */
    public static int dwords(GpuOpcode opcode, OperandSpec spec, Fields fields, boolean hasScalarBase, Target target) {
        boolean isPlain = !opcode.unit().isVectorMemory() && !opcode.is(Flag.MATRIX);
        return isPlain ? spec.dwords(target) : dwordsByFields(opcode, spec, fields, hasScalarBase, target);
    }

    private static int dwordsByFields(
            GpuOpcode opcode, OperandSpec spec, Fields fields, boolean hasScalarBase, Target target) {
        boolean isAddress = spec.slot() == Slot.ADDRESS;
        boolean isData = spec.slot() == Slot.DST || spec.slot() == Slot.DATA;
        Unit unit = opcode.unit();
        if (unit == Unit.IMAGE && isAddress) {
            int dwords = imageAddress(opcode, fields, target);
            return dwords > LONGEST_EXACT_TUPLE ? LONGEST_TUPLE : dwords;
        }
        if (unit == Unit.IMAGE && isData && spec.dwords() == OperandSpec.VARIABLE) {
            return imageData(opcode, fields, target);
        }
        if (unit == Unit.BUFFER && isAddress) {
            return fields.has(Field.ADDR64) ? 2 : fields.get(Field.OFFEN) + fields.get(Field.IDXEN);
        }
        if (unit == Unit.BUFFER && isData) {
            return spec.dwords() + fields.get(Field.TFE);
        }
        if (unit == Unit.GLOBAL && isData && opcode.is(Flag.CROSS_LANE) && !target.isWave32()) {
            return spec.dwords() / 2;
        }
        if (unit == Unit.GLOBAL && isAddress) {
            return hasScalarBase ? 1 : 2;
        }
        if (opcode.is(Flag.FACTOR_FORMATS) && (spec.slot() == Slot.SRC0 || spec.slot() == Slot.SRC1)) {
            FactorFormat format = FactorFormat.numbered(fields.get(spec.slot() == Slot.SRC0 ? Field.CBSZ : Field.BLGP));
            return format == null ? spec.dwords() : format.dwords();
        }
        if (opcode.is(Flag.MATRIX) && target.has(Feature.WAVE32) && !target.isWave32()) {
            boolean shared = isData || spec.slot() == Slot.SRC2 || target.has(Feature.SPLIT_MATRIX_FACTORS);
            return shared ? Math.ceilDiv(spec.dwords(), 2) : spec.dwords();
        }
        return spec.dwords(target);
    }

    /** The dwords of address that an image instruction reads, before any padding to the size of a tuple. */
    public static int imageAddress(GpuOpcode opcode, Fields fields, Target target) {
        boolean halves = fields.has(Field.A16);
        int fixed = opcode.operand(opcode.operandIndex(Slot.ADDRESS)).dwords();
        if (fixed != OperandSpec.VARIABLE) {
            return fixed;
        }
        if (isRay(opcode)) {
            return (halves ? RAY_DWORDS_A16 : RAY_DWORDS) + count(opcode, Flag.IMAGE_RAY_64);
        }
        int dwords =
                count(opcode, Flag.IMAGE_OFFSET) + count(opcode, Flag.IMAGE_BIAS) + count(opcode, Flag.IMAGE_COMPARE);
        if (!target.has(Feature.IMAGE_DIMENSION)) {
            return dwords + count(opcode, Flag.IMAGE_GRADIENTS) + 1;
        }
        int axes = GRADIENT_AXES[fields.get(Field.DIM)];
        dwords += count(opcode, Flag.IMAGE_GRADIENTS) * 2 * axes;
        dwords += count(opcode, Flag.IMAGE_GRADIENTS_16) * 2 * Math.ceilDiv(axes, 2);

        int components = count(opcode, Flag.IMAGE_COORDINATES) * COORDINATES[fields.get(Field.DIM)]
                + count(opcode, Flag.IMAGE_LEVEL);
        return dwords + (halves ? Math.ceilDiv(components, 2) : components);
    }

    /**
     * The widths of a ray's separate addresses: node, extent, origin, direction, and its inverse or the offsets. Null if
     * the instruction traces no ray, or lists its dwords one by one.
     */
    public static int @Nullable [] rayParts(GpuOpcode opcode, Fields fields, Target target) {
        if (!isRay(opcode) || !target.has(Feature.PARTIAL_NSA)) {
            return null;
        }
        int node = 1 + count(opcode, Flag.IMAGE_RAY_64);
        int fixed = opcode.operand(opcode.operandIndex(Slot.ADDRESS)).dwords();
        if (fixed != OperandSpec.VARIABLE) {
            return new int[] {node, 2, 3, 3, fixed - node - 2 - 3 - 3};
        }
        return fields.has(Field.A16) ? new int[] {node, 1, 3, 3} : new int[] {node, 1, 3, 3, 3};
    }

    /** The dwords that an image instruction reads or writes. */
    public static int imageData(GpuOpcode opcode, Fields fields, Target target) {
        boolean whole = opcode.is(Flag.GATHERS) || isRay(opcode);
        int components = whole ? TEXEL_DWORDS : Math.max(Integer.bitCount(fields.get(Field.DMASK)), 1);
        boolean isPacked = fields.has(Field.D16) && !target.has(Feature.UNPACKED_D16);
        return (isPacked ? Math.ceilDiv(components, 2) : components) + fields.get(Field.TFE);
    }

    private static boolean isRay(GpuOpcode opcode) {
        return opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64);
    }

    private static int count(GpuOpcode opcode, Flag flag) {
        return opcode.is(flag) ? 1 : 0;
    }
}
