package dev.wavesmith.drivers.opencl;

import static org.lwjgl.opencl.CL10.CL_ADDRESS_CLAMP;
import static org.lwjgl.opencl.CL10.CL_ADDRESS_CLAMP_TO_EDGE;
import static org.lwjgl.opencl.CL10.CL_ADDRESS_REPEAT;
import static org.lwjgl.opencl.CL10.CL_FILTER_LINEAR;
import static org.lwjgl.opencl.CL10.CL_FILTER_NEAREST;
import static org.lwjgl.opencl.CL10.CL_KERNEL_LOCAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_MEM_COPY_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateImage2D;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clCreateSampler;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueReadImage;
import static org.lwjgl.opencl.CL10.clGetKernelWorkGroupInfo;
import static org.lwjgl.opencl.CL10.clReleaseEvent;
import static org.lwjgl.opencl.CL10.clReleaseKernel;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL10.clReleaseSampler;
import static org.lwjgl.opencl.CL10.clSetKernelArg;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;
import static org.lwjgl.opencl.CL10.clWaitForEvents;
import static org.lwjgl.opencl.CL11.CL_ADDRESS_MIRRORED_REPEAT;
import static org.lwjgl.system.MemoryUtil.NULL;

import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.Storage;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLImageFormat;
import org.lwjgl.system.MemoryStack;

/** One launch: copies the arguments to the device, runs the kernel, and copies buffers and images back. */
final class KernelCall implements AutoCloseable {
    private static final long COPIED = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;

    private final Accelerator accelerator;
    private final long context;
    private final long queue;
    private final long kernel;
    private final IdentityHashMap<Storage, Long> buffers = new IdentityHashMap<>();
    private final Map<Image, Long> images = new HashMap<>();
    private final List<Runnable> downloads = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();

    KernelCall(Accelerator accelerator, long context, long queue, long program, String name) {
        this.accelerator = accelerator;
        this.context = context;
        this.queue = queue;
        this.kernel = Status.created("kernel '" + name + "'", status -> clCreateKernel(program, name, status));
    }

    void bind(int index, LaunchArgument argument) {
        int status = switch (argument) {
            case LaunchArgument.ByValue value -> setValue(index, direct(value.bytes()));
            case LaunchArgument.Local local -> clSetKernelArg(kernel, index, Math.max(local.size(), 1L));
            case LaunchArgument.Buffer buffer ->
                clSetKernelArg1p(kernel, index, buffers.computeIfAbsent(buffer.storage(), this::upload));
            case LaunchArgument.Texture texture ->
                clSetKernelArg1p(kernel, index, images.computeIfAbsent(texture.image(), this::upload));
            case LaunchArgument.Sampling sampling -> clSetKernelArg1p(kernel, index, create(sampling.sampler()));
        };
        Status.check("set argument " + (index + 1), status);
    }

    /** The bindings pass on only the address, which does not keep the bytes from being collected. */
    private int setValue(int index, ByteBuffer bytes) {
        try {
            return clSetKernelArg(kernel, index, bytes);
        } finally {
            Reference.reachabilityFence(bytes);
        }
    }

    void run(Launch launch) {
        checkLocalMemory();
        int axes = launch.dimensions();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer offset = sizes(launch.offset(), axes, stack);
            PointerBuffer grid = sizes(launch.grid(), axes, stack);
            PointerBuffer group = sizes(launch.group(), axes, stack);
            PointerBuffer event = stack.mallocPointer(1);
            Status.check(
                    "launch the kernel", clEnqueueNDRangeKernel(queue, kernel, axes, offset, grid, group, null, event));
            // Only its event tells that a command has failed; clFinish need not.
            int status = clWaitForEvents(event);
            clReleaseEvent(event.get(0));
            Status.check("finish the kernel", status);
        }
        downloads.forEach(Runnable::run);
    }

    /** A driver should refuse such a launch, but PoCL runs it and the process dies. */
    private void checkLocalMemory() {
        long[] needed = new long[1];
        Status.check(
                "measure the kernel's local memory",
                clGetKernelWorkGroupInfo(kernel, accelerator.handle(), CL_KERNEL_LOCAL_MEM_SIZE, needed, null));
        long limit = accelerator.localBytes();
        if (needed[0] > limit) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    accelerator.name() + " allows " + limit + " bytes of local memory, not " + needed[0]);
        }
    }

    @Override
    public void close() {
        clReleaseKernel(kernel);
        releases.forEach(Runnable::run);
    }

    private long upload(Storage storage) {
        ByteBuffer bytes = direct(storage);
        if (!bytes.hasRemaining()) {
            return NULL;
        }
        long buffer = Status.created("a buffer", status -> clCreateBuffer(context, COPIED, bytes, status));
        afterwards(buffer, storage, bytes, () -> clEnqueueReadBuffer(queue, buffer, true, 0, bytes, null, null));
        return buffer;
    }

    private long upload(Image image) {
        ByteBuffer bytes = direct(image.texels());
        long handle = Status.created("an image", status -> {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                CLImageFormat format = CLImageFormat.malloc(stack)
                        .set(image.order().openClCode(), image.type().openClCode());
                return clCreateImage2D(context, COPIED, format, image.width(), image.height(), 0, bytes, status);
            }
        });
        afterwards(handle, image.texels(), bytes, () -> {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                PointerBuffer region = stack.pointers(image.width(), image.height(), 1);
                return clEnqueueReadImage(
                        queue, handle, true, stack.pointers(0, 0, 0), region, 0, 0, bytes, null, null);
            }
        });
        return handle;
    }

    private void afterwards(long memory, Storage storage, ByteBuffer bytes, IntSupplier read) {
        releases.add(() -> clReleaseMemObject(memory));
        downloads.add(() -> {
            Status.check("read a result", read.getAsInt());
            bytes.get(0, array(storage));
        });
    }

    private long create(Sampler sampler) {
        int addressing = switch (sampler.addressing()) {
            case EDGE -> CL_ADDRESS_CLAMP_TO_EDGE;
            case BORDER -> CL_ADDRESS_CLAMP;
            case REPEAT -> CL_ADDRESS_REPEAT;
            case MIRROR -> CL_ADDRESS_MIRRORED_REPEAT;
        };
        int filter = sampler.linear() ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
        long handle = Status.created(
                "a sampler", status -> clCreateSampler(context, sampler.normalized(), addressing, filter, status));
        releases.add(() -> clReleaseSampler(handle));
        return handle;
    }

    private static PointerBuffer sizes(Extent extent, int axes, MemoryStack stack) {
        PointerBuffer sizes = stack.mallocPointer(axes);
        for (int axis = 0; axis < axes; axis++) {
            sizes.put(axis, extent.along(axis));
        }
        return sizes;
    }

    private static ByteBuffer direct(Storage storage) {
        byte[] array = array(storage);
        return BufferUtils.createByteBuffer(array.length).put(0, array);
    }

    private static byte[] array(Storage storage) {
        if (storage instanceof ByteStorage bytes) {
            return bytes.array();
        }
        throw new Fault(Fault.Kind.BAD_LAUNCH, "an OpenCL device needs buffers of a known size");
    }
}
