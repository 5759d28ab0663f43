package dev.wavesmith.ir.bitcode;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.upgrade.Denormals;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The attributes that bitcode packs into one number, to and from their spelling in IR text. */
final class AttributeValues {
    private static final List<String> ACCESSES = List.of("none", "read", "write", "readwrite");
    private static final int MEMORY_VERSION_SHIFT = 56;

    /** Two bits for each place. The one without a name is all other memory. */
    private static final List<String> OLD_PLACES = List.of("argmem", "inaccessiblemem", "");

    private static final List<String> PLACES =
            List.of("argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1");

    // In these, a name for several bits precedes the names for some of them.
    private static final List<Map.Entry<String, Integer>> CAPTURES = List.of(
            Map.entry("address", 3),
            Map.entry("address_is_null", 1),
            Map.entry("provenance", 12),
            Map.entry("read_provenance", 4));
    private static final List<Map.Entry<String, Integer>> FLOAT_CLASSES = List.of(
            Map.entry("all", 0x3FF),
            Map.entry("nan", 3),
            Map.entry("snan", 1),
            Map.entry("qnan", 2),
            Map.entry("inf", 0x204),
            Map.entry("ninf", 4),
            Map.entry("pinf", 0x200),
            Map.entry("zero", 0x60),
            Map.entry("nzero", 0x20),
            Map.entry("pzero", 0x40),
            Map.entry("sub", 0x90),
            Map.entry("nsub", 0x10),
            Map.entry("psub", 0x80),
            Map.entry("norm", 0x108),
            Map.entry("nnorm", 8),
            Map.entry("pnorm", 0x100));
    private static final List<Map.Entry<String, Integer>> ALLOCATION_KINDS = List.of(
            Map.entry("alloc", 1),
            Map.entry("realloc", 2),
            Map.entry("free", 4),
            Map.entry("uninitialized", 8),
            Map.entry("zeroed", 16),
            Map.entry("aligned", 32));

    private AttributeValues() {}

    static String text(String key, long value) {
        return switch (key) {
            case "memory" -> memory(value);
            case "captures" -> captures((int) value >> 4 & 15, (int) value & 15);
            case "nofpclass" -> names(value, FLOAT_CLASSES, " ");
            case "allockind" -> "\"" + names(value, ALLOCATION_KINDS, ",") + "\"";
            case "allocsize" -> (value >>> Integer.SIZE) + ((int) value == -1 ? "" : "," + (int) value);
            case "vscale_range" -> (value >>> Integer.SIZE) + "," + (int) value;
            case Denormals.ATTRIBUTE -> Denormals.spell(value);
            case "uwtable" -> value == 1 ? "sync" : "";
            default -> Long.toUnsignedString(value);
        };
    }

    static long number(String key, String text) {
        List<String> parts = List.of(text.split(" *, *", -1));
        return switch (key) {
            case "memory" -> memory(parts);
            case "captures" -> captures(text);
            case "nofpclass" -> bits(text, FLOAT_CLASSES);
            case "allockind" -> bits(text, ALLOCATION_KINDS);
            case "allocsize" ->
                integer(parts.getFirst()) << Integer.SIZE | (parts.size() > 1 ? integer(parts.get(1)) : 0xFFFF_FFFFL);
            case "vscale_range" -> integer(parts.getFirst()) << Integer.SIZE | integer(parts.getLast());
            case "uwtable" -> text.equals("sync") ? 1 : 2;
            default -> integer(text);
        };
    }

    /** The bits that some names or numbers stand for, whatever separates them. */
    static long bits(String names, List<Map.Entry<String, Integer>> table) {
        long bits = 0;
        for (String name : names.split("\\W+", -1)) {
            if (!name.isEmpty() && !name.equals("none") && !name.endsWith("FlagZero")) {
                bits |= table.stream()
                        .filter(entry -> entry.getKey().equals(name))
                        .mapToLong(Map.Entry::getValue)
                        .findFirst()
                        .orElseGet(() -> integer(name));
            }
        }
        return bits;
    }

    /** A number, signed or not. Anything else is a name that our tables lack. */
    static long integer(String text) {
        if (!text.matches("-?\\d+")) {
            throw new CompileException("'" + text + "' has no form in bitcode");
        }
        return new BigInteger(text).longValue();
    }

    private static long memory(List<String> parts) {
        long value = 0;
        for (String part : parts) {
            String[] words = part.split(" *: *", -1);
            long access = ACCESSES.indexOf(words[words.length - 1]) & 3;
            for (int place = 0; place < PLACES.size(); place++) {
                if (words.length == 1 || PLACES.get(place).startsWith(words[0])) {
                    value = (value & ~(3L << (2 * place))) | access << (2 * place);
                }
            }
        }
        return 1L << MEMORY_VERSION_SHIFT | value;
    }

    private static long captures(String text) {
        String[] places = text.split("ret:", -1);
        return bits(places[0], CAPTURES) << 4 | bits(places[places.length - 1], CAPTURES);
    }

    /** The names of the bits that are set. */
    static String names(long bits, List<Map.Entry<String, Integer>> table, String separator) {
        StringJoiner names = new StringJoiner(separator);
        long rest = bits;
        for (Map.Entry<String, Integer> entry : table) {
            if ((rest & entry.getValue()) == entry.getValue()) {
                names.add(entry.getKey());
                rest &= ~entry.getValue();
            }
        }
        return rest == 0 ? names.toString() : names.add(Long.toString(rest)).toString();
    }

    private static String memory(long value) {
        List<String> places = value >>> MEMORY_VERSION_SHIFT == 0 ? OLD_PLACES : PLACES;
        int other = (int) (value >> (2 * places.indexOf(""))) & 3;
        StringJoiner text = new StringJoiner(", ").setEmptyValue("none");
        if (other != 0) {
            text.add(ACCESSES.get(other));
        }
        for (int place = 0; place < places.size(); place++) {
            int access = (int) (value >> (2 * place)) & 3;
            if (access != other) {
                text.add(places.get(place) + ": " + ACCESSES.get(access));
            }
        }
        return text.toString();
    }

    private static String captures(int other, int returned) {
        String inResult = returned == 0 ? "none" : names(returned, CAPTURES, ", ");
        if (other == returned) {
            return inResult;
        }
        return (other == 0 ? "" : names(other, CAPTURES, ", ") + ", ") + "ret: " + inResult;
    }
}
