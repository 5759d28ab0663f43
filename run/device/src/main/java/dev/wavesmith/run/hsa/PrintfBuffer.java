package dev.wavesmith.run.hsa;

import dev.wavesmith.run.device.Printf;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The buffer that ROCm gives a kernel for {@code printf}. Two words hold the bytes used and its size. Each record after
 * them is the number of a format, and the arguments.
 */
public final class PrintfBuffer {

    /** Four times the least that OpenCL promises. */
    private static final int SIZE = 4 << 20;

    private static final int HEADER_SIZE = 8;
    private static final Pattern ENTRY = Pattern.compile("(\\d{1,9}):\\d+:((?:\\d{1,7}:)*+)(.*)", Pattern.DOTALL);

    private final ByteStorage bytes = new ByteStorage(SIZE);

    PrintfBuffer() {
        bytes.store(Integer.BYTES, Integer.BYTES, SIZE);
    }

    ByteStorage bytes() {
        return bytes;
    }

    /**
     * Gives the text of each record, up to one that makes no sense.
     *
     * @param entries the code object's {@code amdhsa.printf}: a number, a count, that many sizes, and the format
     */
    void print(List<String> entries, Consumer<String> output) {
        Map<Long, MatchResult> formats = new HashMap<>();
        entries.forEach(entry ->
                ENTRY.matcher(entry).results().forEach(parts -> formats.put(Long.valueOf(parts.group(1)), parts)));
        long end = Math.min(SIZE, HEADER_SIZE + bytes.load(0, Integer.BYTES));
        int position = HEADER_SIZE;
        while (position + Integer.BYTES <= end
                && formats.get(bytes.load(position, Integer.BYTES)) instanceof MatchResult parts) {
            position += Integer.BYTES;
            List<byte[]> arguments = new ArrayList<>();
            for (String size : parts.group(2).split(":", -1)) {
                if (!size.isEmpty()) {
                    int next = Math.min(SIZE, position + Integer.parseInt(size));
                    arguments.add(Arrays.copyOfRange(bytes.array(), position, next));
                    position = next;
                }
            }
            output.accept(Printf.format(unescaped(parts.group(3)), arguments));
        }
    }

    private static String unescaped(String format) {
        return format.replace("\\a", "\007")
                .replace("\\b", "\b")
                .replace("\\f", "\f")
                .replace("\\n", "\n")
                .replace("\\r", "\r")
                .replace("\\v", "\013")
                .replace("\\72", ":");
    }
}
