package dev.wavesmith.execution.image;

import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.execution.memory.Storage;

/**
 * A two-dimensional image, its rows stored one after another without padding.
 *
 * <p>A texel travels as four ints (red, green, blue, alpha), each an integer or the bits of a float. A channel that the
 * image lacks reads as 0, or as 1 for alpha. Outside the image loads give zero and stores are dropped.
 */
public record Image(int width, int height, ChannelOrder order, ChannelType type, Storage texels) {
    public static final int CHANNELS = 4;
    public static final int MAXIMUM_SIDE = 16384;

    private static final int ALPHA = 3;

    public Image {
        if (width < 1 || height < 1 || width > MAXIMUM_SIDE || height > MAXIMUM_SIDE) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "an image's sides must be from 1 to " + MAXIMUM_SIDE);
        }
        long size = (long) width * height * order.channels() * type.size();
        if (!texels.contains(0, size)) {
            throw new Fault(Fault.Kind.BAD_LAUNCH, "a " + width + "x" + height + " image needs " + size + " bytes");
        }
    }

    public void load(int x, int y, int[] texel) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            texel[channel] = channel(x, y, channel);
        }
    }

    public void store(int x, int y, int[] texel) {
        if (contains(x, y)) {
            for (int channel = 0; channel < order.channels(); channel++) {
                texels.store(offset(x, y, channel), type.size(), type.encode(texel[channel]));
            }
        }
    }

    /** Reads through a sampler. Integer images are never blended. */
    public void sample(Sampler sampler, float s, float t, int[] texel) {
        float u = sampler.normalized() ? s * width : s;
        float v = sampler.normalized() ? t * height : t;
        Sampler.Addressing addressing = sampler.addressing();
        if (sampler.linear() && !type.isInteger()) {
            blend(addressing, u - 0.5f, v - 0.5f, texel);
        } else {
            load(addressing.texel((int) Math.floor(u), width), addressing.texel((int) Math.floor(v), height), texel);
        }
    }

    private void blend(Sampler.Addressing addressing, float u, float v, int[] texel) {
        long column = (int) Math.floor(u);
        long row = (int) Math.floor(v);
        float across = Float.isFinite(u) ? u - (float) Math.floor(u) : 0;
        float down = Float.isFinite(v) ? v - (float) Math.floor(v) : 0;
        int left = addressing.texel(column, width);
        int right = addressing.texel(column + 1, width);
        int top = addressing.texel(row, height);
        int bottom = addressing.texel(row + 1, height);
        for (int channel = 0; channel < CHANNELS; channel++) {
            float upper = mix(number(left, top, channel), number(right, top, channel), across);
            float lower = mix(number(left, bottom, channel), number(right, bottom, channel), across);
            texel[channel] = Float.floatToIntBits(mix(upper, lower, down));
        }
    }

    private static float mix(float first, float second, float weight) {
        return weight == 0 ? first : first * (1 - weight) + second * weight;
    }

    private float number(int x, int y, int channel) {
        return Float.intBitsToFloat(channel(x, y, channel));
    }

    private int channel(int x, int y, int channel) {
        if (channel >= order.channels()) {
            return channel != ALPHA ? 0 : type.isInteger() ? 1 : Float.floatToRawIntBits(1);
        }
        return contains(x, y) ? type.decode((int) texels.load(offset(x, y, channel), type.size())) : 0;
    }

    private boolean contains(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height;
    }

    private long offset(int x, int y, int channel) {
        return (((long) y * width + x) * order.channels() + channel) * type.size();
    }
}
