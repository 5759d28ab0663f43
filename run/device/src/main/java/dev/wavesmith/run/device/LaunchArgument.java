package dev.wavesmith.run.device;

import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.List;

/** What a launch passes for one {@link Parameter}. */
public sealed interface LaunchArgument {
    Parameter.Kind kind();

    /** A buffer whose address the device writes into a value, at an offset. */
    record Pointee(long offset, Storage storage) {}

    /** Bytes passed by value, little-endian. Only launches that the checker makes up have pointees. */
    record ByValue(ByteStorage bytes, List<Pointee> pointees) implements LaunchArgument {
        public ByValue(ByteStorage bytes) {
            this(bytes, List.of());
        }

        @Override
        public Parameter.Kind kind() {
            return Parameter.Kind.VALUE;
        }
    }

    /** Global or constant memory. The drivers accept only a {@link ByteStorage}. */
    record Buffer(Storage storage) implements LaunchArgument {
        @Override
        public Parameter.Kind kind() {
            return Parameter.Kind.BUFFER;
        }
    }

    /** So many bytes of each work-group's local memory. */
    record Local(int size) implements LaunchArgument {
        @Override
        public Parameter.Kind kind() {
            return Parameter.Kind.LOCAL;
        }
    }

    /** A two-dimensional image. */
    record Texture(Image image) implements LaunchArgument {
        @Override
        public Parameter.Kind kind() {
            return Parameter.Kind.IMAGE;
        }
    }

    /** A way to sample images. */
    record Sampling(Sampler sampler) implements LaunchArgument {
        @Override
        public Parameter.Kind kind() {
            return Parameter.Kind.SAMPLER;
        }
    }
}
