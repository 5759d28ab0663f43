package dev.wavesmith.amdgpu.compiler.mir;

import org.jspecify.annotations.Nullable;

/** A value that a kernel finds in registers when it starts, in the order in which the hardware lays them out. */
public enum Input {
    SCRATCH_DESCRIPTOR(Kind.USER, 4, null),
    DISPATCH_POINTER(Kind.USER, 2, "amdgpu-no-dispatch-ptr"),
    QUEUE_POINTER(Kind.USER, 2, "amdgpu-no-queue-ptr"),
    /** In a callee, this register points at the implicit arguments instead. */
    KERNARG_POINTER(Kind.USER, 2, null),
    DISPATCH_ID(Kind.USER, 2, "amdgpu-no-dispatch-id"),
    FLAT_SCRATCH_INIT(Kind.USER, 2, "amdgpu-no-flat-scratch-init"),
    WORKGROUP_ID_X(Kind.SYSTEM, 1, "amdgpu-no-workgroup-id-x"),
    WORKGROUP_ID_Y(Kind.SYSTEM, 1, "amdgpu-no-workgroup-id-y"),
    WORKGROUP_ID_Z(Kind.SYSTEM, 1, "amdgpu-no-workgroup-id-z"),
    SCRATCH_WAVE_OFFSET(Kind.SYSTEM, 1, null),
    /** Only a callee gets this in a register; a kernel knows its own. */
    LDS_KERNEL_ID(Kind.SYSTEM, 1, "amdgpu-no-lds-kernel-id"),
    WORKITEM_ID_X(Kind.VECTOR, 1, "amdgpu-no-workitem-id-x"),
    WORKITEM_ID_Y(Kind.VECTOR, 1, "amdgpu-no-workitem-id-y"),
    WORKITEM_ID_Z(Kind.VECTOR, 1, "amdgpu-no-workitem-id-z");

    /** Who writes an input, and where. */
    public enum Kind {
        /** SGPRs that the command processor fills. */
        USER,
        /** SGPRs that follow them, filled for each wave. */
        SYSTEM,
        VECTOR
    }

    private final Kind kind;
    private final int dwords;
    private final @Nullable String waiver;

    Input(Kind kind, int dwords, @Nullable String waiver) {
        this.kind = kind;
        this.dwords = dwords;
        this.waiver = waiver;
    }

    public Kind kind() {
        return kind;
    }

    public int dwords() {
        return dwords;
    }

    /** The function attribute that promises that this input is not needed, if there is one. */
    public @Nullable String waiver() {
        return waiver;
    }
}
