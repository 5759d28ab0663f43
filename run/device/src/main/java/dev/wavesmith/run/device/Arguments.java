package dev.wavesmith.run.device;

import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The memory behind a launch's arguments. A device takes two arguments for the same memory if they have one storage. */
public final class Arguments {
    private Arguments() {}

    /** The bytes of a buffer or an image; null for any other argument. */
    public static @Nullable Storage storageOf(LaunchArgument argument) {
        if (argument instanceof LaunchArgument.Texture texture) {
            return texture.image().texels();
        }
        return argument instanceof LaunchArgument.Buffer buffer ? buffer.storage() : null;
    }

    /** The same arguments, with one storage for each array. */
    public static List<LaunchArgument> sharingArrays(List<LaunchArgument> arguments) {
        return rewrap(arguments, UnaryOperator.identity());
    }

    /** The same arguments on copies of their arrays. Those that shared an array share its copy. */
    public static List<LaunchArgument> copyOf(List<LaunchArgument> arguments) {
        return rewrap(arguments, byte[]::clone);
    }

    private static List<LaunchArgument> rewrap(List<LaunchArgument> arguments, UnaryOperator<byte[]> contents) {
        IdentityHashMap<byte[], Storage> storages = new IdentityHashMap<>();
        List<LaunchArgument> rewrapped = new ArrayList<>();
        for (LaunchArgument argument : arguments) {
            if (storageOf(argument) instanceof ByteStorage bytes) {
                Storage storage = storages.computeIfAbsent(bytes.array(), old -> new ByteStorage(contents.apply(old)));
                rewrapped.add(withStorage(argument, storage));
            } else {
                rewrapped.add(argument);
            }
        }
        return rewrapped;
    }

    /** A buffer or an image like this one, in other memory. */
    public static LaunchArgument withStorage(LaunchArgument argument, Storage storage) {
        if (argument instanceof LaunchArgument.Texture(Image image)) {
            return new LaunchArgument.Texture(
                    new Image(image.width(), image.height(), image.order(), image.type(), storage));
        }
        return new LaunchArgument.Buffer(storage);
    }
}
