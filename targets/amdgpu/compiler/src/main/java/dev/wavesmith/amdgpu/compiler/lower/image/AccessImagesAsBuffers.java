package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.amdgpu.compiler.lower.image.LinearImage.Position;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Turns image loads, stores and samples at an explicit level into formatted buffer accesses, and size queries into reads
 * of the descriptor, for a GPU that has no image instructions. An access traps if its descriptors ask for more than a
 * {@link LinearImage} and {@link Sampling} can give. Other image intrinsics stay, and selection reports them.
 *
 * <p>Expects no unreachable blocks, and comes before vectors and narrow types are legalized.
 */
public final class AccessImagesAsBuffers implements FunctionPass {
    /** In the cache policy of a buffer access, but not of an image's, this bit says that the buffer is swizzled. */
    private static final int POLICY_SWIZZLED = 1 << 3;

    private static final int ALL_CHANNELS = (1 << LinearImage.CHANNELS) - 1;

    @Override
    public void run(Function function) {
        if (!function.mayHaveType(AccessImagesAsBuffers::isDescriptor)) {
            return;
        }
        for (Instruction call : function.instructions(Opcode.CALL)) {
            if (call.intrinsic().isImage()) {
                new Walk(function).run();
                return;
            }
        }
    }

    private static boolean isDescriptor(Type type) {
        return type.isVector() && type.lanes() == ImageDescriptor.WORDS && type.scalar() == Type.I32;
    }

    private static boolean canLower(Instruction call, ImageAccess access) {
        boolean isPlain = switch (access.family()) {
            case AMDGCN_IMAGE_LOAD, AMDGCN_IMAGE_STORE ->
                access.modifiers().isEmpty() || access.modifiers().equals(List.of("mip"));
            case AMDGCN_IMAGE_SAMPLE -> access.modifiers().size() == 1 && (access.has("lz") || access.has("l"));
            case AMDGCN_IMAGE_GETRESINFO -> true;
            default -> false;
        };
        Type data = access.dataCount() > 0 ? call.operand(0).type() : call.type();
        return isPlain
                && ImageDescriptor.describes(access.dimension())
                && isDescriptor(call.operand(access.resourceArgument()).type())
                && call.operand(access.channelMaskArgument()) instanceof ConstantInt
                && call.operand(access.cachePolicyArgument()) instanceof ConstantInt
                && Scalars.isZero(call.operand(access.textureFailArgument()))
                && isChannel(data.scalar());
    }

    private static boolean isChannel(Type type) {
        return type == Type.FLOAT || type == Type.I32 || type == Type.HALF || type == Type.I16;
    }

    /** An image that was decoded and checked in one of the function's original blocks. */
    private record Checked(LinearImage image, Block block) {}

    /** Visits the accesses in preorder of the dominator tree, so that most find their image already checked. */
    private static final class Walk {
        private final DominatorTree dominators;
        private final Builder b;
        private final FoldingCode code;
        private final IdentityHashMap<Value, Checked> checked = new IdentityHashMap<>();

        Walk(Function function) {
            dominators = ControlFlow.of(function).dominators();
            b = new Builder(function.module());
            code = new FoldingCode(b);
        }

        void run() {
            for (Block block : dominators.preorder()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.intrinsic().isImage()) {
                        lower(instruction, ImageAccess.of(instruction), block);
                    }
                }
            }
        }

        private void lower(Instruction call, ImageAccess access, Block block) {
            if (!canLower(call, access)) {
                return;
            }
            b.placeBefore(call);
            switch (access.family()) {
                case AMDGCN_IMAGE_STORE -> store(call, access, image(call, access, block));
                case AMDGCN_IMAGE_GETRESINFO -> query(call, access);
                default -> read(call, access, image(call, access, block));
            }
        }

        private LinearImage image(Instruction call, ImageAccess access, Block block) {
            Value descriptor = call.operand(access.resourceArgument());
            Checked earlier = checked.get(descriptor);
            if (earlier != null
                    && earlier.image().descriptor().dimension() == access.dimension()
                    && dominators.dominates(earlier.block(), block)) {
                return earlier.image();
            }
            LinearImage image = new LinearImage(code, new ImageDescriptor(code, descriptor, access.dimension()));
            trapIf(call, image.isUnsupported());
            checked.put(descriptor, new Checked(image, block));
            return image;
        }

        private void trapIf(Instruction call, Value condition) {
            if (!FoldingCode.isFalse(condition)) {
                Flow.ifThen(b, call, condition, "unsupported");
                b.intrinsic(Intrinsic.TRAP, Type.VOID);
                b.placeBefore(call);
            }
        }

        /** A channel that the mask leaves out is stored as zero. */
        private void store(Instruction call, ImageAccess access, LinearImage image) {
            Value data = call.operand(0);
            int mask = channelMask(call, access);
            List<Value> texel = new ArrayList<>();
            for (int channel = 0, lane = 0; channel < LinearImage.CHANNELS; channel++) {
                if ((mask >> channel & 1) != 0 && lane < data.type().lanes()) {
                    texel.add(widen(data.type().isVector() ? b.extractElement(data, lane) : data, image.descriptor()));
                    lane++;
                } else {
                    texel.add(b.f32(0));
                }
            }
            Position[] positions = positions(call, access, image);
            image.store(positions, exists(call, access, image, positions), texel, cachePolicy(call, access));
            call.erase();
        }

        private void read(Instruction call, ImageAccess access, LinearImage image) {
            int mask = usedChannels(call, access);
            int channels = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(mask));
            Value[] texel;
            if (access.hasSampler()) {
                texel = sample(call, access, image, channels);
            } else {
                Position[] positions = positions(call, access, image);
                Value exists = exists(call, access, image, positions);
                texel = image.load(positions, exists, channels, cachePolicy(call, access));
            }
            for (int channel = 0; channel < channels && call.type().scalar().bits() == Short.SIZE; channel++) {
                texel[channel] = narrow(texel[channel], image.descriptor());
            }
            deliver(call, texel, mask);
        }

        /** The image has one level, to which any other is clamped. */
        private Value[] sample(Instruction call, ImageAccess access, LinearImage image, int channels) {
            SamplerDescriptor sampler =
                    new SamplerDescriptor(code, call.operand(access.samplerArgument()), access.dimension());
            trapIf(call, sampler.isUnsupported());
            Value[] address = new Value[access.dimension().coordinates()];
            for (int axis = 0; axis < address.length; axis++) {
                address[axis] = b.fpext(call.operand(access.firstCoordinateArgument() + axis), Type.FLOAT);
            }
            Value countsTexels = code.or(call.operand(access.unnormalizedArgument()), sampler.countsTexels());
            return new Sampling(code, image, sampler, channels, cachePolicy(call, access))
                    .read(call, address, countsTexels);
        }

        private void query(Instruction call, ImageAccess access) {
            Value descriptor = call.operand(access.resourceArgument());
            Value[] answer = new ImageDescriptor(code, descriptor, access.dimension()).information(level(call, access));
            for (int channel = 0; channel < answer.length; channel++) {
                answer[channel] = b.trunc(
                        answer[channel], Scalars.integerLike(b, call.type().scalar()));
            }
            deliver(call, answer, channelMask(call, access));
        }

        private Position[] positions(Instruction call, ImageAccess access, LinearImage image) {
            Position[] positions = new Position[access.dimension().coordinates()];
            for (int axis = 0; axis < positions.length; axis++) {
                Value given = call.operand(access.firstCoordinateArgument() + axis);
                positions[axis] = image.position(axis, Scalars.resize(b, given, Type.I32));
            }
            return positions;
        }

        /** Any level but the first is out of range. */
        private Value exists(Instruction call, ImageAccess access, LinearImage image, Position[] positions) {
            Value isInside = image.isInside(positions);
            return access.has("mip") ? code.and(isInside, code.is(level(call, access), 0)) : isInside;
        }

        private Value level(Instruction call, ImageAccess access) {
            return Scalars.resize(b, call.operand(access.resourceArgument() - 1), Type.I32);
        }

        /** Whether 16 bits of data are an integer or a float is for the image's format to say, not for their type. */
        private Value widen(Value channel, ImageDescriptor image) {
            if (channel.type().bits() != Short.SIZE) {
                return b.bitcast(channel, Type.FLOAT);
            }
            Value bits = b.bitcast(channel, Type.I16);
            Value integer = b.select(image.holdsSignedIntegers(), b.sext(bits, Type.I32), b.zext(bits, Type.I32));
            Value number = b.fpext(b.bitcast(channel, Type.HALF), Type.FLOAT);
            return b.select(image.holdsIntegers(), b.bitcast(integer, Type.FLOAT), number);
        }

        private Value narrow(Value channel, ImageDescriptor image) {
            Value integer = b.trunc(b.bitcast(channel, Type.I32), Type.I16);
            return b.select(image.holdsIntegers(), integer, b.bitcast(b.fptrunc(channel, Type.HALF), Type.I16));
        }

        /** The channels in the mask fill the result from its first lane on. */
        private void deliver(Instruction call, Value[] texel, int mask) {
            Type type = call.type();
            List<Value> lanes = new ArrayList<>();
            for (int rest = mask; lanes.size() < type.lanes(); rest &= rest - 1) {
                lanes.add(
                        rest == 0
                                ? b.zero(type.scalar())
                                : b.bitcast(texel[Integer.numberOfTrailingZeros(rest)], type.scalar()));
            }
            call.replaceWith(type.isVector() ? b.vector(lanes) : lanes.getFirst());
        }
    }

    /** The channel mask, without the last channels if nothing reads them. */
    private static int usedChannels(Instruction call, ImageAccess access) {
        long lanes = 1;
        for (Instruction user : call.users()) {
            long last = user.is(Opcode.EXTRACTELEMENT) && user.operand(1) instanceof ConstantInt lane
                    ? lane.unsignedValue()
                    : call.type().lanes() - 1;
            lanes = Math.max(lanes, last + 1);
        }
        return Integer.expand((1 << Math.min(lanes, LinearImage.CHANNELS)) - 1, channelMask(call, access));
    }

    private static int channelMask(Instruction call, ImageAccess access) {
        return immediate(call, access.channelMaskArgument()) & ALL_CHANNELS;
    }

    private static int cachePolicy(Instruction call, ImageAccess access) {
        return immediate(call, access.cachePolicyArgument()) & ~POLICY_SWIZZLED;
    }

    private static int immediate(Instruction call, int argument) {
        return (int) ((ConstantInt) call.operand(argument)).signedValue();
    }
}
