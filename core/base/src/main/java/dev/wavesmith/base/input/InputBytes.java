package dev.wavesmith.base.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a whole input, unless it is longer than {@link Limits#FILE_BYTES}. */
public final class InputBytes {
    private InputBytes() {}

    public static byte[] read(Path file) throws IOException {
        long size = Files.size(file);
        if (size > 0) {
            requireWithinLimit(size);
            return Files.readAllBytes(file);
        }
        // A pipe or a device has no size, and may have no end.
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }

    public static byte[] read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes((int) Limits.FILE_BYTES.value() + 1);
        requireWithinLimit(bytes.length);
        return bytes;
    }

    private static void requireWithinLimit(long size) throws IOException {
        if (size > Limits.FILE_BYTES.value()) {
            throw new IOException("it has " + Limits.FILE_BYTES.exceeded("bytes"));
        }
    }
}
