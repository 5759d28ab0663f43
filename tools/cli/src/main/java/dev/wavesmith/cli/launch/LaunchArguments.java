package dev.wavesmith.cli.launch;

import dev.wavesmith.api.KernelArgument;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.run.image.Sampler;
import dev.wavesmith.run.memory.ByteStorage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** The words that give a kernel its arguments, and say where its results go. */
public final class LaunchArguments {
    /** The longest array that every JVM can make. */
    private static final int MAXIMUM_BYTES = Integer.MAX_VALUE - 8;

    private static final String FORMS = "expected i32:7, f32[]:1,2,3, f32[N], bytes:HEX, in:FILE, out:FILE:BYTES, "
            + "inout:FILE:RESULT, local:BYTES, image:WxH:FORMAT:BUFFER or sampler:WORDS";

    private final Environment environment;
    private final List<KernelArgument> arguments = new ArrayList<>();
    private final List<Runnable> deliveries = new ArrayList<>();
    private final Set<Path> resultFiles = new HashSet<>();

    public LaunchArguments(List<String> words, Environment environment) {
        this.environment = environment;
        for (String word : words) {
            try {
                arguments.add(parse(word));
            } catch (IllegalArgumentException e) {
                throw new UsageException("argument " + (arguments.size() + 1) + " ('" + word + "'): " + e.getMessage());
            }
        }
    }

    public List<KernelArgument> values() {
        return arguments;
    }

    /** Writes the result files and prints the typed buffers. */
    public void deliverResults() {
        deliveries.forEach(Runnable::run);
    }

    private KernelArgument parse(String word) {
        String kind = before(word);
        String rest = after(word);
        ElementType type = ElementType.named(kind);
        if (type != null) {
            List<String> numbers = List.of(rest.split(",", -1));
            byte[] bytes = pack(type, numbers, numbers.size());
            return KernelArgument.value(numbers.size() == 3 ? Arrays.copyOf(bytes, 4 * type.size()) : bytes);
        }
        return switch (kind) {
            case "bytes" -> KernelArgument.value(HexFormat.of().parseHex(rest));
            case "local" -> KernelArgument.local(count(rest, 1));
            case "sampler" -> KernelArgument.sampler(sampler(rest).openClFlags());
            case "image" -> image(before(rest), before(after(rest)), after(after(rest)));
            default -> KernelArgument.buffer(buffer(word));
        };
    }

    private byte[] buffer(String word) {
        String kind = before(word);
        String rest = after(word);
        int last = rest.lastIndexOf(':');
        if (kind.equals("in") && !rest.isEmpty()) {
            return environment.read(rest);
        }
        if (kind.equals("out") && last > 0) {
            return savedTo(rest.substring(0, last), new byte[count(rest.substring(last + 1), 1)]);
        }
        if (kind.equals("inout") && last > 0) {
            return savedTo(rest.substring(last + 1), environment.readToUpdate(rest.substring(0, last)));
        }
        int bracket = kind.indexOf('[');
        ElementType type = bracket > 0 && kind.endsWith("]") ? ElementType.named(kind.substring(0, bracket)) : null;
        if (type == null) {
            throw new IllegalArgumentException(FORMS);
        }
        String length = kind.substring(bracket + 1, kind.length() - 1);
        List<String> numbers = List.of((rest.isEmpty() && !length.isEmpty() ? "0" : rest).split(",", -1));
        return printed(type, pack(type, numbers, length.isEmpty() ? numbers.size() : count(length, type.size())));
    }

    private byte[] savedTo(String file, byte[] bytes) {
        if (!isStream(file) && !resultFiles.add(environment.path(file).normalize())) {
            throw new IllegalArgumentException("an earlier argument is written to '" + file + "' too");
        }
        deliveries.add(() -> environment.write(file, bytes));
        return bytes;
    }

    /** Standard output, or a device such as {@code /dev/null}, takes any number of results. */
    private boolean isStream(String file) {
        Path path = environment.path(file);
        return file.equals(Environment.STANDARD_STREAM) || (Files.exists(path) && !Files.isRegularFile(path));
    }

    private byte[] printed(ElementType type, byte[] bytes) {
        int number = arguments.size() + 1;
        deliveries.add(() -> {
            StringJoiner line = new StringJoiner(",", "argument " + number + " = " + type + "[]:", "");
            ByteStorage storage = new ByteStorage(bytes);
            for (int offset = 0; offset < bytes.length; offset += type.size()) {
                line.add(type.format(storage.load(offset, type.size())));
            }
            environment.out().println(line);
        });
        return bytes;
    }

    /** Repeats the numbers to fill so many elements. */
    private static byte[] pack(ElementType type, List<String> numbers, int length) {
        if (numbers.size() > length) {
            throw new IllegalArgumentException(numbers.size() + " numbers do not fit in " + length + " elements");
        }
        long[] values = numbers.stream().mapToLong(type::parse).toArray();
        ByteStorage storage = new ByteStorage(length * type.size());
        for (int index = 0; index < length; index++) {
            storage.store((long) index * type.size(), type.size(), values[index % values.length]);
        }
        return storage.array();
    }

    private KernelArgument image(String size, String format, String contents) {
        int cross = size.indexOf('x');
        if (cross < 0) {
            throw new IllegalArgumentException("expected image:WIDTHxHEIGHT:FORMAT:BUFFER");
        }
        int width = count(size.substring(0, cross), 1);
        return KernelArgument.image(width, count(size.substring(cross + 1), 1), format, buffer(contents));
    }

    private static Sampler sampler(String words) {
        boolean normalized = false;
        boolean linear = false;
        Sampler.Addressing addressing = Sampler.Addressing.EDGE;
        for (String word : words.split(",", -1)) {
            switch (word) {
                case "normalized" -> normalized = true;
                case "nearest", "linear" -> linear = word.equals("linear");
                case "edge", "border", "repeat", "mirror" ->
                    addressing = Sampler.Addressing.valueOf(word.toUpperCase(Locale.ROOT));
                default ->
                    throw new IllegalArgumentException(
                            "expected nearest, linear, edge, border, repeat, mirror or normalized, between commas");
            }
        }
        return new Sampler(normalized, addressing, linear);
    }

    private static int count(String text, int elementSize) {
        long value = ElementType.I64.parse(text);
        if (value < 0 || value > MAXIMUM_BYTES / elementSize) {
            throw new IllegalArgumentException("a size must be from 0 to " + MAXIMUM_BYTES / elementSize);
        }
        return (int) value;
    }

    private static String before(String text) {
        int colon = text.indexOf(':');
        return colon < 0 ? text : text.substring(0, colon);
    }

    private static String after(String text) {
        int colon = text.indexOf(':');
        return colon < 0 ? "" : text.substring(colon + 1);
    }
}
