package dev.wavesmith.amdgpu.compiler.abi;

import java.util.Locale;

/** A value that the runtime stores after a kernel's own arguments. Offsets count from the implicit argument pointer. */
public enum HiddenArgument {
    BLOCK_COUNT_X(0, 4),
    BLOCK_COUNT_Y(4, 4),
    BLOCK_COUNT_Z(8, 4),
    GROUP_SIZE_X(12, 2),
    GROUP_SIZE_Y(14, 2),
    GROUP_SIZE_Z(16, 2),
    REMAINDER_X(18, 2),
    REMAINDER_Y(20, 2),
    REMAINDER_Z(22, 2),
    GLOBAL_OFFSET_X(40, 8, 0, ""),
    GLOBAL_OFFSET_Y(48, 8, 8, ""),
    GLOBAL_OFFSET_Z(56, 8, 16, ""),
    GRID_DIMS(64, 2),
    PRINTF_BUFFER(72, 8, 24, ""),
    HOSTCALL_BUFFER(80, 8, 24, "amdgpu-no-hostcall-ptr"),
    MULTIGRID_SYNC_ARG(88, 8, 48, "amdgpu-no-multigrid-sync-arg"),
    HEAP_V1(96, 8, HiddenArgument.ABSENT, "amdgpu-no-heap-ptr"),
    DEFAULT_QUEUE(104, 8, 32, "amdgpu-no-default-queue"),
    COMPLETION_ACTION(112, 8, 40, "amdgpu-no-completion-action"),
    DYNAMIC_LDS_SIZE(120, 4),
    /** The high half of the flat address of scratch memory, for GPUs without aperture registers. */
    PRIVATE_BASE(192, 4),
    /** The same for LDS. */
    SHARED_BASE(196, 4),
    QUEUE_PTR(200, 8, HiddenArgument.ABSENT, "amdgpu-no-queue-ptr");

    /** The offset of an argument that a code object version does not have. */
    public static final int ABSENT = -1;

    private final int offset;
    private final int size;
    private final int version4Offset;
    private final String waiver;
    private final String valueKind = "hidden_" + name().toLowerCase(Locale.ROOT);

    HiddenArgument(int offset, int size) {
        this(offset, size, ABSENT, "");
    }

    HiddenArgument(int offset, int size, int version4Offset, String waiver) {
        this.offset = offset;
        this.size = size;
        this.version4Offset = version4Offset;
        this.waiver = waiver;
    }

    public int offset(Platform platform) {
        return platform.hasGridInImplicitArguments() ? offset : version4Offset;
    }

    public int size() {
        return size;
    }

    /** The function attribute by which a kernel promises not to read it; empty if there is none. */
    String waiver() {
        return waiver;
    }

    /** Its {@code .value_kind} in the metadata. */
    public String valueKind() {
        return valueKind;
    }
}
