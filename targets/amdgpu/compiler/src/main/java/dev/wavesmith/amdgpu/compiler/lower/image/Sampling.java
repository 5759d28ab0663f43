package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.amdgpu.compiler.lower.image.LinearImage.Position;
import dev.wavesmith.amdgpu.compiler.lower.image.SamplerDescriptor.Clamp;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Flow;

/**
 * Emits one read through a sampler, by the rules of "Image Addressing and Filtering" in the OpenCL specification. Either
 * filter reads one first texel; the linear one goes on to its neighbours.
 */
final class Sampling {
    private final FoldingCode code;
    private final Builder b;
    private final LinearImage image;
    private final SamplerDescriptor sampler;
    private final int channels;
    private final int cachePolicy;

    /** A coordinate in texels, the whole number below it as a float and as an integer. */
    private record Coordinate(Value exact, Value floor, Value texel) {}

    /** The position after the first one along an axis, and its share of the result. */
    private record Neighbour(Position position, Value weight) {}

    Sampling(FoldingCode code, LinearImage image, SamplerDescriptor sampler, int channels, int cachePolicy) {
        this.code = code;
        this.image = image;
        this.sampler = sampler;
        this.channels = channels;
        this.cachePolicy = cachePolicy;
        b = code.b;
    }

    /** The builder stands before {@code call}, and does so again afterwards. */
    Value[] read(Instruction call, Value[] address, Value countsTexels) {
        Value isLinear = sampler.isLinear();
        Value blends = FoldingCode.isFalse(isLinear)
                ? isLinear
                : code.and(isLinear, code.not(image.descriptor().holdsIntegers()));
        Coordinate[] coordinates = new Coordinate[image.descriptor().dimension().gradients()];
        Position[] first = new Position[address.length];
        for (int axis = 0; axis < address.length; axis++) {
            if (image.descriptor().isLayer(axis)) {
                first[axis] = layer(axis, address[axis]);
            } else {
                coordinates[axis] = coordinate(axis, address[axis], countsTexels, blends);
                first[axis] = place(axis, coordinates[axis].texel());
            }
        }
        Value[] nearest = fetch(first);
        if (FoldingCode.isFalse(isLinear)) {
            return nearest;
        }
        if (FoldingCode.isTrue(isLinear)) {
            return blend(nearest, first, neighbours(coordinates, blends), coordinates.length);
        }
        Block unfiltered = call.block();
        Block filtered = Flow.ifThen(b, call, blends, "filter").block();
        Value[] texel = blend(nearest, first, neighbours(coordinates, b.bool(true)), coordinates.length);
        b.placeBefore(call);
        for (int channel = 0; channel < channels; channel++) {
            texel[channel] =
                    b.phi(Type.FLOAT).addIncoming(nearest[channel], unfiltered).addIncoming(texel[channel], filtered);
        }
        return texel;
    }

    /** A blend starts from the centre of a texel, which lies half a texel in. */
    private Coordinate coordinate(int axis, Value given, Value countsTexels, Value blends) {
        Value scaled =
                code.select(countsTexels, () -> given, () -> b.fmul(given, b.uitofp(image.size(axis), Type.FLOAT)));
        Value exact = FoldingCode.isFalse(blends) ? scaled : b.fsub(scaled, b.select(blends, b.f32(0.5f), b.f32(0)));
        Value floor = b.intrinsic(Intrinsic.FLOOR, Type.FLOAT, exact);
        return new Coordinate(exact, floor, toInteger(floor));
    }

    private Position layer(int axis, Value given) {
        return new Position(atEdge(axis, toInteger(b.intrinsic(Intrinsic.RINT, Type.FLOAT, given))), b.bool(true));
    }

    private Value toInteger(Value whole) {
        return b.intrinsic(Intrinsic.FPTOSI_SAT, Type.I32, whole);
    }

    /** Applies the clamp mode of an axis. */
    private Position place(int axis, Value texel) {
        Value hasBorder = sampler.clamps(axis, Clamp.BORDER);
        Value placed = code.select(
                hasBorder,
                () -> texel,
                () -> code.select(
                        sampler.clamps(axis, Clamp.EDGE), () -> atEdge(axis, texel), () -> wrapped(axis, texel)));
        return FoldingCode.isFalse(hasBorder) ? new Position(placed, b.bool(true)) : image.position(axis, placed);
    }

    private Value atEdge(int axis, Value texel) {
        Value positive = b.intrinsic(Intrinsic.SMAX, Type.I32, texel, b.i32(0));
        return b.intrinsic(Intrinsic.SMIN, Type.I32, positive, b.add(image.size(axis), -1));
    }

    /** A mirrored image repeats after twice its size, and runs backwards in the second half. */
    private Value wrapped(int axis, Value texel) {
        Value size = image.size(axis);
        Value mirrors = sampler.clamps(axis, Clamp.MIRROR);
        Value period = code.select(mirrors, () -> b.shl(size, 1), () -> size);

        // The modulus of a negative number, by way of its complement.
        Value sign = b.ashr(texel, Integer.SIZE - 1);
        Value rest = b.add(b.xor(b.urem(b.xor(texel, sign), period), sign), b.and(period, sign));
        return code.select(
                mirrors, () -> b.intrinsic(Intrinsic.UMIN, Type.I32, rest, b.add(period, b.not(rest))), () -> rest);
    }

    /** Outside the image a load gives the transparent black border, so only the ones of another need adding. */
    private Value[] fetch(Position[] positions) {
        Value isInside = image.isInside(positions);
        Value[] texel = image.load(positions, isInside, channels, cachePolicy);
        for (int channel = 0; channel < channels && !FoldingCode.isTrue(isInside); channel++) {
            Value hasOne = sampler.hasOneInBorder(channel);
            if (!FoldingCode.isFalse(hasOne)) {
                Value isOne = b.and(code.and(hasOne, image.descriptor().isStored(channel)), b.not(isInside));
                texel[channel] = b.select(isOne, one(), texel[channel]);
            }
        }
        return texel;
    }

    private Value one() {
        return b.select(image.descriptor().holdsIntegers(), b.constants().floatBits(Type.FLOAT, 1), b.f32(1));
    }

    private Neighbour[] neighbours(Coordinate[] coordinates, Value blends) {
        Neighbour[] neighbours = new Neighbour[coordinates.length];
        for (int axis = 0; axis < coordinates.length; axis++) {
            Coordinate coordinate = coordinates[axis];
            Value weight = code.select(blends, () -> b.fsub(coordinate.exact(), coordinate.floor()), () -> b.f32(0));
            neighbours[axis] = new Neighbour(place(axis, b.add(coordinate.texel(), 1)), weight);
        }
        return neighbours;
    }

    /** Blends along the first {@code axes} axes, from a corner whose texel has been read. */
    private Value[] blend(Value[] cornerTexel, Position[] corner, Neighbour[] neighbours, int axes) {
        Value[] texel = cornerTexel;
        for (int axis = 0; axis < axes; axis++) {
            Position[] next = corner.clone();
            next[axis] = neighbours[axis].position();
            texel = mix(texel, blend(fetch(next), next, neighbours, axis), neighbours[axis].weight());
        }
        return texel;
    }

    /** A neighbour without weight has no say, even if it is infinite, and the first texel then keeps its bits. */
    private Value[] mix(Value[] first, Value[] second, Value weight) {
        Value hasWeight = b.fcmp(Predicate.FOGT, weight, b.f32(0));
        Value rest = b.fsub(b.f32(1), weight);
        Value[] mixed = new Value[channels];
        for (int channel = 0; channel < channels; channel++) {
            Value sum = b.fadd(b.fmul(first[channel], rest), b.fmul(second[channel], weight));
            mixed[channel] = b.select(hasWeight, sum, first[channel]);
        }
        return mixed;
    }
}
