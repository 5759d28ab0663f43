package dev.wavesmith.drivers.vulkan;

import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.reflection.Reflection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;

/**
 * One module on one Vulkan device. Its variables keep their values from one run to the next. Runs take turns, since
 * Vulkan lets only one thread use a queue.
 */
final class VulkanDevice implements Device {
    private final Instance instance;
    private final VulkanContext context;
    private final ByteBuffer module;
    private final Reflection reflection;
    private @Nullable DeviceBuffer data;
    private boolean isClosed;

    VulkanDevice(Instance instance, VulkanContext context, byte[] module, Reflection reflection) {
        this.instance = instance;
        this.context = context;
        this.module = BufferUtils.createByteBuffer(module.length).put(0, module);
        this.reflection = reflection;
    }

    @Override
    public List<Signature> kernels() {
        return reflection.kernels().stream().map(this::signature).toList();
    }

    private Signature signature(Reflection.Kernel kernel) {
        List<Parameter> parameters = new ArrayList<>();
        for (Reflection.Slot slot : kernel.slots()) {
            Parameter.Kind kind = switch (slot.kind()) {
                case VALUE -> Parameter.Kind.VALUE;
                case BUFFER -> Parameter.Kind.BUFFER;
                case LOCAL -> Parameter.Kind.LOCAL;
                case IMAGE -> Parameter.Kind.IMAGE;
                case SAMPLER -> Parameter.Kind.SAMPLER;
                case DATA -> null;
            };
            if (kind != null) {
                parameters.add(new Parameter(slot.name(), "", kind, slot.size()));
            }
        }
        List<Integer> group = kernel.requiredGroup();
        Extent required = group.getFirst() == 0 ? null : new Extent(group.get(0), group.get(1), group.get(2));
        return new Signature(
                kernel.name(), parameters, required, context.adapter.limits().maxComputeWorkGroupInvocations());
    }

    @Override
    public synchronized void run(Signature kernel, Launch launch, List<LaunchArgument> arguments) {
        try (VulkanDispatch dispatch = dispatch(kernel, launch)) {
            dispatch.run(module, arguments, dataAddress());
        }
    }

    @Override
    public synchronized Duration runTimed(Signature kernel, Launch launch, List<LaunchArgument> arguments) {
        try (VulkanDispatch dispatch = dispatch(kernel, launch)) {
            dispatch.run(module, arguments, dataAddress());
            return dispatch.bestTime();
        }
    }

    private VulkanDispatch dispatch(Signature kernel, Launch launch) {
        if (isClosed) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "the program has been closed");
        }
        return new VulkanDispatch(context, reflection.kernels().get(kernels().indexOf(kernel)), launch);
    }

    private long dataAddress() {
        if (data == null) {
            data = uploadData();
        }
        return data.address();
    }

    private DeviceBuffer uploadData() {
        DeviceBuffer buffer = new DeviceBuffer(context, reflection.data().size());
        try {
            buffer.write(reflection.data().placedAt(buffer.address()));
            return buffer;
        } catch (Fault fault) {
            buffer.close();
            throw fault;
        }
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            if (data != null) {
                data.close();
            }
            context.close();
            instance.close();
        }
    }
}
