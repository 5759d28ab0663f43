package dev.wavesmith.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of one command. Each is written beside its destination and renamed, so that nobody ever sees part of
 * one, and none replaces an input.
 */
public final class OutputFiles {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** Who may use a file. Owners are kept as numbers, since looking up their names takes as long as a small compile. */
    private record Access(int permissions, int group, int owner) {
        private static final int PERMISSIONS = 0b111_111_111;
        private static final int OWNER_WRITES = 0b010_000_000;

        /** Null on a system without owners. */
        static @Nullable Access of(Path file) throws IOException {
            return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                    ? new Access(
                            number(file, "unix:mode") & PERMISSIONS, number(file, "unix:gid"), number(file, "unix:uid"))
                    : null;
        }

        private static int number(Path file, String attribute) throws IOException {
            return (Integer) Files.getAttribute(file, attribute);
        }

        boolean isProtected() {
            return (permissions & OWNER_WRITES) == 0;
        }

        void giveTo(Path file) throws IOException {
            Files.setAttribute(file, "unix:mode", permissions);
            try {
                Files.setAttribute(file, "unix:gid", group);
                Files.setAttribute(file, "unix:uid", owner);
            } catch (FileSystemException notAllowed) {
                // Only root may give a file away.
            }
        }
    }

    /** The names of the inputs, by what identifies a file under any of its names. */
    private final Map<Object, String> inputs = new ConcurrentHashMap<>();

    /** Notes a file that must not be replaced, if there is one of this name. */
    void protect(Path file, String name) {
        try {
            if (Files.isRegularFile(file)) {
                inputs.putIfAbsent(identity(file), name);
            }
        } catch (IOException unreadable) {
            // Reading it will say so.
        }
    }

    void write(Path file, byte[] contents) throws IOException {
        if (!Files.exists(file)) {
            replace(followLinks(file), contents, null);
        } else if (!Files.isRegularFile(file)) {
            // Renaming over a device or a pipe would destroy it.
            Files.write(file, contents, StandardOpenOption.WRITE);
        } else if (inputs.get(identity(file)) instanceof String input) {
            throw new FileSystemException(null, null, "It is the input '" + input + "'");
        } else {
            Access old = Access.of(file);
            // Root may write anything, but a file that its owner may not write was meant to stay.
            if (!Files.isWritable(file) || (old != null && old.isProtected())) {
                throw new AccessDeniedException(file.toString());
            }
            replace(file.toRealPath(), contents, old);
        }
    }

    private static Object identity(Path file) throws IOException {
        Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return key == null ? file.toRealPath() : key;
    }

    /** Where a link leads whose target does not exist yet. */
    private static Path followLinks(Path start) throws IOException {
        Path file = start;
        for (int links = 0; Files.isSymbolicLink(file); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(null, null, "Too many levels of symbolic links");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    private static void replace(Path file, byte[] contents, @Nullable Access old) throws IOException {
        Interrupts.deferredDuring(() -> writeAndRename(file, contents, old));
    }

    private static void writeAndRename(Path file, byte[] contents, @Nullable Access old) throws IOException {
        // Files.createTempFile would seed a SecureRandom, which is slow, and leave the output private to its owner.
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path partial = file.resolveSibling(".wavesmith-" + unique + ".partial");
        try {
            try (OutputStream out = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                if (old != null) {
                    old.giveTo(partial);
                }
                out.write(contents);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            throw e;
        }
    }
}
