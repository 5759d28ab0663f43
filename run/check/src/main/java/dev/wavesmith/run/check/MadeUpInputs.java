package dev.wavesmith.run.check;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Run;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** A launch that is made up from a recipe, for a kernel that came without one. */
final class MadeUpInputs {
    /** What the local parameters share: little enough for any GPU beside the kernel's own variables. */
    private static final int PARAMETER_LOCAL_BYTES = 16 << 10;

    private static final int IMAGE_SIDE = 16;

    /** Tiles have up to this many rows, and loops take a few of 32 or 64 columns. */
    private static final int TILE = 128;

    private final Function kernel;
    private final Signature signature;
    private final Recipe recipe;
    private final int localBytes;
    private final Launch launch;
    private final Map<Recipe.Slot, Number> scalars = new LinkedHashMap<>();

    /** Dynamic local memory gets what the kernel's variables leave of {@code localBytes}. */
    MadeUpInputs(Function kernel, Signature signature, Recipe recipe, int localBytes) {
        this.kernel = kernel;
        this.signature = signature;
        this.recipe = recipe;
        this.localBytes = localBytes;
        launch = LaunchShapes.suggest(kernel, signature, recipe.shape());
    }

    Recipe recipe() {
        return recipe;
    }

    Launch launch() {
        return launch;
    }

    /** The scalars that {@link #arguments} has passed: a {@code Long} for an integer, a {@code Double} for a float. */
    Map<Recipe.Slot, Number> scalars() {
        return scalars;
    }

    /** The same values each time, in fresh storage. */
    List<LaunchArgument> arguments() {
        SplittableRandom random = new SplittableRandom(recipe.seed());
        List<LaunchArgument> arguments = new ArrayList<>();
        for (Parameter parameter : signature.parameters()) {
            LocalValue formal = kernel.argument(arguments.size());
            arguments.add(
                    switch (parameter.kind()) {
                        case BUFFER ->
                            new LaunchArgument.Buffer(
                                    Contents.filled(Contents.elementType(formal), recipe, random.nextLong()));
                        case LOCAL -> new LaunchArgument.Local(PARAMETER_LOCAL_BYTES / localCount());
                        case IMAGE ->
                            new LaunchArgument.Texture(new Image(
                                    IMAGE_SIDE,
                                    IMAGE_SIDE,
                                    ChannelOrder.RGBA,
                                    ChannelType.F32,
                                    Contents.filled(Type.FLOAT, recipe, random.nextLong())));
                        case SAMPLER -> new LaunchArgument.Sampling(new Sampler(false, Sampler.Addressing.EDGE, false));
                        case VALUE -> {
                            LaunchArgument.ByValue value =
                                    new LaunchArgument.ByValue(new ByteStorage(parameter.size()), new ArrayList<>());
                            write(
                                    Run.passedType(kernel.argument(arguments.size())),
                                    value,
                                    new Recipe.Slot(arguments.size(), 0),
                                    random);
                            yield value;
                        }
                    });
        }
        if (hasDynamicLocal()) {
            arguments.add(new LaunchArgument.Local((int) Math.max(0, localBytes - staticLocalBytes())));
        }
        return arguments;
    }

    /** The variables would share their bytes with a local parameter, so only a kernel without one gets them. */
    boolean hasDynamicLocal() {
        return localCount() == 0 && kernel.module().variables().stream().anyMatch(MemorySpaces::isDynamicLocal);
    }

    /** No less than the variables take, however they are packed. */
    private long staticLocalBytes() {
        DataLayout layout = kernel.module().dataLayout();
        long bytes = 0;
        for (GlobalVariable variable : kernel.module().variables()) {
            if (MemorySpaces.isLocalSpace(variable.addressSpace())
                    && variable.valueType().isSized()
                    && !MemorySpaces.isDynamicLocal(variable)) {
                bytes += layout.allocationSize(variable.valueType())
                        + Math.max(layout.alignment(variable), 2 * Long.BYTES);
            }
        }
        return bytes;
    }

    private int localCount() {
        return (int) signature.parameters().stream()
                .filter(parameter -> parameter.kind() == Parameter.Kind.LOCAL)
                .count();
    }

    private void write(Type type, LaunchArgument.ByValue value, Recipe.Slot slot, SplittableRandom random) {
        DataLayout layout = kernel.module().dataLayout();
        if (type.isAggregate() || (type.isVector() && layout.bits(type.scalar()) % Byte.SIZE == 0)) {
            for (int index = 0; index < type.elementCount(); index++) {
                write(
                        type.elementType(index),
                        value,
                        new Recipe.Slot(slot.parameter(), slot.offset() + layout.offset(type, index)),
                        random);
            }
            return;
        }
        int bits = (int) Math.min(Long.SIZE, layout.bits(type));
        if (type.isPointer() && bits == Long.SIZE) {
            Type element = Contents.elementType(pointerIn(kernel.argument(slot.parameter())));
            value.pointees()
                    .add(new LaunchArgument.Pointee(
                            slot.offset(), Contents.filled(element, recipe, random.nextLong())));
            return;
        }
        long encoded;
        if (type instanceof FloatType format && type.bits() <= Double.SIZE) {
            encoded = format.encode(
                    choose(slot, Contents.number(recipe.data(), random)).doubleValue());
        } else {
            encoded = choose(slot, integer(random)).longValue();
        }
        value.bytes().store(slot.offset(), Math.ceilDiv(bits, Byte.SIZE), encoded & -1L >>> -bits);
    }

    /** The first pointer that is taken out of a struct, which stands for all in it. */
    private static LocalValue pointerIn(LocalValue struct) {
        return struct.users().stream()
                .filter(user -> user.is(Opcode.EXTRACTVALUE) && user.type().isPointer())
                .<LocalValue>map(user -> user)
                .findFirst()
                .orElse(struct);
    }

    private Number choose(Recipe.Slot slot, Number otherwise) {
        Number value = recipe.chosen().getOrDefault(slot, otherwise);
        scalars.put(slot, value);
        return value;
    }

    private long integer(SplittableRandom random) {
        int width = Math.max(launch.grid().x(), launch.grid().y());
        return switch (recipe.integers()) {
            case GRID_WIDTH -> width;
            case NEARLY_GRID_WIDTH -> Math.max(1, width - 3);
            case GRID_WIDTH_OR_SMALL -> random.nextBoolean() ? width : random.nextInt(Contents.SMALL / 2);
            case SMALL -> random.nextInt(1, Contents.SMALL);
            case ONE -> 1;
            case TILES -> TILE;
            case MANY_TILES -> 2 * TILE;
            case ANY -> random.nextLong();
        };
    }

    @Override
    public String toString() {
        StringJoiner values = new StringJoiner(" ", " and the values ", "").setEmptyValue("");
        for (LaunchArgument argument : arguments()) {
            if (argument instanceof LaunchArgument.ByValue value) {
                values.add("bytes:" + HexFormat.of().formatHex(value.bytes().array()));
            }
        }
        return "a grid of " + launch.grid() + " with groups of " + launch.group() + values;
    }
}
