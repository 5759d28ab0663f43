package dev.wavesmith.spirv.reflection;

import dev.wavesmith.spirv.grammar.ExecutionMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes and reads {@link Reflection} as strings. A module gets the first version unless it has a record that a host
 * must not skip and that version lacks, so that old hosts either work or know that they do not.
 */
public final class ReflectionRecords {
    private static final String PREFIX = "wavesmith ";
    private static final int FIRST_VERSION = 1;
    private static final int LATEST_VERSION = 2;

    /** Fewer zeros in a row are spelled out, since they are not worth the second version. */
    private static final int LEAST_ZEROS = 1 << 16;

    private static final String SUBNORMALS = ExecutionMode.DenormPreserve.spelling();

    private final List<String> records = new ArrayList<>();
    private int version = FIRST_VERSION;

    private ReflectionRecords() {}

    public static List<String> write(Reflection reflection) {
        ReflectionRecords out = new ReflectionRecords();
        reflection.kernels().forEach(out::describe);
        out.describe(reflection.data());
        out.records.addFirst(PREFIX + "reflection " + out.version);
        return out.records;
    }

    private void describe(Reflection.Kernel kernel) {
        List<Integer> group = kernel.requiredGroup();
        add(
                "kernel",
                kernel.argumentBytes(),
                kernel.localBytes(),
                group.get(0),
                group.get(1),
                group.get(2),
                kernel.name());
        for (Reflection.Slot slot : kernel.slots()) {
            add("parameter", word(slot.kind()), slot.place(), slot.size(), slot.name());
            if (slot.kind() == Reflection.Kind.SAMPLER) {
                version = LATEST_VERSION;
            }
        }
        for (Reflection.Binding binding : kernel.bindings()) {
            addLatest("binding", binding.number(), binding.isStorage() ? "storage" : "sampled", word(binding.view()));
        }
        if (kernel.subGroupSize() != 0) {
            addLatest("subgroup", kernel.subGroupSize());
        }
        for (int width : kernel.subnormalWidths()) {
            add("optional", SUBNORMALS, width);
        }
    }

    private void describe(InitialData data) {
        int start = 0;
        while (start < data.size()) {
            int end = start;
            while (end < data.size() && data.pageAt(end) == null) {
                end = Math.min(data.size(), end + InitialData.PAGE_BYTES);
            }
            if (end - start >= LEAST_ZEROS) {
                addLatest("zeros", end - start);
            } else {
                end = Math.min(data.size(), start + InitialData.PAGE_BYTES);
                byte[] page = Objects.requireNonNullElse(data.pageAt(start), new byte[end - start]);
                add("data", HexFormat.of().formatHex(page, 0, end - start));
            }
            start = end;
        }
        data.relocations().forEach(offset -> add("relocation", offset));
    }

    private void addLatest(Object... fields) {
        version = LATEST_VERSION;
        add(fields);
    }

    private void add(Object... fields) {
        records.add(Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining(" ", PREFIX, "")));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /**
     * Reads the records among a module's strings.
     *
     * @throws IllegalArgumentException if they are missing, damaged, or of a later version
     */
    public static Reflection read(List<String> strings) {
        if (IntStream.rangeClosed(FIRST_VERSION, LATEST_VERSION)
                .noneMatch(each -> strings.contains(PREFIX + "reflection " + each))) {
            throw new IllegalArgumentException("the module has no Wavesmith reflection data of version " + FIRST_VERSION
                    + " or " + LATEST_VERSION);
        }
        Reflection reflection = new Reflection(new ArrayList<>(), new InitialData());
        for (String string : strings) {
            if (string.startsWith(PREFIX)) {
                Fields record = new Fields(string);
                readData(record, reflection.data());
                readKernel(record, reflection.kernels());
            }
        }
        return reflection;
    }

    private static void readData(Fields record, InitialData data) {
        int start = data.size();
        switch (record.kind()) {
            case "data" -> {
                byte[] bytes = HexFormat.of().parseHex(record.rest(0));
                grow(record, data, bytes.length);
                for (int index = 0; index < bytes.length; index++) {
                    data.put(start + index, bytes[index]);
                }
            }
            case "zeros" -> grow(record, data, record.number(0));
            case "relocation" -> {
                record.require(record.number(0) <= start - Long.BYTES);
                data.relocate(record.number(0));
            }
            default -> {}
        }
    }

    private static void grow(Fields record, InitialData data, int count) {
        record.require(count <= InitialData.MAX_BYTES - data.size());
        data.growTo(data.size() + count);
    }

    private static void readKernel(Fields record, List<Reflection.Kernel> kernels) {
        if (record.kind().equals("kernel")) {
            List<Integer> group = List.of(record.number(2), record.number(3), record.number(4));
            kernels.add(new Reflection.Kernel(
                    record.rest(5),
                    record.number(0),
                    record.number(1),
                    group,
                    0,
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>()));
        } else if (!kernels.isEmpty()) {
            kernels.add(extend(kernels.removeLast(), record));
        }
    }

    private static Reflection.Kernel extend(Reflection.Kernel kernel, Fields record) {
        switch (record.kind()) {
            case "parameter" -> {
                Reflection.Kind kind = record.constant(0, Reflection.Kind.class);
                Reflection.Slot slot = new Reflection.Slot(kind, record.number(1), record.number(2), record.rest(3));
                record.require(kind == Reflection.Kind.LOCAL || slot.place() <= kernel.argumentBytes() - slot.size());
                kernel.slots().add(slot);
            }
            case "binding" -> {
                int number = record.number(0);
                record.require(number < kernel.slots().size()
                        && kernel.slots().get(number).kind() == Reflection.Kind.IMAGE);
                kernel.bindings()
                        .add(new Reflection.Binding(
                                number, record.field(1).equals("storage"), record.constant(2, Reflection.View.class)));
            }
            case "optional" -> {
                if (record.field(0).equals(SUBNORMALS)) {
                    kernel.subnormalWidths().add(record.number(1));
                }
            }
            case "subgroup" -> {
                return new Reflection.Kernel(
                        kernel.name(),
                        kernel.argumentBytes(),
                        kernel.localBytes(),
                        kernel.requiredGroup(),
                        record.number(0),
                        kernel.slots(),
                        kernel.bindings(),
                        kernel.subnormalWidths());
            }
            default -> {}
        }
        return kernel;
    }

    /** One record. Its fields are counted from the one after its kind. */
    private record Fields(String text) {
        String kind() {
            return field(-1);
        }

        /** A field and all that follows it, spaces included. */
        String rest(int index) {
            String[] words = text.split(" ", index + 3);
            require(words.length == index + 3);
            return words[index + 2];
        }

        String field(int index) {
            return rest(index).split(" ", 2)[0];
        }

        int number(int index) {
            int number = Integer.parseInt(field(index));
            require(number >= 0);
            return number;
        }

        <E extends Enum<E>> E constant(int index, Class<E> type) {
            return Enum.valueOf(type, field(index).toUpperCase(Locale.ROOT));
        }

        void require(boolean holds) {
            if (!holds) {
                throw new IllegalArgumentException("the reflection data is damaged at '" + text + "'");
            }
        }
    }
}
