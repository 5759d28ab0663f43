package dev.wavesmith.image;

import dev.wavesmith.api.KernelArgument;
import dev.wavesmith.api.KernelLaunch;
import dev.wavesmith.api.RunOptions;
import dev.wavesmith.image.Header.ArgumentKind;
import dev.wavesmith.image.Header.ArgumentStruct;
import dev.wavesmith.image.Header.LaunchStruct;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.nativeimage.c.type.CIntPointer;

/** A {@code wavesmith_launch}, with copies of its buffers and images for the kernel to work on. */
final class HostLaunch {
    private static final int AXES = 3;

    private final String kernel;
    private final int[] globalSize;
    private final int[] localSize;
    private final int[] offset;
    private final List<KernelArgument> arguments = new ArrayList<>();
    private final Map<HostMemory, byte[]> copies = new HashMap<>();
    private final RunOptions options;

    HostLaunch(LaunchStruct launch) {
        InvalidCall.unless(launch.isNonNull(), "the launch is NULL");
        LibraryEntry.checkVersion(launch.version());
        kernel = HostMemory.string(launch.kernel(), "");
        globalSize = untilZero(axes(launch.globalSize()));
        localSize = untilZero(axes(launch.localSize()));
        offset = axes(launch.offset());
        InvalidCall.unless(globalSize.length > 0, "the global size is 0");
        int count = HostMemory.count(launch.argumentCount());
        InvalidCall.unless(count == 0 || launch.arguments().isNonNull(), "the arguments are NULL");
        for (int index = 0; index < count; index++) {
            arguments.add(argument(launch.arguments().addressOf(index)));
        }
        options = options(launch);
    }

    RunOptions options() {
        return options;
    }

    /** The launch for a program with these kernels. */
    KernelLaunch among(List<String> kernels) {
        if (kernel.isEmpty() && kernels.size() != 1) {
            throw new InvalidCall("the launch names no kernel, and the program has " + kernels.size());
        }
        KernelLaunch launch = KernelLaunch.of(kernel.isEmpty() ? kernels.getFirst() : kernel, globalSize)
                .withOffset(offset)
                .withArguments(arguments);
        return localSize.length == 0 ? launch : launch.withLocalSize(localSize);
    }

    void writeBack() {
        copies.forEach(HostMemory::update);
    }

    private static RunOptions options(LaunchStruct launch) {
        RunOptions options = RunOptions.defaults().withCancellation(HostMemory.watch(launch.cancel()));
        if (launch.stepLimit() != 0) {
            options = options.withStepLimit(launch.stepLimit() < 0 ? Long.MAX_VALUE : launch.stepLimit());
        }
        return launch.threads() == 0 ? options : options.withThreads(HostMemory.count(launch.threads()));
    }

    private static int[] axes(CIntPointer sizes) {
        int[] axes = new int[AXES];
        for (int axis = 0; axis < AXES; axis++) {
            axes[axis] = sizes.read(axis);
            InvalidCall.unless(axes[axis] >= 0, "the sizes and offsets of a launch must be less than 2^31");
        }
        return axes;
    }

    private static int[] untilZero(int[] sizes) {
        int count = 0;
        while (count < sizes.length && sizes[count] != 0) {
            count++;
        }
        for (int axis = count; axis < sizes.length; axis++) {
            InvalidCall.unless(sizes[axis] == 0, "a launch has a size after one that is 0");
        }
        return Arrays.copyOf(sizes, count);
    }

    private KernelArgument argument(ArgumentStruct argument) {
        ArgumentKind kind = ArgumentKind.of(argument.kind());
        if (kind == null) {
            throw new InvalidCall("unknown kind of argument " + argument.kind());
        }
        return switch (kind) {
            case WAVESMITH_VALUE -> KernelArgument.value(memory(argument).read());
            case WAVESMITH_BUFFER -> KernelArgument.buffer(copyOf(memory(argument)));
            case WAVESMITH_LOCAL -> KernelArgument.local(HostMemory.count(argument.size()));
            case WAVESMITH_IMAGE -> image(argument);
            case WAVESMITH_SAMPLER -> sampler(memory(argument).read());
        };
    }

    private KernelArgument image(ArgumentStruct argument) {
        int width = argument.width();
        int height = argument.height();
        String format = HostMemory.string(argument.format(), "");
        byte[] texels = copyOf(memory(argument));
        return InvalidCall.ifRefused(() -> KernelArgument.image(width, height, format, texels));
    }

    private static KernelArgument sampler(byte[] flags) {
        InvalidCall.unless(flags.length == Integer.BYTES, "a sampler has 4 bytes");
        return KernelArgument.sampler(
                ByteBuffer.wrap(flags).order(ByteOrder.LITTLE_ENDIAN).getInt());
    }

    private static HostMemory memory(ArgumentStruct argument) {
        return HostMemory.of(argument.data(), argument.size());
    }

    /** Two copies of bytes that overlap would not see each other's changes. */
    private byte[] copyOf(HostMemory memory) {
        for (HostMemory other : copies.keySet()) {
            InvalidCall.unless(other.equals(memory) || !other.overlaps(memory), "two buffers overlap in part");
        }
        return copies.computeIfAbsent(memory, HostMemory::read);
    }
}
