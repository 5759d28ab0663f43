package dev.wavesmith.spirv.reflection;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * The records that a module for Vulkan carries as strings; {@code docs/vulkan.md} describes them.
 *
 * @param data the first contents of the module's global and constant variables
 * @param relocations the offsets of the 64-bit numbers in the data that the data's address is added to
 */
public record Reflection(List<Kernel> kernels, ByteBuffer data, List<Integer> relocations) {
    public static final int VERSION = 1;

    /** The room for push constants that every device has. Larger arguments go into a buffer. */
    public static final int PUSH_CONSTANT_BYTES = 128;

    /** The size of a local argument is a multiple of this, which is the largest alignment in OpenCL. */
    public static final int LOCAL_GRANULE = 128;

    // The ids of specialization constants. The first two are followed by those for y and z.
    public static final int GROUP_SIZE_ID = 0;
    public static final int GLOBAL_OFFSET_ID = 3;
    public static final int DIMENSIONS_ID = 6;
    public static final int FIRST_LOCAL_SIZE_ID = 7;

    private static final String PREFIX = "wavesmith ";
    private static final int BYTES_PER_RECORD = 4096;

    /** What a parameter is given. */
    public enum Kind {
        VALUE,
        BUFFER,
        LOCAL,
        /** The address of the module's data, which is no parameter of the source. */
        DATA
    }

    /** A parameter, whose place is an offset in the arguments or, for local memory, a specialization constant's id. */
    public record Slot(Kind kind, int place, int size, String name) {}

    /** An entry point. Its required group is three zeros if any will do, and its local bytes omit local arguments. */
    public record Kernel(
            String name, int argumentBytes, int localBytes, List<Integer> requiredGroup, List<Slot> slots) {
        public boolean pushesArguments() {
            return argumentBytes <= PUSH_CONSTANT_BYTES;
        }
    }

    public List<String> toStrings() {
        List<String> strings = new ArrayList<>();
        strings.add(PREFIX + "reflection " + VERSION);
        for (Kernel kernel : kernels) {
            List<Integer> group = kernel.requiredGroup();
            strings.add(PREFIX + "kernel " + kernel.argumentBytes() + " " + kernel.localBytes() + " " + group.get(0)
                    + " " + group.get(1) + " " + group.get(2) + " " + kernel.name());
            for (Slot slot : kernel.slots()) {
                strings.add(PREFIX + "parameter " + slot.kind().name().toLowerCase(Locale.ROOT) + " " + slot.place()
                        + " " + slot.size() + " " + slot.name());
            }
        }
        for (int start = 0; start < data.limit(); start += BYTES_PER_RECORD) {
            byte[] part = new byte[Math.min(BYTES_PER_RECORD, data.limit() - start)];
            data.get(start, part);
            strings.add(PREFIX + "data " + HexFormat.of().formatHex(part));
        }
        for (int offset : relocations) {
            strings.add(PREFIX + "relocation " + offset);
        }
        return strings;
    }

    /**
     * Reads the records among a module's strings.
     *
     * @throws IllegalArgumentException if they are missing, damaged, or of a later version
     */
    public static Reflection parse(List<String> strings) {
        if (!strings.contains(PREFIX + "reflection " + VERSION)) {
            throw new IllegalArgumentException("the module has no Wavesmith reflection data of version " + VERSION);
        }
        List<Kernel> kernels = new ArrayList<>();
        List<Integer> relocations = new ArrayList<>();
        StringBuilder data = new StringBuilder();
        for (String string : strings) {
            if (string.startsWith(PREFIX + "kernel ")) {
                String[] fields = fields(string, 6);
                List<Integer> group = List.of(number(fields[2]), number(fields[3]), number(fields[4]));
                kernels.add(new Kernel(fields[5], number(fields[0]), number(fields[1]), group, new ArrayList<>()));
            } else if (string.startsWith(PREFIX + "parameter ") && !kernels.isEmpty()) {
                String[] fields = fields(string, 4);
                Kind kind = Kind.valueOf(fields[0].toUpperCase(Locale.ROOT));
                Slot slot = new Slot(kind, number(fields[1]), number(fields[2]), fields[3]);
                require(kind == Kind.LOCAL || slot.place() <= kernels.getLast().argumentBytes() - slot.size(), string);
                kernels.getLast().slots().add(slot);
            } else if (string.startsWith(PREFIX + "data ")) {
                data.append(fields(string, 1)[0]);
            } else if (string.startsWith(PREFIX + "relocation ")) {
                relocations.add(number(fields(string, 1)[0]));
                require(relocations.getLast() <= data.length() / 2 - Long.BYTES, string);
            }
        }
        return new Reflection(kernels, ByteBuffer.wrap(HexFormat.of().parseHex(data)), relocations);
    }

    /** What follows a record's kind. The last field may hold spaces. */
    private static String[] fields(String record, int count) {
        String[] words = record.split(" ", count + 2);
        require(words.length == count + 2, record);
        return Arrays.copyOfRange(words, 2, words.length);
    }

    private static int number(String text) {
        int number = Integer.parseInt(text);
        require(number >= 0, text);
        return number;
    }

    private static void require(boolean holds, String text) {
        if (!holds) {
            throw new IllegalArgumentException("the reflection data is damaged at '" + text + "'");
        }
    }
}
