package dev.wavesmith.base;

import dev.wavesmith.base.input.InputBytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The name and bytes of one input. */
public final class SourceFile {
    private final String name;
    private final byte[] bytes;
    /** The offsets of the line breaks, once a line has been asked for. */
    private int @Nullable [] breaks;

    /** Wraps {@code bytes} without copying them; they must not change afterwards. */
    public SourceFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public static SourceFile of(String name, String text) {
        return new SourceFile(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public static SourceFile read(Path path) throws IOException {
        return new SourceFile(path.toString(), InputBytes.read(path));
    }

    public String name() {
        return name;
    }

    /** The contents, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public SourcePosition position(int offset) {
        return new SourcePosition(this, offset);
    }

    synchronized int lineAt(int offset) {
        if (breaks == null) {
            breaks = IntStream.range(0, bytes.length).filter(this::endsLine).toArray();
        }
        int index = Arrays.binarySearch(breaks, offset);
        return 1 + (index < 0 ? -index - 1 : index);
    }

    /** Whether this byte is the last of an LF, a CR LF or a CR. */
    boolean endsLine(int at) {
        return bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == bytes.length || bytes[at + 1] != '\n'));
    }

    @Override
    public String toString() {
        return name;
    }
}
