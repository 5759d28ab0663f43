package dev.wavesmith.benchmarks;

import dev.wavesmith.amdgpu.emulator.CycleEstimate;
import dev.wavesmith.amdgpu.emulator.Emulator;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.FirstTouchStorage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Runs one work-group of each kernel on the emulator, on inputs that depend only on the kernel's signature. Integers are
 * a little larger than the group, so that most bounds checks pass and loops stay short.
 */
final class TrialRuns {
    private static final int SIDE = 8;
    private static final int LOCAL_BYTES = 4096;
    private static final RunLimits LIMITS = new RunLimits(400_000, 1);

    private TrialRuns() {}

    /** Leaves out the kernels that fault or do not end. */
    static Map<String, CycleEstimate> estimateAll(byte[] codeObject) {
        Emulator emulator = Emulator.load(codeObject, LIMITS);
        Map<String, CycleEstimate> estimates = new HashMap<>();
        for (Signature kernel : emulator.kernels()) {
            Extent group = Objects.requireNonNullElse(kernel.requiredGroup(), new Extent(SIDE, SIDE, 1));
            List<LaunchArgument> arguments = new ArrayList<>();
            for (Parameter parameter : kernel.parameters()) {
                arguments.add(argument(parameter, (long) arguments.size() << Integer.SIZE));
            }
            CycleEstimate estimate = new CycleEstimate(_ -> {});
            try {
                emulator.observedBy(estimate).run(kernel, new Launch(2, group, group, Extent.ZERO), arguments);
                estimates.put(kernel.name(), estimate);
            } catch (Fault fault) {
                if (fault.kind() == Fault.Kind.HAZARD || fault.kind() == Fault.Kind.MISSING_WAIT) {
                    System.err.println("benchmark: warning: " + kernel.name() + ": " + fault.getMessage());
                }
            }
        }
        return estimates;
    }

    private static LaunchArgument argument(Parameter parameter, long seed) {
        return switch (parameter.kind()) {
            case BUFFER ->
                new LaunchArgument.Buffer(
                        new FirstTouchStorage(word -> parameter.type().contains("int")
                                ? new SplittableRandom(seed + word).nextInt(SIDE)
                                : fraction(seed + word)));
            case LOCAL -> new LaunchArgument.Local(LOCAL_BYTES);
            case SAMPLER -> new LaunchArgument.Sampling(new Sampler(false, Sampler.Addressing.EDGE, false));
            case IMAGE ->
                new LaunchArgument.Texture(new Image(
                        2 * SIDE,
                        2 * SIDE,
                        ChannelOrder.RGBA,
                        ChannelType.F32,
                        new FirstTouchStorage(word -> fraction(seed + word))));
            case VALUE -> value(parameter, seed);
        };
    }

    private static LaunchArgument value(Parameter parameter, long seed) {
        ByteStorage bytes = new ByteStorage(parameter.size());
        for (int offset = 0; offset < parameter.size(); offset += Integer.BYTES) {
            int word = parameter.type().contains("float")
                    ? fraction(seed + offset)
                    : new SplittableRandom(seed + offset).nextInt(SIDE, 2 * SIDE);
            bytes.store(offset, Math.min(Integer.BYTES, parameter.size() - offset), word);
        }
        return new LaunchArgument.ByValue(bytes);
    }

    private static int fraction(long seed) {
        return Float.floatToIntBits(new SplittableRandom(seed).nextFloat());
    }
}
