package dev.wavesmith.drivers.opencl;

import static org.lwjgl.opencl.CL10.CL_CONTEXT_PLATFORM;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_BUILD_LOG;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clGetProgramBuildInfo;
import static org.lwjgl.opencl.CL10.clReleaseCommandQueue;
import static org.lwjgl.opencl.CL10.clReleaseContext;
import static org.lwjgl.opencl.CL10.clReleaseProgram;
import static org.lwjgl.opencl.CL21.clCreateProgramWithIL;
import static org.lwjgl.system.MemoryUtil.NULL;

import dev.wavesmith.drivers.SharedArrays;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import java.nio.ByteBuffer;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;

/**
 * One module on one OpenCL device. The driver builds it at the first run, after the arguments have been checked. Runs
 * take turns.
 */
final class OpenClDevice implements Device {
    private final Accelerator accelerator;
    private final ByteBuffer module;
    private final List<Signature> kernels;
    private long context = NULL;
    private long queue = NULL;
    private long program = NULL;
    private boolean isClosed;

    OpenClDevice(Accelerator accelerator, byte[] module, List<Signature> kernels) {
        this.accelerator = accelerator;
        this.module = BufferUtils.createByteBuffer(module.length).put(0, module);
        this.kernels = kernels;
    }

    @Override
    public List<Signature> kernels() {
        return kernels;
    }

    @Override
    public synchronized void run(Signature kernel, Launch launch, List<LaunchArgument> arguments) {
        if (isClosed) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "the program has been closed");
        }
        if (program == NULL) {
            build();
        }
        SharedArrays shared = new SharedArrays(arguments);
        try (KernelCall call = new KernelCall(accelerator, context, queue, program, kernel.name())) {
            for (int index = 0; index < arguments.size(); index++) {
                call.bind(index, shared.arguments().get(index));
            }
            call.run(launch);
        }
        shared.merge();
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        release();
    }

    private void release() {
        if (program != NULL) {
            clReleaseProgram(program);
        }
        if (queue != NULL) {
            clReleaseCommandQueue(queue);
        }
        if (context != NULL) {
            clReleaseContext(context);
        }
        program = NULL;
        queue = NULL;
        context = NULL;
    }

    private void build() {
        release();
        long device = accelerator.handle();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer properties = stack.pointers(CL_CONTEXT_PLATFORM, accelerator.platform(), NULL);
            context = Status.created("a context", status -> clCreateContext(properties, device, null, NULL, status));
        }
        queue = Status.created("a queue", status -> clCreateCommandQueue(context, device, 0, status));
        program = Status.created("the program", status -> clCreateProgramWithIL(context, module, status));
        int status = clBuildProgram(program, device, "", null, NULL);
        if (status != CL_SUCCESS) {
            String log = buildLog();
            release();
            throw new Fault(
                    Fault.Kind.BAD_PROGRAM,
                    accelerator.name() + " could not build the module (error " + status + ")"
                            + (log.isEmpty() ? "" : ":\n" + log));
        }
    }

    private String buildLog() {
        PointerBuffer size = BufferUtils.createPointerBuffer(1);
        clGetProgramBuildInfo(program, accelerator.handle(), CL_PROGRAM_BUILD_LOG, (ByteBuffer) null, size);
        ByteBuffer log = BufferUtils.createByteBuffer((int) size.get(0) + 1);
        clGetProgramBuildInfo(program, accelerator.handle(), CL_PROGRAM_BUILD_LOG, log, null);
        return Accelerator.text(log);
    }
}
