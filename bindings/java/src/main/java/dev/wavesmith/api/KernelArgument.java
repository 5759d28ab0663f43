package dev.wavesmith.api;

import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One argument of a {@link KernelLaunch}. Arrays are little-endian, and are not copied: a run changes them in place. */
public final class KernelArgument {
    private final LaunchArgument argument;

    private KernelArgument(LaunchArgument argument) {
        this.argument = argument;
    }

    /** A scalar, vector or structure passed by value. A vector of three elements takes the room of four. */
    public static KernelArgument value(byte[] bytes) {
        return new KernelArgument(new LaunchArgument.ByValue(new ByteStorage(bytes)));
    }

    /** An {@code i32}. */
    public static KernelArgument i32(int number) {
        return value(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(number)
                .array());
    }

    /** An {@code i64}. */
    public static KernelArgument i64(long number) {
        return value(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .array());
    }

    /** A {@code float}. */
    public static KernelArgument f32(float number) {
        return i32(Float.floatToRawIntBits(number));
    }

    /** A {@code double}. */
    public static KernelArgument f64(double number) {
        return i64(Double.doubleToRawLongBits(number));
    }

    /** Global or constant memory. */
    public static KernelArgument buffer(byte[] bytes) {
        return new KernelArgument(new LaunchArgument.Buffer(new ByteStorage(bytes)));
    }

    /** So many bytes of each work-group's local memory. */
    public static KernelArgument local(int bytes) {
        return new KernelArgument(new LaunchArgument.Local(bytes));
    }

    /**
     * A two-dimensional image, its rows one after another without padding.
     *
     * @param format the channels ({@code r}, {@code rg} or {@code rgba}), a hyphen, and their type: {@code f32},
     *     {@code f16}, {@code i8} to {@code u32}, or {@code unorm8} to {@code snorm16}
     * @throws IllegalArgumentException if the format is unknown, or the size does not fit it or the array
     */
    public static KernelArgument image(int width, int height, String format, byte[] texels) {
        for (ChannelOrder order : ChannelOrder.values()) {
            for (ChannelType type : ChannelType.values()) {
                if (format.equalsIgnoreCase(order + "-" + type)) {
                    return image(width, height, order, type, texels);
                }
            }
        }
        throw new IllegalArgumentException("unknown image format '" + format + "'; one example is rgba-f32");
    }

    private static KernelArgument image(int width, int height, ChannelOrder order, ChannelType type, byte[] texels) {
        try {
            return new KernelArgument(
                    new LaunchArgument.Texture(new Image(width, height, order, type, new ByteStorage(texels))));
        } catch (Fault fault) {
            throw new IllegalArgumentException(fault.getMessage(), fault);
        }
    }

    /** A sampler, as the combination of {@code CLK_} flags that would declare it in OpenCL C. */
    public static KernelArgument sampler(int flags) {
        return new KernelArgument(new LaunchArgument.Sampling(Sampler.ofOpenCl(flags)));
    }

    LaunchArgument unwrap() {
        return argument;
    }
}
