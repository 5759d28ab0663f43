package dev.wavesmith.run.hsa;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The image and sampler descriptors of a launch.
 *
 * <p>An image argument points at eight words for the hardware and four for ROCm's device library. The eight describe a
 * linear image in gfx9's layout, for the code that stands in for image instructions on the GPUs that lack them. Other
 * kernels read only fields that every generation shares. An image instruction finds its image by comparing all eight, so
 * a descriptor that was damaged on its way is a fault. Samplers are also compiled into kernels as constants, so they are
 * decoded.
 */
public final class Descriptors {
    public static final int IMAGE_WORDS = 8;
    public static final int SAMPLER_WORDS = 4;

    private static final int BASE_SHIFT = 8;
    private static final int DATA_FORMAT_SHIFT = 20;
    private static final int NUMBER_FORMAT_SHIFT = 26;
    private static final int HEIGHT_SHIFT = 14;
    private static final int TYPE_2D = 0x9000_0000;
    private static final int PITCH_SHIFT = 13;

    // Destination selects, an octal digit each from alpha down to red: 0 and 1 are constants, 4 to 7 are stored
    // channels.
    private static final int SELECTS_OF_R = 01004;
    private static final int SELECTS_OF_RG = 01054;
    private static final int SELECTS_OF_RGBA = 07654;

    private static final int CLAMP_BITS = 3;
    private static final int CLAMP_WRAP = 0;
    private static final int CLAMP_MIRROR = 1;
    private static final int CLAMP_LAST_TEXEL = 2;
    private static final int CLAMP_BORDER = 6;
    private static final int FORCE_UNNORMALIZED = 1 << 15;
    private static final int MAGNIFY_BILINEAR = 1 << 20;
    private static final int MINIFY_BILINEAR = 1 << 22;
    private static final int BORDER_SHIFT = 30;
    private static final List<Sampler.Border> BORDERS = List.of(Sampler.Border.values());

    private final DeviceMemory memory;
    private final List<Image> images = new ArrayList<>();
    private final List<int[]> imageWords = new ArrayList<>();
    private final List<Long> imageAddresses = new ArrayList<>();

    Descriptors(DeviceMemory memory) {
        this.memory = memory;
    }

    long add(String name, Image image) {
        long base = memory.allocate(name, image.texels()) >>> BASE_SHIFT;
        int size = (image.width() - 1) | (image.height() - 1) << HEIGHT_SHIFT;
        TexelFormat format = new TexelFormat(image.order(), image.type());
        int selects = switch (image.order()) {
            case R -> SELECTS_OF_R;
            case RG -> SELECTS_OF_RG;
            case RGBA -> SELECTS_OF_RGBA;
        };
        int[] words = {
            (int) base,
            (int) (base >>> 32)
                    | format.dataFormat() << DATA_FORMAT_SHIFT
                    | format.numberFormat() << NUMBER_FORMAT_SHIFT,
            size,
            TYPE_2D | selects,
            (image.width() - 1) << PITCH_SHIFT,
            0,
            0,
            0,
            image.type().openClCode(),
            image.order().openClCode(),
            image.width(),
            0
        };
        long address = allocate(name, words);
        images.add(image);
        imageWords.add(words);
        imageAddresses.add(address);
        return address;
    }

    long add(String name, Sampler sampler) {
        int clamp = switch (sampler.addressing()) {
            case REPEAT -> CLAMP_WRAP;
            case MIRROR -> CLAMP_MIRROR;
            case EDGE -> CLAMP_LAST_TEXEL;
            case BORDER -> CLAMP_BORDER;
        };
        int first = clamp | clamp << CLAMP_BITS | clamp << (2 * CLAMP_BITS);
        int filter = sampler.linear() ? MAGNIFY_BILINEAR | MINIFY_BILINEAR : 0;
        int border = BORDERS.indexOf(sampler.border()) << BORDER_SHIFT;
        return allocate(name, new int[] {sampler.normalized() ? first : first | FORCE_UNNORMALIZED, 0, filter, border});
    }

    private long allocate(String name, int[] words) {
        ByteStorage bytes = new ByteStorage(words.length * Integer.BYTES);
        for (int index = 0; index < words.length; index++) {
            bytes.store((long) index * Integer.BYTES, Integer.BYTES, words[index]);
        }
        return memory.allocate("the descriptor of " + name, bytes, Integer.BYTES, false);
    }

    /** The image that the eight words from {@code start} on describe. */
    public Image image(int[] words, int start) {
        for (int index = 0; index < images.size(); index++) {
            if (Arrays.equals(imageWords.get(index), 0, IMAGE_WORDS, words, start, start + IMAGE_WORDS)) {
                return images.get(index);
            }
        }
        throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "the image descriptor is not that of any argument");
    }

    /** The image that a kernel was given as this pointer. */
    public Image imageAt(long address) {
        int index = imageAddresses.indexOf(address);
        if (index < 0) {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "the image is not one of the arguments");
        }
        return images.get(index);
    }

    /** The sampler that the four words from {@code start} on describe. */
    public static Sampler sampler(int[] words, int start) {
        int clamp = words[start] & ((1 << CLAMP_BITS) - 1);
        Sampler.Addressing addressing = switch (clamp) {
            case CLAMP_WRAP -> Sampler.Addressing.REPEAT;
            case CLAMP_MIRROR -> Sampler.Addressing.MIRROR;
            case CLAMP_LAST_TEXEL -> Sampler.Addressing.EDGE;
            case CLAMP_BORDER -> Sampler.Addressing.BORDER;
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "sampler clamp mode " + clamp + " is not modelled");
        };
        boolean normalized = (words[start] & FORCE_UNNORMALIZED) == 0;
        int border = words[start + 3] >>> BORDER_SHIFT;
        if (border >= BORDERS.size()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "a border colour from a table is not modelled");
        }
        return new Sampler(normalized, addressing, (words[start + 2] & MAGNIFY_BILINEAR) != 0, BORDERS.get(border));
    }
}
