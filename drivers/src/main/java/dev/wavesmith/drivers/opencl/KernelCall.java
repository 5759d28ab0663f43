package dev.wavesmith.drivers.opencl;

import static org.lwjgl.opencl.CL10.CL_ADDRESS_CLAMP;
import static org.lwjgl.opencl.CL10.CL_ADDRESS_CLAMP_TO_EDGE;
import static org.lwjgl.opencl.CL10.CL_ADDRESS_REPEAT;
import static org.lwjgl.opencl.CL10.CL_FILTER_LINEAR;
import static org.lwjgl.opencl.CL10.CL_FILTER_NEAREST;
import static org.lwjgl.opencl.CL10.CL_MEM_COPY_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateImage2D;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clCreateSampler;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueReadImage;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clReleaseKernel;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL10.clReleaseSampler;
import static org.lwjgl.opencl.CL10.clSetKernelArg;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;
import static org.lwjgl.opencl.CL11.CL_ADDRESS_MIRRORED_REPEAT;
import static org.lwjgl.system.MemoryUtil.NULL;

import dev.wavesmith.execution.device.Argument;
import dev.wavesmith.execution.device.Extent;
import dev.wavesmith.execution.device.Launch;
import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.execution.image.Image;
import dev.wavesmith.execution.image.Sampler;
import dev.wavesmith.execution.memory.ByteStorage;
import dev.wavesmith.execution.memory.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntSupplier;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLImageFormat;

/** One launch: copies the arguments to the device, runs the kernel, and copies buffers and images back. */
final class KernelCall implements AutoCloseable {
    private static final long COPIED = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    private static final int AXES = 3;

    private final long context;
    private final long queue;
    private final long kernel;
    private final IdentityHashMap<Storage, Long> buffers = new IdentityHashMap<>();
    private final List<Runnable> downloads = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();

    KernelCall(long context, long queue, long program, String name) {
        this.context = context;
        this.queue = queue;
        this.kernel = Status.created("kernel '" + name + "'", status -> clCreateKernel(program, name, status));
    }

    void bind(int index, Argument argument) {
        int status = switch (argument) {
            case Argument.Value value -> clSetKernelArg(kernel, index, direct(value.bytes()));
            case Argument.Local local -> clSetKernelArg(kernel, index, Math.max(local.size(), 1L));
            case Argument.Buffer buffer ->
                clSetKernelArg1p(kernel, index, buffers.computeIfAbsent(buffer.storage(), this::upload));
            case Argument.Texture texture -> clSetKernelArg1p(kernel, index, upload(texture.image()));
            case Argument.Sampling sampling -> clSetKernelArg1p(kernel, index, create(sampling.sampler()));
        };
        Status.check("set argument " + (index + 1), status);
    }

    void run(Launch launch) {
        int axes = launch.dimensions();
        PointerBuffer offset = sizes(launch.offset(), axes);
        PointerBuffer grid = sizes(launch.grid(), axes);
        PointerBuffer group = sizes(launch.group(), axes);
        Status.check("launch the kernel", clEnqueueNDRangeKernel(queue, kernel, axes, offset, grid, group, null, null));
        Status.check("finish the kernel", clFinish(queue));
        downloads.forEach(Runnable::run);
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
        CLImageFormat format = CLImageFormat.create()
                .set(image.order().openClCode(), image.type().openClCode());
        long handle = Status.created(
                "an image",
                status -> clCreateImage2D(context, COPIED, format, image.width(), image.height(), 0, bytes, status));
        PointerBuffer origin = sizes(Extent.ZERO, AXES);
        PointerBuffer region = sizes(new Extent(image.width(), image.height(), 1), AXES);
        IntSupplier read = () -> clEnqueueReadImage(queue, handle, true, origin, region, 0, 0, bytes, null, null);
        afterwards(handle, image.texels(), bytes, read);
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

    private static PointerBuffer sizes(Extent extent, int axes) {
        PointerBuffer sizes = BufferUtils.createPointerBuffer(axes);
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
