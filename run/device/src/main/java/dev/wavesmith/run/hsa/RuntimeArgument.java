package dev.wavesmith.run.hsa;

import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The hidden kernel arguments that a run provides, with their places in code object version 5 and later. */
public enum RuntimeArgument {
    BLOCK_COUNT_X(0, 4, 0),
    BLOCK_COUNT_Y(4, 4, 1),
    BLOCK_COUNT_Z(8, 4, 2),
    GROUP_SIZE_X(12, 2, 0),
    GROUP_SIZE_Y(14, 2, 1),
    GROUP_SIZE_Z(16, 2, 2),
    REMAINDER_X(18, 2, 0),
    REMAINDER_Y(20, 2, 1),
    REMAINDER_Z(22, 2, 2),
    GLOBAL_OFFSET_X(40, 8, 0),
    GLOBAL_OFFSET_Y(48, 8, 1),
    GLOBAL_OFFSET_Z(56, 8, 2),
    GRID_DIMS(64, 2, 0),
    PRINTF_BUFFER(72, 8, 0),
    DYNAMIC_LDS_SIZE(120, 4, 0),
    PRIVATE_BASE(192, 4, 0),
    SHARED_BASE(196, 4, 0),
    QUEUE_PTR(200, 8, 0);

    /** The bytes that all hidden arguments take. */
    public static final int BLOCK_SIZE = 256;

    private static final String PREFIX = "hidden_";

    private final int offset;
    private final int size;
    private final int axis;

    RuntimeArgument(int offset, int size, int axis) {
        this.offset = offset;
        this.size = size;
        this.axis = axis;
    }

    /** The argument that metadata calls by this {@code .value_kind}, or null for a service that no run provides. */
    public static @Nullable RuntimeArgument named(String valueKind) {
        String name = valueKind.substring(PREFIX.length()).toUpperCase(Locale.ROOT);
        for (RuntimeArgument argument : values()) {
            if (argument.name().equals(name)) {
                return argument;
            }
        }
        return null;
    }

    public static boolean isHidden(String valueKind) {
        return valueKind.startsWith(PREFIX);
    }

    public int offset() {
        return offset;
    }

    public int size() {
        return size;
    }

    public long valueIn(Dispatch dispatch) {
        Launch launch = dispatch.launch();
        return switch (this) {
            case BLOCK_COUNT_X, BLOCK_COUNT_Y, BLOCK_COUNT_Z ->
                launch.grid().along(axis) / launch.group().along(axis);
            case GROUP_SIZE_X, GROUP_SIZE_Y, GROUP_SIZE_Z -> launch.group().along(axis);
            case REMAINDER_X, REMAINDER_Y, REMAINDER_Z ->
                launch.grid().along(axis) % launch.group().along(axis);
            case GLOBAL_OFFSET_X, GLOBAL_OFFSET_Y, GLOBAL_OFFSET_Z ->
                launch.offset().along(axis);
            case GRID_DIMS -> launch.dimensions();
            case PRINTF_BUFFER -> dispatch.allocatePrintfBuffer();
            case DYNAMIC_LDS_SIZE -> dispatch.dynamicLocalSize();
            case PRIVATE_BASE -> DeviceMemory.PRIVATE_APERTURE;
            case SHARED_BASE -> DeviceMemory.LOCAL_APERTURE;
            case QUEUE_PTR -> dispatch.queue();
        };
    }
}
