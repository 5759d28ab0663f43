package dev.wavesmith.run.check;

import dev.wavesmith.run.device.Argument;
import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.interpreter.machine.Run;
import dev.wavesmith.run.interpreter.machine.Shadow;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.FirstTouchStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The buffers and images after a run, a word at a time. {@code run} is null for the emulator's. */
record Results(List<Argument> arguments, @Nullable Run run) {
    /** The offsets of the words that may have been stored, ascending, some of them several times. */
    LongStream storedWords(int argument) {
        Storage storage = Arguments.storageOf(arguments.get(argument));
        if (storage instanceof FirstTouchStorage sparse) {
            return Arrays.stream(sparse.storedOffsets()).map(offset -> offset & -Integer.BYTES);
        }
        long words = storage instanceof ByteStorage bytes && bytes.wasStored()
                ? Math.ceilDiv(bytes.size(), Integer.BYTES)
                : 0;
        return LongStream.range(0, words).map(word -> word * Integer.BYTES);
    }

    int word(int argument, long offset) {
        Storage storage = storage(argument);
        int size = Integer.BYTES;
        while (!storage.contains(offset, size)) {
            size--;
        }
        return (int) storage.load(offset, size);
    }

    /** The bits of a word that are neither poison nor undefined. */
    int definedBits(int argument, long offset) {
        Shadow shadow = run == null ? null : run.shadowOf(storage(argument));
        int mask = 0;
        for (int index = 0; index < Integer.BYTES; index++) {
            mask |= shadow != null && shadow.isUndefined(offset + index) ? 0 : 0xFF << (index * Byte.SIZE);
        }
        return mask;
    }

    boolean hasDefinedStore() {
        for (Argument argument : arguments) {
            Storage storage = Arguments.storageOf(argument);
            Shadow shadow = storage == null || run == null ? null : run.shadowOf(storage);
            if (shadow != null && shadow.hasDefinedStore()) {
                return true;
            }
        }
        return false;
    }

    private Storage storage(int argument) {
        return Objects.requireNonNull(Arguments.storageOf(arguments.get(argument)));
    }
}
