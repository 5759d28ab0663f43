package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ImageAccess.Dimension;
import java.util.List;

/**
 * An image whose rows and slices lie one after another, seen as a structured buffer with a record for each texel. Both
 * kinds of descriptor number their formats and destination selects alike, so the buffer unit converts a texel as the
 * image unit would. Both also treat what is out of range alike: a store is dropped, and a load gives zero, or one in a
 * channel that selects the constant one.
 */
final class LinearImage {
    static final int CHANNELS = 4;

    // The buffer descriptor: the stride is in word 1, the formats are in word 3.
    private static final int STRIDE_SHIFT = 16;
    private static final int NUMBER_FORMAT_SHIFT = 12;
    private static final int DATA_FORMAT_SHIFT = 15;

    /** Four bits for each data format that buffers have, from 1 up: the bytes of a texel, less one. */
    private static final long TEXEL_BYTES = 0x0fb7_7333_3333_1100L;

    private static final int TEXEL_BYTES_BITS = 4;
    private static final int OUT_OF_RANGE = -1;

    private final FoldingCode code;
    private final Builder b;
    private final ImageDescriptor descriptor;
    private final Value[] sizes;
    private final Value pitch;
    private final Value buffer;
    private final Value isUnsupported;

    /** A coordinate in texels, and whether it lies in the image. */
    record Position(Value texel, Value isInside) {}

    /** Emits all that does not depend on the coordinates. */
    LinearImage(FoldingCode code, ImageDescriptor descriptor) {
        this.code = code;
        this.descriptor = descriptor;
        b = code.b;
        sizes = descriptor.sizes();
        pitch = descriptor.dimension() == Dimension.D1 ? sizes[0] : descriptor.pitch();
        Value rows = sizes.length == 1 ? b.i32(1) : sizes.length == 2 ? sizes[1] : b.mul(sizes[1], sizes[2]);
        Value dataFormat = descriptor.dataFormat();
        Value stride = texelBytes(dataFormat);
        Value formats =
                b.or(b.shl(descriptor.numberFormat(), NUMBER_FORMAT_SHIFT), b.shl(dataFormat, DATA_FORMAT_SHIFT));
        buffer = b.vector(List.of(
                descriptor.lowAddress(),
                b.or(descriptor.highAddress(), b.shl(stride, STRIDE_SHIFT)),
                b.mul(rows, pitch),
                b.or(descriptor.destinationSelects(), formats)));

        // An offset into a buffer has 32 bits.
        Value bytes = b.mul(b.zext(rows, Type.I64), b.zext(b.mul(pitch, stride), Type.I64));
        Value isTooLarge = b.icmp(Predicate.NE, b.trunc(b.lshr(bytes, Integer.SIZE), Type.I32), 0);
        isUnsupported = b.or(b.or(descriptor.isNotLinear(), descriptor.hasNoBufferFormat()), isTooLarge);
    }

    private Value texelBytes(Value dataFormat) {
        Value place = b.and(b.mul(dataFormat, TEXEL_BYTES_BITS), Long.SIZE - 1);
        Value entry = b.trunc(b.lshr(b.i64(TEXEL_BYTES), b.zext(place, Type.I64)), Type.I32);
        return b.add(b.and(entry, (1 << TEXEL_BYTES_BITS) - 1), 1);
    }

    ImageDescriptor descriptor() {
        return descriptor;
    }

    /** Whether a buffer cannot stand for this image. */
    Value isUnsupported() {
        return isUnsupported;
    }

    Value size(int axis) {
        return sizes[axis];
    }

    Position position(int axis, Value texel) {
        return new Position(texel, b.icmp(Predicate.ULT, texel, sizes[axis]));
    }

    Value isInside(Position[] positions) {
        Value all = b.bool(true);
        for (Position position : positions) {
            all = code.and(all, position.isInside());
        }
        return all;
    }

    /** The first {@code channels} channels of a texel, each a {@code float} with the bits that a kernel sees. */
    Value[] load(Position[] positions, Value isInside, int channels, int cachePolicy) {
        Type type = channels == 1 ? Type.FLOAT : b.types().vector(Type.FLOAT, channels);
        String name = "llvm.amdgcn.struct.buffer.load.format." + (channels == 1 ? "f32" : "v" + channels + "f32");
        Value loaded = b.call(name, type, buffer, index(positions, isInside), b.i32(0), b.i32(0), b.i32(cachePolicy));
        Value[] texel = new Value[channels];
        for (int channel = 0; channel < channels; channel++) {
            texel[channel] = channels == 1 ? loaded : b.extractElement(loaded, channel);
        }
        return texel;
    }

    void store(Position[] positions, Value isInside, List<Value> texel, int cachePolicy) {
        b.call(
                "llvm.amdgcn.struct.buffer.store.format.v4f32",
                Type.VOID,
                b.vector(texel),
                buffer,
                index(positions, isInside),
                b.i32(0),
                b.i32(0),
                b.i32(cachePolicy));
    }

    private Value index(Position[] positions, Value isInside) {
        Value x = positions[0].texel();
        Value index = switch (positions.length) {
            case 1 -> x;
            case 2 -> b.add(shortProduct(positions[1].texel(), pitch), x);
            default -> {
                Value row = b.add(shortProduct(positions[2].texel(), sizes[1]), positions[1].texel());
                yield b.add(b.mul(row, pitch), x);
            }
        };
        return code.select(isInside, () -> index, () -> b.i32(OUT_OF_RANGE));
    }

    /** Sizes have less than 24 bits, and so has any coordinate whose product is used. */
    private Value shortProduct(Value coordinate, Value size) {
        return b.intrinsic(Intrinsic.AMDGCN_MUL_U24, Type.I32, coordinate, size);
    }
}
