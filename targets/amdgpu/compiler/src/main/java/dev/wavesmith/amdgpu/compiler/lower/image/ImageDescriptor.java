package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ImageAccess.Dimension;
import java.util.Arrays;
import java.util.Map;

/** Emits reads of a gfx9 image descriptor ("Image Resource" in the MI200 ISA guide). */
final class ImageDescriptor {
    static final int WORDS = 8;

    private static final DescriptorField HIGH_BASE = new DescriptorField(32, 8);
    private static final DescriptorField DATA_FORMAT = new DescriptorField(52, 6);
    private static final DescriptorField NUMBER_FORMAT = new DescriptorField(58, 4);
    private static final DescriptorField WIDTH = new DescriptorField(64, 14);
    private static final DescriptorField HEIGHT = new DescriptorField(78, 14);
    private static final DescriptorField DESTINATION_SELECT = new DescriptorField(96, 3);
    private static final DescriptorField DESTINATION_SELECTS = new DescriptorField(96, 12);
    private static final DescriptorField BASE_LEVEL = new DescriptorField(108, 4);
    private static final DescriptorField LAST_LEVEL = new DescriptorField(112, 4);
    private static final DescriptorField TILING = new DescriptorField(116, 5);
    private static final DescriptorField TYPE = new DescriptorField(124, 4);
    private static final DescriptorField DEPTH = new DescriptorField(128, 13);
    private static final DescriptorField PITCH = new DescriptorField(141, 16);
    private static final DescriptorField BASE_LAYER = new DescriptorField(160, 13);
    private static final DescriptorField LAST_LEVEL_IN_MEMORY = new DescriptorField(188, 4);
    private static final DescriptorField COMPRESSION = new DescriptorField(213, 1);

    private static final Map<Dimension, Integer> TYPES =
            Map.of(Dimension.D1, 8, Dimension.D2, 9, Dimension.D3, 10, Dimension.D1_ARRAY, 12, Dimension.D2_ARRAY, 13);

    /** The base address counts units of 256 bytes. */
    private static final int BASE_SHIFT = 8;

    /** Selects below this one are the constants zero and one. */
    private static final int SELECT_RED = 4;

    private static final int BUFFER_DATA_FORMATS = 14;
    private static final int NUMBER_UNSIGNED = 4;
    private static final int NUMBER_SIGNED = 5;
    private static final int NUMBER_FLOAT = 7;

    private final FoldingCode code;
    private final Builder b;
    private final Value[] words;
    private final Dimension dimension;

    ImageDescriptor(FoldingCode code, Value descriptor, Dimension dimension) {
        this.code = code;
        this.dimension = dimension;
        b = code.b;
        words = code.words(descriptor);
    }

    /** Cubes and multisampled images are not described. */
    static boolean describes(Dimension dimension) {
        return TYPES.containsKey(dimension);
    }

    Dimension dimension() {
        return dimension;
    }

    /** Whether this coordinate picks a layer of an array. */
    boolean isLayer(int axis) {
        return dimension.isArray() && axis == dimension.coordinates() - 1;
    }

    Value lowAddress() {
        return b.shl(words[0], BASE_SHIFT);
    }

    Value highAddress() {
        return b.or(b.lshr(words[0], Integer.SIZE - BASE_SHIFT), b.shl(field(HIGH_BASE), BASE_SHIFT));
    }

    /** For each coordinate, the texels or layers at level zero. */
    Value[] sizes() {
        Value[] sizes = new Value[dimension.coordinates()];
        for (int axis = 0; axis < sizes.length; axis++) {
            sizes[axis] = b.add(field(axis == 0 ? WIDTH : axis == 1 && !isLayer(axis) ? HEIGHT : DEPTH), 1);
        }
        return sizes;
    }

    /** What {@code getresinfo} gives: three sizes at a level, which are zero if there is none, and the count of levels. */
    Value[] information(Value level) {
        Value baseLevel = field(BASE_LEVEL);
        Value lastLevel = b.sub(field(LAST_LEVEL), baseLevel);
        Value exists = b.icmp(Predicate.ULE, level, lastLevel);
        Value[] answer = Arrays.copyOf(sizes(), LinearImage.CHANNELS);
        for (int axis = 0; axis < answer.length - 1; axis++) {
            Value size;
            if (axis >= dimension.coordinates()) {
                size = b.i32(1);
            } else if (isLayer(axis)) {
                size = b.sub(answer[axis], field(BASE_LAYER));
            } else {
                size = b.intrinsic(Intrinsic.UMAX, Type.I32, b.lshr(answer[axis], b.add(baseLevel, level)), b.i32(1));
            }
            answer[axis] = b.select(exists, size, b.i32(0));
        }
        answer[answer.length - 1] = b.add(lastLevel, 1);
        return answer;
    }

    /** The texels from one row to the next. */
    Value pitch() {
        return b.add(field(PITCH), 1);
    }

    Value dataFormat() {
        return field(DATA_FORMAT);
    }

    Value numberFormat() {
        return field(NUMBER_FORMAT);
    }

    Value destinationSelects() {
        return field(DESTINATION_SELECTS);
    }

    /** Whether a channel comes from memory, and is not a constant. */
    Value isStored(int channel) {
        return b.icmp(Predicate.UGE, field(DESTINATION_SELECT.plus(channel)), SELECT_RED);
    }

    Value holdsIntegers() {
        return code.is(b.and(numberFormat(), ~(NUMBER_UNSIGNED ^ NUMBER_SIGNED)), NUMBER_UNSIGNED);
    }

    Value holdsSignedIntegers() {
        return code.is(numberFormat(), NUMBER_SIGNED);
    }

    Value hasNoBufferFormat() {
        Value number = numberFormat();
        Value isOddNumber =
                b.and(b.icmp(Predicate.UGT, number, NUMBER_SIGNED), b.icmp(Predicate.NE, number, NUMBER_FLOAT));
        return b.or(isOddNumber, b.icmp(Predicate.UGE, b.add(dataFormat(), -1), BUFFER_DATA_FORMATS));
    }

    /** Whether it is tiled, compressed, mipmapped, a view from a later layer on, or of another dimension. */
    Value isNotLinear() {
        Value shape =
                b.and(words[TYPE.word()], b.i32(TYPE.mask() | TILING.mask() | BASE_LEVEL.mask() | LAST_LEVEL.mask()));
        Value isOtherShape = code.differ(shape, b.i32(TYPES.getOrDefault(dimension, 0) << TYPE.shift()));
        Value isPart = code.anySet(words, BASE_LAYER, LAST_LEVEL_IN_MEMORY);
        return code.or(isOtherShape, code.or(isPart, code.anySet(words, COMPRESSION)));
    }

    private Value field(DescriptorField field) {
        return code.field(words, field);
    }
}
