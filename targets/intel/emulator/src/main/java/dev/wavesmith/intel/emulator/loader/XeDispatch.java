package dev.wavesmith.intel.emulator.loader;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.intel.emulator.state.GroupMemory;
import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.emulator.state.SurfaceStates;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import dev.wavesmith.run.memory.FirstTouchStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One launch: its memory, and the state in which each thread starts. */
public final class XeDispatch {
    /** Where the payload lies in its heap. The low bits of this address, and of the others in the first register, hold
     * other things. */
    private static final int PAYLOAD_START = 0x1c0;

    private static final int OTHER_BITS = 0x15;
    private static final int MOST_PAYLOAD_BYTES = 1 << 16;

    // Where the first register has what, in bytes.
    private static final List<Integer> GROUP_ID_OFFSETS = List.of(4, 24, 28);
    private static final int THREAD_ID_OFFSET = 8;
    private static final int THREAD_COUNT_OFFSET = 11;
    private static final int SAMPLER_TABLE_OFFSET = 12;
    private static final int SCRATCH_SURFACE_OFFSET = 20;

    private final LoadedKernel kernel;
    private final KernelInfo info;
    private final Launch launch;
    private final List<LaunchArgument> arguments;
    private final DeviceMemory memory = new DeviceMemory();
    private final SurfaceStates surfaces = new SurfaceStates();
    private final LoadedZebin.Bases bases;
    private final IdentityHashMap<Storage, Long> buffers = new IdentityHashMap<>();
    private final ByteStorage shared;
    private final LoadedZebin program;
    private @Nullable PrintedRecords printed;
    private long localBytes;

    public XeDispatch(LoadedZebin program, LoadedKernel kernel, Launch launch, List<LaunchArgument> arguments) {
        this.program = program;
        this.kernel = kernel;
        this.launch = launch;
        this.arguments = arguments;
        info = kernel.info();
        bases = program.placeData(memory);
        localBytes = info.localBytes();
        int sharedBytes = Math.max(KernelInfo.sharedBytes(info.payload()), info.inlineBytes());
        require(sharedBytes, MOST_PAYLOAD_BYTES, "arguments");
        shared = new ByteStorage(sharedBytes);
        info.payload().stream()
                .sorted(Comparator.comparingInt(PayloadArgument::index))
                .forEach(this::patch);
        info.samplers().forEach(sampler -> surfaces.bind(sampler.index(), inlineSampler(sampler.index())));
        require(localBytes, XeGpu.LOCAL_BYTES, "local memory");
        require(info.scratchBytes(), XeGpu.SCRATCH_BYTES, "scratch memory for each thread");
    }

    private void require(long bytes, int most, String what) {
        if (bytes > most) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    "kernel '" + info.name() + "' needs " + bytes + " bytes of " + what + ", but Xe2 has " + most);
        }
    }

    public LoadedKernel kernel() {
        return kernel;
    }

    /** Gives what the kernel has printed, as the runtime does once a launch is over. */
    public void print(Consumer<String> output) {
        if (printed != null) {
            printed.print(output);
        }
    }

    private void patch(PayloadArgument entry) {
        switch (entry.kind()) {
            case ARG_BYVALUE -> {
                byte[] bytes =
                        argument(entry, LaunchArgument.ByValue.class).bytes().array();
                int start = entry.detail() instanceof PayloadArgument.Bytes piece
                        ? Math.min(piece.start(), bytes.length)
                        : 0;
                System.arraycopy(
                        bytes, start, shared.array(), entry.offset(), Math.min(entry.size(), bytes.length - start));
            }
            case GLOBAL_ID_OFFSET -> patch(shared, entry, launch.offset());
            case GLOBAL_SIZE -> patch(shared, entry, launch.grid());
            case GROUP_COUNT -> patch(shared, entry, launch.groupCount());
            case LOCAL_SIZE, ENQUEUED_LOCAL_SIZE -> patch(shared, entry, launch.group());
            default -> {
                long value = valueOf(entry);
                if (entry.size() > 0) {
                    shared.store(entry.offset(), Math.min(entry.size(), Long.BYTES), value);
                }
            }
        }
    }

    private static void patch(ByteStorage payload, PayloadArgument entry, Extent extent) {
        for (int axis = 0; axis < Math.min(3, entry.size() / Integer.BYTES); axis++) {
            payload.store(entry.offset() + (long) axis * Integer.BYTES, Integer.BYTES, extent.along(axis));
        }
    }

    private long valueOf(PayloadArgument entry) {
        return switch (entry.kind()) {
            case ARG_BYPOINTER -> pointer(entry);
            case WORK_DIMENSIONS -> launch.dimensions();
            case CONST_BASE -> bases.constants();
            case GLOBAL_BASE -> bases.globals();
            case PRIVATE_BASE_STATELESS -> memory.allocate("private memory", new FirstTouchStorage(word -> 0));
            case PRINTF_BUFFER -> {
                printed = new PrintedRecords(program.strings());
                yield memory.allocate("the buffer of printf", printed.buffer());
            }
            case INLINE_SAMPLER -> surfaces.add(inlineSampler(entry.index()));
            case SAMPLER_SNAP_WA -> {
                Sampler sampler = argument(entry, LaunchArgument.Sampling.class).sampler();
                yield sampler.addressing() == Sampler.Addressing.BORDER && !sampler.linear() ? -1 : 0;
            }
            case IMAGE_WIDTH -> image(entry).width();
            case IMAGE_HEIGHT -> image(entry).height();
            case IMAGE_CHANNEL_DATA_TYPE -> image(entry).type().openClCode();
            case IMAGE_CHANNEL_ORDER -> image(entry).order().openClCode();
            default ->
                throw new Fault(
                        Fault.Kind.UNSUPPORTED,
                        "the emulator cannot pass '"
                                + (entry.detail() instanceof PayloadArgument.Foreign(String kind) ? kind : entry.kind())
                                + "'");
        };
    }

    private Image image(PayloadArgument entry) {
        return argument(entry, LaunchArgument.Texture.class).image();
    }

    private <T extends LaunchArgument> T argument(PayloadArgument entry, Class<T> kind) {
        if (entry.index() < 0 || entry.index() >= arguments.size() || !kind.isInstance(arguments.get(entry.index()))) {
            throw new MalformedBinaryException("the payload of '" + info.name() + "' does not fit its parameters");
        }
        return kind.cast(arguments.get(entry.index()));
    }

    private long pointer(PayloadArgument entry) {
        return switch (entry.detail()) {
            case PayloadArgument.ImageHandle handle -> {
                surfaces.bind(handle.binding(), image(entry));
                yield surfaces.add(image(entry));
            }
            case PayloadArgument.SamplerHandle(int number) -> {
                Sampler sampler = argument(entry, LaunchArgument.Sampling.class).sampler();
                surfaces.bind(number, sampler);
                yield surfaces.add(sampler);
            }
            case PayloadArgument.LocalPointer(int alignment) -> {
                long start = ByteWriter.alignUp(localBytes, alignment);
                localBytes = start + argument(entry, LaunchArgument.Local.class).size();
                yield start;
            }
            default ->
                buffers.computeIfAbsent(
                        argument(entry, LaunchArgument.Buffer.class).storage(),
                        storage -> memory.allocate("argument " + (entry.index() + 1), storage));
        };
    }

    private Sampler inlineSampler(int index) {
        KernelInfo.InlineSamplerInfo sampler = info.samplers().stream()
                .filter(candidate -> candidate.index() == index)
                .findAny()
                .orElseThrow(() -> new MalformedBinaryException("there is no inline sampler " + index));
        Sampler.Addressing addressing = switch (sampler.addressing()) {
            case "clamp_edge" -> Sampler.Addressing.EDGE;
            case "repeat" -> Sampler.Addressing.REPEAT;
            case "mirror" -> Sampler.Addressing.MIRROR;
            default -> Sampler.Addressing.BORDER;
        };
        return new Sampler(sampler.isNormalized(), addressing, sampler.isLinear());
    }

    /** The threads of a work-group, about to run their first instruction. */
    public List<HardwareThread> start(Extent group) {
        Extent size = launch.sizeOfGroup(group);
        int count = (int) Math.ceilDiv(size.volume(), info.channels());
        ByteStorage payload = new ByteStorage(shared.array().clone());
        for (PayloadArgument entry : info.payload()) {
            if (entry.kind() == Kind.LOCAL_SIZE) {
                patch(payload, entry, size);
            }
        }
        int idStart = PAYLOAD_START + payload.size() - info.inlineBytes();
        int idBytes = info.localIds() * XeGpu.REGISTER_BYTES;
        ByteStorage heap = new ByteStorage((int) ByteWriter.alignUp(idStart + count * idBytes, XeGpu.REGISTER_BYTES));
        System.arraycopy(payload.array(), info.inlineBytes(), heap.array(), PAYLOAD_START, idStart - PAYLOAD_START);
        GroupMemory groupMemory = new GroupMemory(memory, surfaces, heap, new ByteStorage((int) localBytes), count);
        boolean idsInRegisters = hardwareMakesIds(size);
        List<HardwareThread> threads = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            long first = (long) index * info.channels();
            int channels = (int) Math.min(info.channels(), size.volume() - first);
            HardwareThread thread = new HardwareThread(groupMemory, info.registers(), info.scratchBytes(), channels);
            ByteStorage registers = thread.general;
            writeHeader(registers, group, index, count);
            thread.identify(Thread.currentThread().threadId() * XeGpu.MAXIMUM_GROUP_SIZE / info.channels() + index);
            if (idsInRegisters) {
                writeIds(registers, XeGpu.REGISTER_BYTES, size, first, channels);
                thread.address = info.skipOffset();
            } else {
                writeIds(heap, idStart + index * idBytes, size, first, channels);
            }
            int inlineStart = XeGpu.REGISTER_BYTES + (idsInRegisters ? idBytes : 0);
            System.arraycopy(payload.array(), 0, registers.array(), inlineStart, info.inlineBytes());
            threads.add(thread);
        }
        return threads;
    }

    /** The hardware counts in bit fields, so every axis but the last that has ids must be a power of two. */
    private boolean hardwareMakesIds(Extent size) {
        return info.skipOffset() > 0
                && IntStream.range(0, info.localIds() - 1).allMatch(axis -> Integer.bitCount(size.along(axis)) == 1);
    }

    private static void writeHeader(ByteStorage registers, Extent group, int index, int count) {
        registers.store(0, Integer.BYTES, PAYLOAD_START | OTHER_BITS);
        for (int axis = 0; axis < GROUP_ID_OFFSETS.size(); axis++) {
            registers.store(GROUP_ID_OFFSETS.get(axis), Integer.BYTES, group.along(axis));
        }
        registers.store(THREAD_ID_OFFSET, 1, index);
        registers.store(THREAD_COUNT_OFFSET, 1, count);
        registers.store(SCRATCH_SURFACE_OFFSET, Integer.BYTES, SurfaceStates.SCRATCH << 4 | OTHER_BITS);
        registers.store(SAMPLER_TABLE_OFFSET, Integer.BYTES, SurfaceStates.SAMPLER_TABLE | 1);
    }

    private void writeIds(ByteStorage place, int start, Extent size, long first, int channels) {
        for (int channel = 0; channel < channels; channel++) {
            Extent id = size.positionOf(first + channel);
            for (int axis = 0; axis < info.localIds(); axis++) {
                int offset = start + axis * XeGpu.REGISTER_BYTES + channel * Short.BYTES;
                place.store(offset, Short.BYTES, id.along(axis));
            }
        }
    }
}
