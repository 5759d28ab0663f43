package dev.wavesmith.amdgpu.isa.descriptor;

import dev.wavesmith.binary.MalformedBinaryException;

/** The 64 bytes, at the symbol {@code NAME.kd}, that tell the command processor how to start a kernel. */
public final class KernelDescriptor {
    public static final int SIZE = 64;
    public static final int ALIGNMENT = 64;
    public static final String SYMBOL_SUFFIX = ".kd";

    private static final int RSRC3 = 44;
    private static final int RSRC1 = 48;
    private static final int RSRC2 = 52;
    private static final int PROPERTIES = 56;
    private static final int PRELOAD = 58;

    /** A run of bits in the descriptor. Some exist on some GPUs only, and share their bits with others. */
    public enum Field {
        GROUP_SEGMENT_FIXED_SIZE(0, 0, 32),
        PRIVATE_SEGMENT_FIXED_SIZE(4, 0, 32),
        KERNARG_SIZE(8, 0, 32),
        /** The signed distance from the descriptor to the first instruction. */
        KERNEL_CODE_ENTRY_BYTE_OFFSET(16, 0, 64),

        COMPUTE_PGM_RSRC3(RSRC3, 0, 32),
        /** gfx90a and gfx942: the first accumulation register, divided by 4, less 1. */
        ACCUM_OFFSET(RSRC3, 0, 6),
        TG_SPLIT(RSRC3, 16, 1),
        SHARED_VGPR_COUNT(RSRC3, 0, 4),
        /** In units of 128 bytes; gfx11 has only the low 6 bits. */
        INST_PREF_SIZE(RSRC3, 4, 8),

        COMPUTE_PGM_RSRC1(RSRC1, 0, 32),
        /** VGPRs in granules, less 1. A granule is 8 in wave32 and with a unified register file, else 4. */
        GRANULATED_WORKITEM_VGPR_COUNT(RSRC1, 0, 6),
        /** SGPRs, with VCC, FLAT_SCRATCH and XNACK_MASK, in granules of 8, less 1. Zero from gfx10 on. */
        GRANULATED_WAVEFRONT_SGPR_COUNT(RSRC1, 6, 4),
        FLOAT_ROUND_MODE_32(RSRC1, 12, 2),
        FLOAT_ROUND_MODE_16_64(RSRC1, 14, 2),
        /** Bit 0 keeps denormal inputs, bit 1 denormal results. */
        FLOAT_DENORM_MODE_32(RSRC1, 16, 2),
        FLOAT_DENORM_MODE_16_64(RSRC1, 18, 2),
        DX10_CLAMP(RSRC1, 21, 1),
        /** Takes the place of {@link #DX10_CLAMP} on gfx12. */
        ROUND_ROBIN_SCHEDULING(RSRC1, 21, 1),
        IEEE_MODE(RSRC1, 23, 1),
        FP16_OVERFLOW(RSRC1, 26, 1),
        WORKGROUP_PROCESSOR_MODE(RSRC1, 29, 1),
        MEMORY_ORDERED(RSRC1, 30, 1),
        FORWARD_PROGRESS(RSRC1, 31, 1),

        COMPUTE_PGM_RSRC2(RSRC2, 0, 32),
        /** Without architected flat scratch, this asks for the scratch wave offset as the last system SGPR. */
        ENABLE_PRIVATE_SEGMENT(RSRC2, 0, 1),
        USER_SGPR_COUNT(RSRC2, 1, 5),
        ENABLE_TRAP_HANDLER(RSRC2, 6, 1),
        SYSTEM_SGPR_WORKGROUP_ID_X(RSRC2, 7, 1),
        SYSTEM_SGPR_WORKGROUP_ID_Y(RSRC2, 8, 1),
        SYSTEM_SGPR_WORKGROUP_ID_Z(RSRC2, 9, 1),
        SYSTEM_SGPR_WORKGROUP_INFO(RSRC2, 10, 1),
        /** The last dimension of the work-item id that is set up: 0 for x, 1 for y, 2 for z. */
        SYSTEM_VGPR_WORKITEM_ID(RSRC2, 11, 2),
        /** Zero under AMDHSA, where the size comes with the dispatch. */
        GRANULATED_LDS_SIZE(RSRC2, 15, 9),

        // User SGPRs, in the order they are loaded.
        USER_SGPR_PRIVATE_SEGMENT_BUFFER(PROPERTIES, 0, 1),
        USER_SGPR_DISPATCH_PTR(PROPERTIES, 1, 1),
        USER_SGPR_QUEUE_PTR(PROPERTIES, 2, 1),
        USER_SGPR_KERNARG_SEGMENT_PTR(PROPERTIES, 3, 1),
        USER_SGPR_DISPATCH_ID(PROPERTIES, 4, 1),
        USER_SGPR_FLAT_SCRATCH_INIT(PROPERTIES, 5, 1),
        USER_SGPR_PRIVATE_SEGMENT_SIZE(PROPERTIES, 6, 1),
        WAVEFRONT_SIZE32(PROPERTIES, 10, 1),
        USES_DYNAMIC_STACK(PROPERTIES, 11, 1),

        USER_SGPR_KERNARG_PRELOAD_LENGTH(PRELOAD, 0, 7),
        USER_SGPR_KERNARG_PRELOAD_OFFSET(PRELOAD, 7, 9);

        private final int firstBit;
        private final int width;

        Field(int byteOffset, int shift, int width) {
            this.firstBit = Byte.SIZE * byteOffset + shift;
            this.width = width;
        }

        /** The offset of the byte that holds its lowest bit. */
        public int byteOffset() {
            return firstBit / Byte.SIZE;
        }

        private long mask() {
            return -1L >>> (Long.SIZE - width);
        }
    }

    /** No field crosses from one of these words to the next. */
    private final long[] words = new long[SIZE / Long.BYTES];

    /** A descriptor of all zeros. */
    public KernelDescriptor() {}

    public static KernelDescriptor read(byte[] bytes) {
        if (bytes.length != SIZE) {
            throw new MalformedBinaryException("a kernel descriptor has " + SIZE + " bytes, not " + bytes.length);
        }
        KernelDescriptor descriptor = new KernelDescriptor();
        for (int i = 0; i < SIZE; i++) {
            descriptor.words[i / Long.BYTES] |= (bytes[i] & 0xffL) << (Byte.SIZE * (i % Long.BYTES));
        }
        return descriptor;
    }

    public long get(Field field) {
        return (words[field.firstBit / Long.SIZE] >>> (field.firstBit % Long.SIZE)) & field.mask();
    }

    public boolean isSet(Field field) {
        return get(field) != 0;
    }

    public void set(Field field, long value) {
        if ((value & ~field.mask()) != 0) {
            throw new IllegalArgumentException(value + " does not fit in " + field);
        }
        int word = field.firstBit / Long.SIZE;
        int shift = field.firstBit % Long.SIZE;
        words[word] = (words[word] & ~(field.mask() << shift)) | (value << shift);
    }

    public void set(Field field, boolean value) {
        set(field, value ? 1 : 0);
    }

    public byte[] toBytes() {
        byte[] bytes = new byte[SIZE];
        for (int i = 0; i < SIZE; i++) {
            bytes[i] = (byte) (words[i / Long.BYTES] >>> (Byte.SIZE * (i % Long.BYTES)));
        }
        return bytes;
    }
}
