package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.hsa.Descriptors;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;

/**
 * Loads, stores and samples of two-dimensional images. They have one level: a sample clamps any other to it, and for a
 * load or store any other is out of range.
 */
final class ImageSemantics {
    private static final int DIMENSION_2D = 1;
    private static final int OUTSIDE = -1;

    private final int resource;
    private final int firstCoordinate;
    private final int secondCoordinate;
    private final int level;
    private final boolean picksLevel;
    private final int channels;
    private final boolean hasShortCoordinates;
    private final boolean hasShortData;

    /** Puts one lane's texel, whose coordinates are given as they lie in registers, into an array. */
    @FunctionalInterface
    private interface Reader {
        void read(Wave wave, Image image, int x, int y, int[] texel);
    }

    /** What one lane does, with an array for its texel. */
    @FunctionalInterface
    private interface Access {
        void run(Wave wave, int lane, Image image, int[] texel);
    }

    private ImageSemantics(WaveOperands operands) {
        resource = operands.register(Slot.BASE);
        channels = operands.get(Field.DMASK);
        hasShortCoordinates = operands.get(Field.A16) != 0;
        hasShortData = operands.get(Field.D16) != 0;
        if (operands.instruction().operand(Slot.ADDRESS) instanceof RegisterList list) {
            firstCoordinate = list.registers().getFirst().index();
            secondCoordinate = list.registers().get(1).index();
            level = list.registers().getLast().index();
        } else {
            firstCoordinate = operands.register(Slot.ADDRESS);
            secondCoordinate = firstCoordinate + 1;
            level = hasShortCoordinates ? secondCoordinate : secondCoordinate + 1;
        }
        picksLevel = operands.opcode() == GpuOpcode.IMAGE_LOAD_MIP || operands.opcode() == GpuOpcode.IMAGE_STORE_MIP;
    }

    static WaveAction of(WaveOperands o) {
        boolean is2d =
                o.target().has(Feature.IMAGE_DIMENSION) ? o.get(Field.DIM) == DIMENSION_2D : o.get(Field.DA) == 0;
        if (!is2d || o.get(Field.TFE) != 0 || o.get(Field.LWE) != 0) {
            throw Semantics.unsupported();
        }
        ImageSemantics images = new ImageSemantics(o);
        return switch (o.opcode()) {
            case IMAGE_LOAD, IMAGE_LOAD_MIP -> images.read(o, (_, image, x, y, texel) -> image.load(x, y, texel));
            case IMAGE_SAMPLE, IMAGE_SAMPLE_L, IMAGE_SAMPLE_LZ -> images.read(o, images.sampler(o));
            case IMAGE_GET_RESINFO -> images.read(o, (_, image, level, _, texel) -> image.describe(level, texel));
            case IMAGE_STORE, IMAGE_STORE_MIP -> images.store(o.register(Slot.DATA));
            default -> throw Semantics.unsupported();
        };
    }

    private Reader sampler(WaveOperands operands) {
        int words = operands.register(Slot.SAMPLER);
        boolean countsTexels = operands.get(Field.UNORM) != 0;
        FloatFormat format = hasShortCoordinates ? FloatFormat.HALF : FloatFormat.SINGLE;
        return (wave, image, s, t, texel) -> {
            Sampler sampler = Descriptors.sampler(wave.scalars(), words);
            if (countsTexels) {
                sampler = sampler.unnormalized();
            }
            image.sample(sampler, (float) format.valueOf(s), (float) format.valueOf(t), texel);
        };
    }

    private int x(Wave wave, int lane) {
        return picksLevel && low(wave, level, lane) != 0 ? OUTSIDE : low(wave, firstCoordinate, lane);
    }

    private int low(Wave wave, int vgpr, int lane) {
        int dword = wave.vector(vgpr)[lane];
        return hasShortCoordinates ? SubDword.WORD_0.extract(dword, false) : dword;
    }

    private int y(Wave wave, int lane) {
        return hasShortCoordinates
                ? wave.vector(firstCoordinate)[lane] >>> Short.SIZE
                : wave.vector(secondCoordinate)[lane];
    }

    private WaveAction read(WaveOperands operands, Reader reader) {
        int result = operands.register(Slot.DST);
        return inEachLane((wave, lane, image, texel) -> {
            reader.read(wave, image, x(wave, lane), y(wave, lane), texel);
            for (int channel = 0, position = 0; channel < Image.CHANNELS; channel++) {
                if ((channels >> channel & 1) != 0) {
                    put(wave, lane, result, position++, texel[channel], image.type());
                }
            }
        });
    }

    private void put(Wave wave, int lane, int vgpr, int position, int value, ChannelType type) {
        if (!hasShortData) {
            wave.vector(vgpr + position)[lane] = value;
            return;
        }
        int half = type.isInteger() ? value : Float.floatToFloat16(Float.intBitsToFloat(value));
        int[] register = wave.vector(vgpr + position / 2);
        register[lane] = (int)
                (position % 2 == 0
                        ? ConversionSemantics.halves(half, 0)
                        : ConversionSemantics.halves(register[lane], half));
    }

    private int take(Wave wave, int lane, int vgpr, int position, ChannelType type) {
        if (!hasShortData) {
            return wave.vector(vgpr + position)[lane];
        }
        SubDword part = position % 2 == 0 ? SubDword.WORD_0 : SubDword.WORD_1;
        boolean isSigned = type == ChannelType.I8 || type == ChannelType.I16 || type == ChannelType.I32;
        int half = part.extract(wave.vector(vgpr + position / 2)[lane], isSigned);
        return type.isInteger() ? half : Float.floatToRawIntBits(Float.float16ToFloat((short) half));
    }

    /** A channel that the mask leaves out is stored as zero. */
    private WaveAction store(int data) {
        return inEachLane((wave, lane, image, texel) -> {
            for (int channel = 0, position = 0; channel < Image.CHANNELS; channel++) {
                if ((channels >> channel & 1) != 0) {
                    texel[channel] = take(wave, lane, data, position++, image.type());
                }
            }
            image.store(x(wave, lane), y(wave, lane), texel);
        });
    }

    /** Without an active lane the descriptor may hold anything. */
    private WaveAction inEachLane(Access access) {
        return wave -> {
            if (wave.exec() == 0) {
                return;
            }
            Image image = wave.dispatch().descriptors().image(wave.scalars(), resource);
            int[] texel = new int[Image.CHANNELS];
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                access.run(wave, Long.numberOfTrailingZeros(lanes), image, texel);
            }
        };
    }
}
