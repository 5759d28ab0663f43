package dev.wavesmith.amdgpu.isa;

/** Which values of {@link Field#OFFSET} a memory instruction can hold. */
public final class MemoryOffsets {
    private static final int LDS_LIMIT = 0xffff;
    private static final int BUFFER_LIMIT = 0xfff;
    private static final int SCALAR_LIMIT = 0xfffff;
    private static final int SCALAR_DWORD_LIMIT = 0xff;
    private static final int WIDE_LIMIT = 0x7fffff;
    private static final int DESCRIPTOR_DWORDS = 4;

    private MemoryOffsets() {}

    public static boolean fits(GpuOpcode opcode, long bytes, Target target) {
        if (opcode.unit() == Unit.SMEM && target.has(Feature.SCALAR_OFFSET_IN_DWORDS) && bytes % Integer.BYTES != 0) {
            return false;
        }
        return bytes >= min(opcode, target) && bytes <= max(opcode, target);
    }

    public static int min(GpuOpcode opcode, Target target) {
        boolean signed = switch (opcode.unit()) {
            case GLOBAL, SCRATCH -> true;
            case FLAT -> target.has(Feature.WIDE_OFFSETS);
            case SMEM -> target.has(Feature.SCALAR_REGISTER_PLUS_OFFSET) && !takesDescriptor(opcode);
            default -> false;
        };
        return signed ? -max(opcode, target) - 1 : 0;
    }

    public static int max(GpuOpcode opcode, Target target) {
        boolean wide = target.has(Feature.WIDE_OFFSETS);
        int flatBits = opcode.unit() == Unit.FLAT && target.has(Feature.FLAT_OFFSET_BUG)
                ? 0
                : target.capacities().flatOffsetBits();
        return switch (opcode.unit()) {
            case LDS -> opcode.is(Flag.TWO_OFFSETS) ? 0 : LDS_LIMIT;
            case BUFFER -> wide ? WIDE_LIMIT : BUFFER_LIMIT;
            case SMEM -> wide ? WIDE_LIMIT : scalarLimit(target);
            case FLAT, GLOBAL, SCRATCH -> flatBits == 0 ? 0 : (1 << (flatBits - 1)) - 1;
            default -> 0;
        };
    }

    private static int scalarLimit(Target target) {
        if (target.has(Feature.SCALAR_OFFSET_LITERAL)) {
            return Integer.MAX_VALUE;
        }
        return target.has(Feature.SCALAR_OFFSET_IN_DWORDS) ? SCALAR_DWORD_LIMIT * Integer.BYTES : SCALAR_LIMIT;
    }

    private static boolean takesDescriptor(GpuOpcode opcode) {
        int base = opcode.operandIndex(Slot.BASE);
        return base >= 0 && opcode.operand(base).dwords() == DESCRIPTOR_DWORDS;
    }
}
