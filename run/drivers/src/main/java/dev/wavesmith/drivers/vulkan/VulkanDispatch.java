package dev.wavesmith.drivers.vulkan;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_64_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_WAIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_TYPE_TIMESTAMP;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;
import static org.lwjgl.vulkan.VK10.vkCmdResetQueryPool;
import static org.lwjgl.vulkan.VK10.vkCmdWriteTimestamp;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateQueryPool;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;
import static org.lwjgl.vulkan.VK10.vkDestroyPipelineLayout;
import static org.lwjgl.vulkan.VK10.vkDestroyQueryPool;
import static org.lwjgl.vulkan.VK10.vkDestroyShaderModule;
import static org.lwjgl.vulkan.VK10.vkGetQueryPoolResults;

import dev.wavesmith.drivers.SharedArrays;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.spirv.reflection.Reflection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageRequiredSubgroupSizeCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;

/** One launch: a pipeline that is specialized for its shape, and its arguments on the device. */
final class VulkanDispatch implements AutoCloseable {
    private static final int AXES = 3;

    /** Enough for the clocks of a GPU to rise, and for one run to go undisturbed. */
    private static final int TIMED_RUNS = 20;

    private final VulkanContext context;
    private final VkDevice device;
    private final Reflection.Kernel kernel;
    private final Launch launch;
    private final IdentityHashMap<byte[], DeviceBuffer> buffers = new IdentityHashMap<>();
    private final List<Runnable> releases = new ArrayList<>();
    private final ByteBuffer pushed = BufferUtils.createByteBuffer(Reflection.PUSH_CONSTANT_BYTES);
    private final ImageSet images;
    private long layout;
    private long pipeline;

    VulkanDispatch(VulkanContext context, Reflection.Kernel kernel, Launch launch) {
        this.context = context;
        this.device = context.device;
        this.kernel = kernel;
        this.launch = launch;
        this.images = new ImageSet(context, kernel.bindings());
        releases.add(images::close);
    }

    /** Runs the kernel once, and copies the buffers back. */
    void run(ByteBuffer module, List<LaunchArgument> given, long dataAddress) {
        SharedArrays shared = new SharedArrays(given);
        List<LaunchArgument> arguments = shared.arguments();
        checkShape();
        createPipeline(module, specializations(arguments));
        bind(arguments, dataAddress);
        images.upload(arguments);
        context.submit(commands -> {
            prepare(commands);
            dispatch(commands);
        });
        buffers.forEach((bytes, buffer) -> buffer.read(bytes));
        images.download();
        shared.merge();
    }

    /** Runs the kernel several times more, on whatever the buffers hold by then. */
    Duration bestTime() {
        if (context.timestampBits == 0) {
            throw new Fault(Fault.Kind.UNSUPPORTED, context.adapter.name() + " has no timestamps");
        }
        long[] ticks = new long[2 * TIMED_RUNS];
        long queries = createTimestamps(ticks.length);
        context.submit(commands -> {
            vkCmdResetQueryPool(commands, queries, 0, ticks.length);
            prepare(commands);
            for (int run = 0; run < TIMED_RUNS; run++) {
                VulkanContext.barrier(commands);
                vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, 2 * run);
                dispatch(commands);
                vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, 2 * run + 1);
            }
        });
        int flags = VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT;
        context.check(
                "read timestamps", vkGetQueryPoolResults(device, queries, 0, ticks.length, ticks, Long.BYTES, flags));
        long best = Long.MAX_VALUE;
        for (int run = 0; run < TIMED_RUNS; run++) {
            best = Math.min(
                    best, (ticks[2 * run + 1] - ticks[2 * run]) & (-1L >>> (Long.SIZE - context.timestampBits)));
        }
        return Duration.ofNanos(
                Math.round((double) best * context.adapter.limits().timestampPeriod()));
    }

    private long createTimestamps(int count) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkQueryPoolCreateInfo request = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(VK_QUERY_TYPE_TIMESTAMP)
                    .queryCount(count);
            long queries = context.created("timestamps", out -> vkCreateQueryPool(device, request, null, out));
            releases.add(() -> vkDestroyQueryPool(device, queries, null));
            return queries;
        }
    }

    private void checkShape() {
        if (kernel.subGroupSize() != 0 && !context.adapter.offersSubGroupsOf(kernel.subGroupSize())) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED,
                    context.adapter.name() + " has no sub-groups of " + kernel.subGroupSize() + " work-items");
        }
        VkPhysicalDeviceLimits limits = context.adapter.limits();
        for (int axis = 0; axis < AXES; axis++) {
            if (launch.grid().along(axis) % launch.group().along(axis) != 0) {
                throw new Fault(
                        Fault.Kind.BAD_LAUNCH,
                        "Vulkan needs whole work-groups, but " + launch.group() + " does not divide " + launch.grid());
            }
            requireAtMost(
                    launch.group().along(axis),
                    limits.maxComputeWorkGroupSize(axis),
                    "work-items in a group along axis " + axis);
            requireAtMost(
                    launch.groupCount().along(axis),
                    limits.maxComputeWorkGroupCount(axis),
                    "work-groups along axis " + axis);
        }
    }

    private void requireAtMost(long wanted, int limit, String what) {
        if (wanted > Integer.toUnsignedLong(limit)) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    context.adapter.name() + " allows " + limit + " " + what + ", not " + wanted);
        }
    }

    /** The values of the specialization constants, by id. */
    private Map<Integer, Integer> specializations(List<LaunchArgument> arguments) {
        Map<Integer, Integer> values = new LinkedHashMap<>();
        for (int axis = 0; axis < AXES; axis++) {
            values.put(Reflection.GROUP_SIZE_ID + axis, launch.group().along(axis));
            values.put(Reflection.GLOBAL_OFFSET_ID + axis, launch.offset().along(axis));
        }
        values.put(Reflection.DIMENSIONS_ID, launch.dimensions());
        long localBytes = kernel.localBytes();
        for (int index = 0; index < arguments.size(); index++) {
            if (arguments.get(index) instanceof LaunchArgument.Local local) {
                long size =
                        Math.ceilDiv(Math.max(local.size(), 1L), Reflection.LOCAL_GRANULE) * Reflection.LOCAL_GRANULE;
                values.put(kernel.slots().get(index).place(), (int) size);
                localBytes += size;
            }
        }
        requireAtMost(localBytes, context.adapter.limits().maxComputeSharedMemorySize(), "bytes of local memory");
        return values;
    }

    private void createPipeline(ByteBuffer module, Map<Integer, Integer> values) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkSpecializationMapEntry.Buffer entries = VkSpecializationMapEntry.calloc(values.size(), stack);
            ByteBuffer words = stack.malloc(values.size() * Integer.BYTES);
            values.forEach((id, value) -> {
                entries.get().set(id, words.position(), Integer.BYTES);
                words.putInt(value);
            });
            VkShaderModuleCreateInfo code =
                    VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(module);
            long shader =
                    context.created("a shader of the module", out -> vkCreateShaderModule(device, code, null, out));
            releases.add(() -> vkDestroyShaderModule(device, shader, null));
            VkPipelineLayoutCreateInfo ranges = VkPipelineLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pSetLayouts(stack.longs(images.createLayout()))
                    .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                            .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT)
                            .size(pushed.capacity()));
            layout = context.created("a pipeline layout", out -> vkCreatePipelineLayout(device, ranges, null, out));
            releases.add(() -> vkDestroyPipelineLayout(device, layout, null));
            VkComputePipelineCreateInfo.Buffer request =
                    VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            request.stage()
                    .sType$Default()
                    .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                    .module(shader)
                    .pName(stack.UTF8(kernel.name()))
                    .pSpecializationInfo(VkSpecializationInfo.calloc(stack)
                            .pMapEntries(entries.flip())
                            .pData(words.flip()));
            if (kernel.subGroupSize() != 0) {
                VkPipelineShaderStageRequiredSubgroupSizeCreateInfo lanes =
                        VkPipelineShaderStageRequiredSubgroupSizeCreateInfo.calloc(stack)
                                .sType$Default();
                MemoryUtil.memPutInt(
                        lanes.address() + VkPipelineShaderStageRequiredSubgroupSizeCreateInfo.REQUIREDSUBGROUPSIZE,
                        kernel.subGroupSize());
                request.stage().pNext(lanes);
            }
            pipeline = context.created(
                    "a pipeline for '" + kernel.name() + "'",
                    out -> vkCreateComputePipelines(device, VK_NULL_HANDLE, request, null, out));
            releases.add(() -> vkDestroyPipeline(device, pipeline, null));
        }
    }

    private void bind(List<LaunchArgument> arguments, long dataAddress) {
        ByteBuffer block = ByteBuffer.allocate(kernel.argumentBytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (int index = 0; index < kernel.slots().size(); index++) {
            Reflection.Slot slot = kernel.slots().get(index);
            if (slot.kind() == Reflection.Kind.DATA) {
                block.putLong(slot.place(), dataAddress);
            } else if (arguments.get(index) instanceof LaunchArgument.ByValue value) {
                block.put(slot.place(), value.bytes().array());
            } else if (arguments.get(index) instanceof LaunchArgument.Texture(Image image)) {
                block.putInt(
                        slot.place(), image.order().openClCode() | image.type().openClCode() << Short.SIZE);
            } else if (arguments.get(index) instanceof LaunchArgument.Sampling(Sampler sampler)) {
                block.putInt(slot.place(), sampler.openClFlags());
            } else if (arguments.get(index) instanceof LaunchArgument.Buffer buffer) {
                if (!(buffer.storage() instanceof ByteStorage bytes)) {
                    throw new Fault(Fault.Kind.BAD_LAUNCH, "a Vulkan device needs buffers of a known size");
                }
                block.putLong(
                        slot.place(),
                        bytes.size() == 0
                                ? 0
                                : buffers.computeIfAbsent(bytes.array(), this::upload)
                                        .address());
            }
        }
        if (kernel.pushesArguments()) {
            pushed.put(0, block.array());
        } else {
            pushed.putLong(0, upload(block.array()).address());
        }
    }

    private DeviceBuffer upload(byte[] bytes) {
        DeviceBuffer buffer = new DeviceBuffer(context, bytes.length);
        releases.add(buffer::close);
        buffer.write(bytes);
        return buffer;
    }

    private void prepare(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        images.bind(commands, layout);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed);
    }

    private void dispatch(VkCommandBuffer commands) {
        Extent groups = launch.groupCount();
        vkCmdDispatch(commands, groups.x(), groups.y(), groups.z());
    }

    @Override
    public void close() {
        releases.reversed().forEach(Runnable::run);
    }
}
