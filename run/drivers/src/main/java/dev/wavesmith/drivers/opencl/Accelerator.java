package dev.wavesmith.drivers.opencl;

import static org.lwjgl.opencl.CL10.CL_DEVICE_ADDRESS_BITS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_LOCAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_NAME;
import static org.lwjgl.opencl.CL10.CL_DEVICE_PLATFORM;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_GPU;
import static org.lwjgl.opencl.CL10.CL_DEVICE_VERSION;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clGetDeviceIDs;
import static org.lwjgl.opencl.CL10.clGetDeviceInfo;
import static org.lwjgl.opencl.CL10.clGetPlatformIDs;
import static org.lwjgl.opencl.CL21.CL_DEVICE_IL_VERSION;

import dev.wavesmith.drivers.Bindings;
import dev.wavesmith.run.fault.Fault;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;

/**
 * A device of some installed OpenCL platform.
 *
 * @param version as in {@code OpenCL 3.0 PoCL}
 * @param languages the versions of SPIR-V that it reads, in its own words
 */
record Accelerator(
        long handle,
        String name,
        boolean isGpu,
        String version,
        String languages,
        int addressBits,
        int maximumGroupSize) {
    static final String WHAT_TO_INSTALL = "install an OpenCL loader (ocl-icd-libopencl1 on Debian) and a driver that"
            + " reads SPIR-V, such as PoCL, Mesa's Rusticl or Intel's compute runtime";

    /** Of platforms, and of devices on each. Only the best one is used, and no machine has more. */
    private static final int MAX_LISTED = 64;

    /**
     * Every device, at least one: first those that read SPIR-V, and among those GPUs. One thread asks at a time, since
     * PoCL shows no devices to a second while it sets them up for the first.
     */
    static synchronized List<Accelerator> all() {
        List<Accelerator> all = new ArrayList<>();
        long[] platforms = platforms();
        PointerBuffer devices = BufferUtils.createPointerBuffer(MAX_LISTED);
        IntBuffer count = BufferUtils.createIntBuffer(1);
        for (long platform : platforms) {
            if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices, count) == CL_SUCCESS) {
                for (long device : first(devices, count)) {
                    all.add(describe(device));
                }
            }
        }
        if (all.isEmpty()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "no OpenCL device was found; " + WHAT_TO_INSTALL);
        }
        all.sort(Comparator.comparing(Accelerator::readsSpirv)
                .thenComparing(Accelerator::isGpu)
                .reversed());
        return all;
    }

    /** An older device may name SPIR-V for an extension, but it has no {@code clCreateProgramWithIL} to call. */
    boolean readsSpirv() {
        return languages.contains("SPIR-V") && version.compareTo("OpenCL 2.1") >= 0;
    }

    long platform() {
        return property(handle, CL_DEVICE_PLATFORM).getLong();
    }

    long localBytes() {
        return property(handle, CL_DEVICE_LOCAL_MEM_SIZE).getLong();
    }

    @Override
    public String toString() {
        return name + " (" + (isGpu ? "GPU, " : "") + (readsSpirv() ? languages : "does not read SPIR-V") + ")";
    }

    private static long[] platforms() {
        try {
            Bindings.configure();
            PointerBuffer platforms = BufferUtils.createPointerBuffer(MAX_LISTED);
            IntBuffer count = BufferUtils.createIntBuffer(1);
            return clGetPlatformIDs(platforms, count) == CL_SUCCESS ? first(platforms, count) : new long[0];
        } catch (LinkageError missingLibrary) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the OpenCL library could not be loaded; " + WHAT_TO_INSTALL);
        }
    }

    private static long[] first(PointerBuffer handles, IntBuffer count) {
        long[] first = new long[Math.min(count.get(0), MAX_LISTED)];
        for (int index = 0; index < first.length; index++) {
            first[index] = handles.get(index);
        }
        return first;
    }

    private static Accelerator describe(long device) {
        return new Accelerator(
                device,
                text(property(device, CL_DEVICE_NAME)),
                (property(device, CL_DEVICE_TYPE).getLong() & CL_DEVICE_TYPE_GPU) != 0,
                text(property(device, CL_DEVICE_VERSION)),
                text(property(device, CL_DEVICE_IL_VERSION)),
                property(device, CL_DEVICE_ADDRESS_BITS).getInt(),
                property(device, CL_DEVICE_MAX_WORK_GROUP_SIZE).getInt());
    }

    /** A property's bytes; zeros if the driver is too old to know it. */
    private static ByteBuffer property(long device, int name) {
        PointerBuffer size = BufferUtils.createPointerBuffer(1);
        clGetDeviceInfo(device, name, (ByteBuffer) null, size);
        ByteBuffer value = BufferUtils.createByteBuffer(Math.max(Long.BYTES, (int) size.get(0)));
        clGetDeviceInfo(device, name, value, null);
        return value;
    }

    /** A C string, without its terminator and padding. */
    static String text(ByteBuffer bytes) {
        return StandardCharsets.UTF_8.decode(bytes).toString().trim();
    }
}
