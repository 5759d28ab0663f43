package dev.wavesmith.run.image;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.Storage;

/**
 * A two-dimensional image, its rows stored one after another without padding.
 *
 * <p>A texel travels as four ints (red, green, blue, alpha), each an integer or the bits of a float. A channel that the
 * image lacks reads as 0, or as 1 for alpha. Outside the image loads give zero and stores are dropped.
 */
public record Image(int width, int height, ChannelOrder order, ChannelType type, Storage texels) {
    public static final int CHANNELS = 4;

    /** What the 14 bits of an image descriptor hold. */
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
        load(x, y, Sampler.Border.TRANSPARENT_BLACK, texel);
    }

    private void load(int x, int y, Sampler.Border border, int[] texel) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            texel[channel] = channel(x, y, channel, border);
        }
    }

    /** Gives the width, height and depth at a level, all zero but at the first, and the number of levels. */
    public void describe(int level, int[] texel) {
        texel[0] = level == 0 ? width : 0;
        texel[1] = level == 0 ? height : 0;
        texel[2] = level == 0 ? 1 : 0;
        texel[3] = 1;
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
            blend(addressing, sampler.border(), u - 0.5f, v - 0.5f, texel);
        } else {
            int x = addressing.texel((int) Math.floor(u), width);
            load(x, addressing.texel((int) Math.floor(v), height), sampler.border(), texel);
        }
    }

    private void blend(Sampler.Addressing addressing, Sampler.Border border, float u, float v, int[] texel) {
        long column = (int) Math.floor(u);
        long row = (int) Math.floor(v);
        float across = Float.isFinite(u) ? u - (float) Math.floor(u) : 0;
        float down = Float.isFinite(v) ? v - (float) Math.floor(v) : 0;
        int left = addressing.texel(column, width);
        int right = addressing.texel(column + 1, width);
        int top = addressing.texel(row, height);
        int bottom = addressing.texel(row + 1, height);
        for (int channel = 0; channel < CHANNELS; channel++) {
            float upper = mix(number(left, top, channel, border), number(right, top, channel, border), across);
            float lower = mix(number(left, bottom, channel, border), number(right, bottom, channel, border), across);
            texel[channel] = Float.floatToIntBits(mix(upper, lower, down));
        }
    }

    private static float mix(float first, float second, float weight) {
        return weight == 0 ? first : first * (1 - weight) + second * weight;
    }

    private float number(int x, int y, int channel, Sampler.Border border) {
        return Float.intBitsToFloat(channel(x, y, channel, border));
    }

    private int channel(int x, int y, int channel, Sampler.Border border) {
        if (channel >= order.channels()) {
            return channel != ALPHA ? 0 : type.one();
        }
        if (contains(x, y)) {
            return type.decode((int) texels.load(offset(x, y, channel), type.size()));
        }
        return switch (border) {
            case TRANSPARENT_BLACK -> 0;
            case OPAQUE_BLACK -> channel == ALPHA ? type.one() : 0;
            case OPAQUE_WHITE -> type.one();
        };
    }

    private boolean contains(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height;
    }

    private long offset(int x, int y, int channel) {
        return (((long) y * width + x) * order.channels() + channel) * type.size();
    }
}
