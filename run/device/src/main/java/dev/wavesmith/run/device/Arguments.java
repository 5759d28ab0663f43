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
    public static @Nullable Storage storageOf(Argument argument) {
        if (argument instanceof Argument.Texture texture) {
            return texture.image().texels();
        }
        return argument instanceof Argument.Buffer buffer ? buffer.storage() : null;
    }

    /** The same arguments, with one storage for each array. */
    public static List<Argument> sharingArrays(List<Argument> arguments) {
        return rewrap(arguments, UnaryOperator.identity());
    }

    /** The same arguments on copies of their arrays. Those that shared an array share its copy. */
    public static List<Argument> copyOf(List<Argument> arguments) {
        return rewrap(arguments, byte[]::clone);
    }

    private static List<Argument> rewrap(List<Argument> arguments, UnaryOperator<byte[]> contents) {
        IdentityHashMap<byte[], Storage> storages = new IdentityHashMap<>();
        List<Argument> rewrapped = new ArrayList<>();
        for (Argument argument : arguments) {
            if (storageOf(argument) instanceof ByteStorage bytes) {
                Storage storage = storages.computeIfAbsent(bytes.array(), old -> new ByteStorage(contents.apply(old)));
                rewrapped.add(withStorage(argument, storage));
            } else {
                rewrapped.add(argument);
            }
        }
        return rewrapped;
    }

    private static Argument withStorage(Argument argument, Storage storage) {
        if (argument instanceof Argument.Texture(Image image)) {
            return new Argument.Texture(new Image(image.width(), image.height(), image.order(), image.type(), storage));
        }
        return new Argument.Buffer(storage);
    }
}
