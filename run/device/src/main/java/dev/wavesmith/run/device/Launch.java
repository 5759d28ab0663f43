package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one run. Where the group does not divide the grid, the last group along that axis is smaller.
 *
 * @param dimensions how many axes the user gave, 1 to 3
 * @param grid the number of work-items
 * @param group the number of work-items in a work-group
 * @param offset the global id of the first work-item
 */
public record Launch(int dimensions, Extent grid, Extent group, Extent offset) {

    /** A few waves, and a size that every GPU allows. */
    private static final int PREFERRED_GROUP_SIZE = 256;

    /** All that Vulkan promises along z, and all that many GPUs allow. */
    private static final int PORTABLE_GROUP_DEPTH = 64;

    public Launch {
        for (int axis = 0; axis < 3; axis++) {
            if (grid.along(axis) < 1 || group.along(axis) < 1) {
                throw new Fault(Fault.Kind.BAD_LAUNCH, "grid and work-group sizes must be at least 1");
            }
            if (offset.along(axis) < 0 || (axis >= dimensions && offset.along(axis) != 0)) {
                throw new Fault(
                        Fault.Kind.BAD_LAUNCH, "the offset " + offset + " is negative, or has more axes than the grid");
            }
        }
        if ((double) grid.x() * grid.y() * grid.z() >= Long.MAX_VALUE) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "the grid " + grid + " is too large");
        }
    }

    /** A launch that suits the kernel. With no group given it takes the required one, or one that divides the grid. */
    public static Launch of(Signature kernel, int dimensions, Extent grid, @Nullable Extent group, Extent offset) {
        Extent required = kernel.requiredGroup();
        if (group == null) {
            int limit = Math.min(kernel.maximumGroupSize(), PREFERRED_GROUP_SIZE);
            group = required != null ? required : dividing(grid, limit);
        } else if (required != null && !required.equals(group)) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    "kernel '" + kernel.name() + "' requires work-groups of " + required + ", not " + group);
        }
        if ((double) group.x() * group.y() * group.z() > kernel.maximumGroupSize()) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    "kernel '" + kernel.name() + "' allows " + kernel.maximumGroupSize()
                            + " work-items in a group, fewer than " + group);
        }
        return new Launch(dimensions, grid, group, offset);
    }

    private static Extent dividing(Extent grid, int limit) {
        int x = largestDivisor(grid.x(), limit);
        int y = largestDivisor(grid.y(), limit / x);
        return new Extent(x, y, largestDivisor(grid.z(), Math.min(limit / x / y, PORTABLE_GROUP_DEPTH)));
    }

    private static int largestDivisor(int number, int limit) {
        int divisor = Math.max(1, Math.min(number, limit));
        while (number % divisor != 0) {
            divisor--;
        }
        return divisor;
    }

    /** The number of work-groups along each axis, partial ones included. */
    public Extent groupCount() {
        return new Extent(
                Math.ceilDiv(grid.x(), group.x()),
                Math.ceilDiv(grid.y(), group.y()),
                Math.ceilDiv(grid.z(), group.z()));
    }

    /** The size of the work-group with this id. */
    public Extent sizeOfGroup(Extent id) {
        return new Extent(
                Math.min(group.x(), grid.x() - id.x() * group.x()),
                Math.min(group.y(), grid.y() - id.y() * group.y()),
                Math.min(group.z(), grid.z() - id.z() * group.z()));
    }
}
