package dev.wavesmith.run.check;

import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.interpreter.machine.Run;
import dev.wavesmith.run.interpreter.machine.Shadow;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.FirstTouchStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The buffers and images after a run, a word at a time. {@code run} is null for the emulator's. */
record Results(List<Results.Written> memories, @Nullable Run run) {
    /** Memory that a kernel may write, and what messages call it. */
    record Written(String name, Storage storage) {}

    static Results of(List<LaunchArgument> arguments, @Nullable Run run) {
        List<Written> memories = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            String name = "argument " + (index + 1);
            if (Arguments.storageOf(arguments.get(index)) instanceof Storage storage) {
                memories.add(new Written(name, storage));
            } else if (arguments.get(index) instanceof LaunchArgument.ByValue value) {
                value.pointees()
                        .forEach(pointee -> memories.add(new Written(
                                "the buffer at byte " + pointee.offset() + " of " + name, pointee.storage())));
            }
        }
        return new Results(memories, run);
    }

    /** The offsets of the words that may have been stored, ascending, some of them several times. */
    LongStream storedWords(int memory) {
        Storage storage = storage(memory);
        if (storage instanceof FirstTouchStorage sparse) {
            return Arrays.stream(sparse.storedOffsets()).map(offset -> offset & -Integer.BYTES);
        }
        long words = storage instanceof ByteStorage bytes && bytes.wasStored()
                ? Math.ceilDiv(bytes.size(), Integer.BYTES)
                : 0;
        return LongStream.range(0, words).map(word -> word * Integer.BYTES);
    }

    int word(int memory, long offset) {
        Storage storage = storage(memory);
        int size = Integer.BYTES;
        while (!storage.contains(offset, size)) {
            size--;
        }
        return (int) storage.load(offset, size);
    }

    /** The bits of a word that are neither poison nor undefined. */
    int definedBits(int memory, long offset) {
        Shadow shadow = run == null ? null : run.shadowOf(storage(memory));
        int mask = 0;
        for (int index = 0; index < Integer.BYTES; index++) {
            mask |= shadow != null && shadow.isUndefined(offset + index) ? 0 : 0xFF << (index * Byte.SIZE);
        }
        return mask;
    }

    boolean hasDefinedStore() {
        for (Written memory : memories) {
            Shadow shadow = run == null ? null : run.shadowOf(memory.storage());
            if (shadow != null && shadow.hasDefinedStore()) {
                return true;
            }
        }
        return false;
    }

    private Storage storage(int memory) {
        return memories.get(memory).storage();
    }
}
