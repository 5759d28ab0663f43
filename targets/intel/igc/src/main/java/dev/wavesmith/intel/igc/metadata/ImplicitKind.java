package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.SpirSpace;

/**
 * What the runtime can pass to a kernel after its own arguments. A constant's ordinal is its {@code argId} in today's
 * IGC, and the names of the arguments are IGC's, down to {@code imageHeigt}.
 */
public enum ImplicitKind {
    R0("r0", Type.I32, 8),
    PAYLOAD_HEADER("payloadHeader", Type.I32, 8),
    GLOBAL_OFFSET("globalOffset", Type.I32, 3),
    WORK_DIMENSIONS("workDim", Type.I32, 1),
    GROUP_COUNT("numWorkGroups", Type.I32, 3),
    GLOBAL_SIZE("globalSize", Type.I32, 3),
    LOCAL_SIZE("localSize", Type.I32, 3),
    ENQUEUED_LOCAL_SIZE("enqueuedLocalSize", Type.I32, 3),
    LOCAL_ID_X("localIdX", Type.I16, 1),
    LOCAL_ID_Y("localIdY", Type.I16, 1),
    LOCAL_ID_Z("localIdZ", Type.I16, 1),
    CONSTANT_BASE("constBase", SpirSpace.CONSTANT, 1),
    GLOBAL_BASE("globalBase", SpirSpace.GLOBAL, 1),
    PRIVATE_BASE("privateBase", SpirSpace.PRIVATE, 1),
    PRINTF_BUFFER("printfBuffer", SpirSpace.GLOBAL, 1),
    BUFFER_OFFSET("bufferOffset", Type.I32, 1),
    STRUCT_FLOAT("const_reg_fp32", Type.FLOAT, 1),
    STRUCT_QWORD("const_reg_qword", Type.I64, 1),
    STRUCT_DWORD("const_reg_dword", Type.I32, 1),
    STRUCT_WORD("const_reg_word", Type.I16, 1),
    STRUCT_BYTE("const_reg_byte", Type.I8, 1),
    IMAGE_HEIGHT("imageHeigt", Type.I32, 1),
    IMAGE_WIDTH("imageWidth", Type.I32, 1),
    IMAGE_DEPTH("imageDepth", Type.I32, 1),
    IMAGE_MIP_LEVELS("imageNumMipLevels", Type.I32, 1),
    IMAGE_CHANNEL_TYPE("imageDataType", Type.I32, 1),
    IMAGE_CHANNEL_ORDER("imageOrder", Type.I32, 1),
    IMAGE_ARRAY_SIZE("imageArrSize", Type.I32, 1),
    IMAGE_SAMPLES("imageNumSamples", Type.I32, 1),
    SAMPLER_ADDRESS("smpAddress", Type.I32, 1),
    SAMPLER_NORMALIZED("smpNormalized", Type.I32, 1),
    SAMPLER_SNAP("smpSnapWA", Type.I32, 1),
    INLINE_SAMPLER("inlineSampler", Type.I64, 1),
    VME_BLOCK_TYPE("vmeMbBlockType", Type.I32, 1),
    VME_SUBPIXEL_MODE("vmeSubpixelMode", Type.I32, 1),
    VME_SAD_ADJUST_MODE("vmeSadAdjustMode", Type.I32, 1),
    VME_SEARCH_PATH("vmeSearchPathType", Type.I32, 1),
    DEFAULT_QUEUE("deviceEnqueueDefaultDeviceQueue", SpirSpace.GLOBAL, 1),
    EVENT_POOL("deviceEnqueueEventPool", SpirSpace.GLOBAL, 1),
    MAX_GROUP_SIZE("deviceEnqueueMaxWorkgroupSize", Type.I32, 1),
    PARENT_EVENT("deviceEnqueueParentEvent", Type.I32, 1),
    PREFERRED_GROUP_MULTIPLE("deviceEnqueuePreferedWorkgroupMultiple", Type.I32, 1),
    OBJECT_ID("deviceEnqueueGetObjectId", Type.I32, 1),
    BLOCK_SIMD_SIZE("deviceEnqueueGetBlockSimdSize", Type.I32, 1),
    LOCAL_WINDOW_START("localMemStatelessWindowStartAddr", SpirSpace.GLOBAL, 1),
    LOCAL_WINDOW_SIZE("localMemStatelessWindowSize", Type.I32, 1),
    PRIVATE_MEMORY_SIZE("PrivateMemStatelessSize", Type.I32, 1),
    GRID_ORIGIN("stageInGridOrigin", Type.I32, 3),
    GRID_SIZE("stageInGridSize", Type.I32, 3),
    SYNC_BUFFER("syncBuffer", SpirSpace.GLOBAL, 1),
    RAY_GLOBAL_BUFFER("globalPointer", SpirSpace.GLOBAL, 1),
    RAY_LOCAL_BUFFER("localPointer", SpirSpace.GLOBAL, 1),
    RAY_INLINED_DATA("inlinedData", SpirSpace.GLOBAL, 2),
    RAY_STACK_ID("stackID", Type.I16, 1),
    BINDLESS_OFFSET("bindlessOffset", Type.I32, 1),
    IMPLICIT_BUFFER("implicitArgBuffer", SpirSpace.GLOBAL, 1),
    ASSERT_BUFFER("assertBufferPointer", SpirSpace.GLOBAL, 1),
    INDIRECT_DATA("indirectDataPointer", SpirSpace.GLOBAL, 1),
    SCRATCH("scratchPointer", SpirSpace.GLOBAL, 1),
    REGION_SIZE("regionGroupSize", Type.I32, 3),
    REGION_GROUP_COUNT("regionGroupWGCount", Type.I32, 1),
    REGION_BARRIER_BUFFER("regionGroupBarrierBuffer", SpirSpace.GLOBAL, 1),
    BUFFER_SIZE("bufferSize", Type.I64, 1);

    private static final int NO_POINTER = -1;

    private final String argumentName;
    private final Type scalar;
    private final int addressSpace;
    private final int lanes;

    ImplicitKind(String argumentName, Type scalar, int lanes) {
        this(argumentName, scalar, NO_POINTER, lanes);
    }

    ImplicitKind(String argumentName, int addressSpace, int lanes) {
        this(argumentName, Type.I8, addressSpace, lanes);
    }

    ImplicitKind(String argumentName, Type scalar, int addressSpace, int lanes) {
        this.argumentName = argumentName;
        this.scalar = scalar;
        this.addressSpace = addressSpace;
        this.lanes = lanes;
    }

    public String argumentName() {
        return argumentName;
    }

    public Type type(IrModule module) {
        Type element = addressSpace == NO_POINTER ? scalar : module.pointerTo(scalar, addressSpace);
        return module.types().scalarOrVector(element, lanes);
    }

    public boolean describesSampler() {
        return this == SAMPLER_ADDRESS || this == SAMPLER_NORMALIZED || this == SAMPLER_SNAP;
    }

    /** Tells whether the argument is a buffer, and so takes an entry of the binding table. */
    public boolean isBound() {
        return switch (this) {
            case CONSTANT_BASE, GLOBAL_BASE, PRIVATE_BASE, DEFAULT_QUEUE, EVENT_POOL -> true;
            case SYNC_BUFFER, RAY_GLOBAL_BUFFER, ASSERT_BUFFER -> true;
            default -> false;
        };
    }
}
