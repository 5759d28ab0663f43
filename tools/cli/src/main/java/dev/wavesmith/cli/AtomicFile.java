package dev.wavesmith.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file beside its destination and renames it, so that nobody ever sees part of one. */
final class AtomicFile {
    private AtomicFile() {}

    static void write(Path file, byte[] contents) throws IOException {
        if (!Files.exists(file)) {
            replace(file, contents);
        } else if (Files.isRegularFile(file)) {
            replace(file.toRealPath(), contents);
        } else {
            // Renaming over a device or a pipe would destroy it.
            Files.write(file, contents, StandardOpenOption.WRITE);
        }
    }

    private static void replace(Path file, byte[] contents) throws IOException {
        // Files.createTempFile would seed a SecureRandom, which is slow, and leave the output private to its owner.
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path partial = file.resolveSibling(".wavesmith-" + unique + ".partial");
        try {
            Files.write(partial, contents, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            throw e;
        }
    }
}
