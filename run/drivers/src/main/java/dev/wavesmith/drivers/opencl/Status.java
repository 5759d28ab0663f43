package dev.wavesmith.drivers.opencl;

import dev.wavesmith.run.fault.Fault;
import java.nio.IntBuffer;
import java.util.function.ToLongFunction;
import org.lwjgl.BufferUtils;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;

/** Turns OpenCL's error codes into faults that say what was being done. */
final class Status {
    private Status() {}

    static void check(String action, int status) {
        if (status != CL10.CL_SUCCESS) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "the OpenCL driver could not " + action + ": " + describe(status));
        }
    }

    /** Calls a function that returns a handle and stores its status. */
    static long created(String what, ToLongFunction<IntBuffer> create) {
        IntBuffer status = BufferUtils.createIntBuffer(1);
        long handle = create.applyAsLong(status);
        check("create " + what, status.get(0));
        return handle;
    }

    private static String describe(int status) {
        String reason = switch (status) {
            case CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE, CL10.CL_OUT_OF_HOST_MEMORY -> "out of memory";
            case CL10.CL_OUT_OF_RESOURCES -> "out of resources";
            case CL10.CL_INVALID_BUFFER_SIZE, CL10.CL_INVALID_IMAGE_SIZE -> "the size is not supported";
            case CL10.CL_IMAGE_FORMAT_NOT_SUPPORTED -> "the image format is not supported";
            case CL10.CL_INVALID_WORK_GROUP_SIZE -> "the work-group is too large, or its size does not divide the grid";
            case CL10.CL_INVALID_WORK_ITEM_SIZE -> "the work-group is too large along one axis";
            case CL10.CL_INVALID_ARG_SIZE -> "the size is wrong";
            case CL10.CL_INVALID_VALUE, CL10.CL_INVALID_BINARY -> "it was refused as invalid";
            case CL12.CL_LINK_PROGRAM_FAILURE, CL10.CL_BUILD_PROGRAM_FAILURE -> "the build failed";
            default -> "it failed";
        };
        return reason + " (error " + status + ")";
    }
}
