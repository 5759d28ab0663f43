package dev.wavesmith.api;

import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Signature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which kernel to run, over how many work-items, and with what. Each {@code with} method returns a changed copy. */
public final class KernelLaunch {
    private final String kernel;
    private final int dimensions;
    private final Extent grid;
    private final @Nullable Extent group;
    private final Extent offset;
    private final List<KernelArgument> arguments;

    private KernelLaunch(
            String kernel,
            int dimensions,
            Extent grid,
            @Nullable Extent group,
            Extent offset,
            List<KernelArgument> arguments) {
        this.kernel = kernel;
        this.dimensions = dimensions;
        this.grid = grid;
        this.group = group;
        this.offset = offset;
        this.arguments = arguments;
    }

    /** A launch over one to three dimensions of work-items. Unless told, it picks a local size that divides them. */
    public static KernelLaunch of(String kernel, int... globalSize) {
        return new KernelLaunch(kernel, globalSize.length, extent(globalSize, 1), null, Extent.ZERO, List.of());
    }

    /** Sets the size of a work-group. */
    public KernelLaunch withLocalSize(int... size) {
        return new KernelLaunch(kernel, dimensions, grid, extent(size, 1), offset, arguments);
    }

    /** Sets the global id of the first work-item. */
    public KernelLaunch withOffset(int... first) {
        return new KernelLaunch(kernel, dimensions, grid, group, extent(first, 0), arguments);
    }

    /** Sets the arguments, in the kernel's order. */
    public KernelLaunch withArguments(List<KernelArgument> values) {
        return new KernelLaunch(kernel, dimensions, grid, group, offset, List.copyOf(values));
    }

    private static Extent extent(int[] parts, int missing) {
        if (parts.length < 1 || parts.length > 3) {
            throw new IllegalArgumentException("a launch has one to three dimensions, not " + parts.length);
        }
        return new Extent(parts[0], parts.length > 1 ? parts[1] : missing, parts.length > 2 ? parts[2] : missing);
    }

    String kernel() {
        return kernel;
    }

    Launch shapeFor(Signature signature) {
        return Launch.of(signature, dimensions, grid, group, offset);
    }

    List<LaunchArgument> arguments() {
        return Arguments.sharingArrays(
                arguments.stream().map(KernelArgument::unwrap).toList());
    }
}
