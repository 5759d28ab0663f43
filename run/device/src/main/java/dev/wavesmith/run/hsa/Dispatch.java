package dev.wavesmith.run.hsa;

import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import dev.wavesmith.run.memory.Storage;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one launch, set up as a runtime would. Buffers are allocated first and in order, so a pointer argument
 * has the same value on the interpreter and on the emulator.
 */
public final class Dispatch {
    private static final int PACKET_SIZE = 64;
    private static final int PACKET_TYPE_KERNEL_DISPATCH = 2;
    private static final int PACKET_SETUP = 2;
    private static final int PACKET_GROUP_SIZE = 4;
    private static final int PACKET_GRID_SIZE = 12;
    private static final int PACKET_PRIVATE_SIZE = 24;
    private static final int PACKET_LOCAL_SIZE = 28;
    private static final int PACKET_KERNARG_ADDRESS = 40;

    private static final int QUEUE_SIZE = 256;
    private static final int QUEUE_LOCAL_APERTURE = 0x40;
    private static final int QUEUE_PRIVATE_APERTURE = 0x44;

    /** That of the largest OpenCL type, {@code long16}, is 128, but no access to local memory needs more than this. */
    private static final int LOCAL_ALIGNMENT = 16;

    /** Several times the LDS of any GPU. Every group that runs gets this much from the heap. */
    private static final int MAXIMUM_LOCAL_SIZE = 1 << 20;

    private final Launch launch;
    private final DeviceMemory memory = new DeviceMemory();
    private final Descriptors descriptors = new Descriptors(memory);
    private final IdentityHashMap<Storage, Long> buffers = new IdentityHashMap<>();
    private final long[] pointers;
    private final int fixedLocalSize;
    private final long queue;
    private int localSize;
    private @Nullable PrintfBuffer printed;

    /** Places the arguments. Local ones follow the {@code fixedLocalSize} bytes of the kernel's own variables. */
    public Dispatch(Launch launch, List<LaunchArgument> arguments, int fixedLocalSize) {
        this.launch = launch;
        this.fixedLocalSize = fixedLocalSize;
        localSize = fixedLocalSize;
        pointers = new long[arguments.size()];
        for (int index = 0; index < pointers.length; index++) {
            pointers[index] = place("argument " + (index + 1), arguments.get(index));
        }
        ByteStorage fields = new ByteStorage(QUEUE_SIZE);
        fields.store(QUEUE_LOCAL_APERTURE, 4, DeviceMemory.LOCAL_APERTURE);
        fields.store(QUEUE_PRIVATE_APERTURE, 4, DeviceMemory.PRIVATE_APERTURE);
        queue = allocateConstant("the queue", fields);
    }

    private long place(String name, LaunchArgument argument) {
        if (argument instanceof LaunchArgument.Buffer buffer) {
            return buffers.computeIfAbsent(buffer.storage(), storage -> memory.allocate(name, storage));
        }
        if (argument instanceof LaunchArgument.ByValue value) {
            for (LaunchArgument.Pointee pointee : value.pointees()) {
                value.bytes().store(pointee.offset(), Long.BYTES, memory.allocate(name, pointee.storage()));
            }
        }
        if (argument instanceof LaunchArgument.Local local) {
            int start = Math.ceilDiv(localSize, LOCAL_ALIGNMENT) * LOCAL_ALIGNMENT;
            if (local.size() < 0 || local.size() > MAXIMUM_LOCAL_SIZE - start) {
                throw new Fault(Fault.Kind.BAD_LAUNCH, name + " asks for more local memory than any GPU has");
            }
            localSize = start + local.size();
            return start;
        }
        if (argument instanceof LaunchArgument.Texture texture) {
            return descriptors.add(name, texture.image());
        }
        return argument instanceof LaunchArgument.Sampling sampling ? descriptors.add(name, sampling.sampler()) : 0;
    }

    public Launch launch() {
        return launch;
    }

    public DeviceMemory memory() {
        return memory;
    }

    public Descriptors descriptors() {
        return descriptors;
    }

    /** What the kernel gets for an argument that is not a value: an address, or an offset into local memory. */
    public long pointer(int argument) {
        return pointers[argument];
    }

    /** The bytes of local memory in a work-group, local arguments included. */
    public int localSize() {
        return localSize;
    }

    int dynamicLocalSize() {
        return localSize - fixedLocalSize;
    }

    /** The address of the queue's fields, where GPUs before gfx9 find the apertures. */
    public long queue() {
        return queue;
    }

    /** Adds the buffer for {@code printf}, and returns its address. */
    long allocatePrintfBuffer() {
        printed = new PrintfBuffer();
        return memory.allocate("the buffer of printf", printed.bytes());
    }

    /** Gives the text of each call of {@code printf} so far, by the formats in a code object's metadata. */
    public void print(List<String> formats, Consumer<String> output) {
        if (printed != null) {
            printed.print(formats, output);
        }
    }

    /** Adds memory that the kernel may only read, and returns its address. */
    public long allocateConstant(String name, ByteStorage bytes) {
        return memory.allocate(name, bytes, PACKET_SIZE, false);
    }

    /** Writes the hidden arguments that describe the launch, in the layout of code object version 5, from {@code start} on. */
    public void writeHiddenArguments(ByteStorage segment, int start) {
        for (RuntimeArgument argument : RuntimeArgument.values()) {
            if (argument != RuntimeArgument.PRINTF_BUFFER) {
                segment.store((long) start + argument.offset(), argument.size(), argument.valueIn(this));
            }
        }
    }

    /** Adds the HSA kernel dispatch packet, and returns its address. */
    public long allocatePacket(long kernargAddress, int privateSize) {
        ByteStorage packet = new ByteStorage(PACKET_SIZE);
        packet.store(0, 2, PACKET_TYPE_KERNEL_DISPATCH);
        packet.store(PACKET_SETUP, 2, launch.dimensions());
        for (int axis = 0; axis < 3; axis++) {
            packet.store(PACKET_GROUP_SIZE + 2L * axis, 2, launch.group().along(axis));
            packet.store(PACKET_GRID_SIZE + 4L * axis, 4, launch.grid().along(axis));
        }
        packet.store(PACKET_PRIVATE_SIZE, 4, privateSize);
        packet.store(PACKET_LOCAL_SIZE, 4, localSize);
        packet.store(PACKET_KERNARG_ADDRESS, 8, kernargAddress);
        return allocateConstant("the dispatch packet", packet);
    }
}
