package dev.wavesmith.run.check;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.device.Argument;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.interpreter.machine.AddressSpaces;
import dev.wavesmith.run.interpreter.machine.Run;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.FirstTouchStorage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongToIntFunction;

/**
 * Makes up a launch for a kernel that came without one. No one choice gets past every kernel's bounds checks and keeps
 * its loops short, so there are several recipes.
 */
final class Inputs {
    private static final int LOCAL_BYTES = 16 << 10;
    private static final int IMAGE_SIDE = 16;
    private static final int SMALL = 8;
    private static final int MAXIMUM_POINTER_STEPS = 64;

    /** What the integer arguments are. Most are sizes, so the first recipes make them match the grid. */
    enum Integers {
        GRID_WIDTH,
        NEARLY_GRID_WIDTH,
        GRID_WIDTH_OR_SMALL,
        SMALL,
        ONE,
        ANY
    }

    /** What the buffers hold. */
    enum Data {
        /** Floats from 0 to 1, and integers of any size. */
        UNIT,
        /** Floats from -2 to 2, and small integers. */
        SIGNED,
        /** Small integers whatever the type, for buffers of structures that hold sizes. */
        COUNTS
    }

    record Recipe(Integers integers, Data data, LaunchShapes.Shape shape) {
        Recipe(Integers integers, Data data) {
            this(integers, data, LaunchShapes.Shape.SQUARE);
        }
    }

    static final List<Recipe> RECIPES = List.of(
            new Recipe(Integers.GRID_WIDTH, Data.UNIT),
            new Recipe(Integers.NEARLY_GRID_WIDTH, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT),
            new Recipe(Integers.SMALL, Data.UNIT),
            new Recipe(Integers.GRID_WIDTH, Data.COUNTS),
            new Recipe(Integers.ONE, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.COUNTS),
            new Recipe(Integers.ANY, Data.UNIT),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.ROW),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.COLUMN),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.SIGNED, LaunchShapes.Shape.LARGE),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.LARGE));

    /** For a kernel that none of the others could judge, as when its work-items race. */
    static final Recipe LAST_RESORT = new Recipe(Integers.SMALL, Data.SIGNED, LaunchShapes.Shape.ALONE);

    private final Function kernel;
    private final Signature signature;
    private final Recipe recipe;
    private final long seed;
    private final Launch launch;

    Inputs(Function kernel, Signature signature, Recipe recipe, long seed) {
        this.kernel = kernel;
        this.signature = signature;
        this.recipe = recipe;
        this.seed = seed;
        launch = LaunchShapes.suggest(kernel, signature, recipe.shape());
    }

    Launch launch() {
        return launch;
    }

    /** The same values each time, in fresh storage. */
    List<Argument> arguments() {
        SplittableRandom random = new SplittableRandom(seed);
        List<Argument> arguments = new ArrayList<>();
        for (Parameter parameter : signature.parameters()) {
            LocalValue formal = kernel.argument(arguments.size());
            arguments.add(
                    switch (parameter.kind()) {
                        case BUFFER -> new Argument.Buffer(filled(accessedType(formal), random.nextLong()));
                        case LOCAL -> new Argument.Local(LOCAL_BYTES / localCount());
                        case IMAGE ->
                            new Argument.Texture(new Image(
                                    IMAGE_SIDE,
                                    IMAGE_SIDE,
                                    ChannelOrder.RGBA,
                                    ChannelType.F32,
                                    filled(Type.FLOAT, random.nextLong())));
                        case SAMPLER -> new Argument.Sampling(new Sampler(false, Sampler.Addressing.EDGE, false));
                        case VALUE -> {
                            ByteStorage bytes = new ByteStorage(parameter.size());
                            write(Run.passedType(kernel.argument(arguments.size())), bytes, 0, random);
                            yield new Argument.Value(bytes);
                        }
                    });
        }
        if (hasDynamicLocal()) {
            arguments.add(new Argument.Local(LOCAL_BYTES));
        }
        return arguments;
    }

    /** The variables would share their bytes with a local parameter, so only a kernel without one gets them. */
    private boolean hasDynamicLocal() {
        return localCount() == 0 && kernel.module().variables().stream().anyMatch(AddressSpaces::isDynamicLocal);
    }

    private int localCount() {
        return (int) signature.parameters().stream()
                .filter(parameter -> parameter.kind() == Parameter.Kind.LOCAL)
                .count();
    }

    private void write(Type type, ByteStorage bytes, long offset, SplittableRandom random) {
        DataLayout layout = kernel.module().dataLayout();
        if (type.isAggregate() || (type.isVector() && layout.bits(type.scalar()) % Byte.SIZE == 0)) {
            for (int index = 0; index < type.elementCount(); index++) {
                write(type.elementType(index), bytes, offset + layout.offset(type, index), random);
            }
            return;
        }
        int bits = (int) Math.min(Long.SIZE, layout.bits(type));
        long value = type instanceof FloatType format && type.bits() <= Double.SIZE
                ? format.encode(number(random))
                : integer(random);
        bytes.store(offset, Math.ceilDiv(bits, Byte.SIZE), value & -1L >>> -bits);
    }

    private long integer(SplittableRandom random) {
        int width = Math.max(launch.grid().x(), launch.grid().y());
        return switch (recipe.integers()) {
            case GRID_WIDTH -> width;
            case NEARLY_GRID_WIDTH -> Math.max(1, width - 3);
            case GRID_WIDTH_OR_SMALL -> random.nextBoolean() ? width : random.nextInt(SMALL / 2);
            case SMALL -> random.nextInt(1, SMALL);
            case ONE -> 1;
            case ANY -> random.nextLong();
        };
    }

    private double number(SplittableRandom random) {
        return recipe.data() == Data.SIGNED ? random.nextDouble(-2, 2) : random.nextDouble(0x1p-6, 1);
    }

    private FirstTouchStorage filled(Type element, long bufferSeed) {
        LongToIntFunction word = index -> {
            boolean isDouble = element == Type.DOUBLE;
            SplittableRandom random = new SplittableRandom(bufferSeed + (isDouble ? index >> 1 : index));
            if (recipe.data() != Data.COUNTS && element instanceof FloatType format && element.bits() <= Double.SIZE) {
                long bits = format.encode(number(random));
                if (element.bits() == Short.SIZE) {
                    bits |= format.encode(number(random)) << Short.SIZE;
                }
                return (int) (isDouble && (index & 1) != 0 ? bits >>> Integer.SIZE : bits);
            }
            if (recipe.data() == Data.UNIT || element.bits() < Integer.SIZE) {
                return random.nextInt();
            }
            return element == Type.I64 && (index & 1) != 0 ? 0 : random.nextInt(SMALL);
        };
        return new FirstTouchStorage(word);
    }

    /** The scalar type of the first load found through a pointer; most buffers with none hold floats. */
    private static Type accessedType(LocalValue pointer) {
        Deque<LocalValue> pending = new ArrayDeque<>(List.of(pointer));
        for (int steps = 0; !pending.isEmpty() && steps < MAXIMUM_POINTER_STEPS; steps++) {
            LocalValue value = pending.remove();
            for (Instruction user : value.users()) {
                Function callee = user.calledFunction();
                if (user.opcode().isMemoryAccess() && !user.is(Opcode.STORE)) {
                    return user.accessType().scalar();
                } else if (callee != null && !callee.isDeclaration() && callee.functionType() == user.functionType()) {
                    callee.arguments().stream()
                            .filter(formal -> user.operand(formal.index()) == value)
                            .forEach(pending::add);
                } else if (user.type().isPointer()) {
                    pending.add(user);
                }
            }
        }
        return Type.FLOAT;
    }
}
