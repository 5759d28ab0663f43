package dev.wavesmith.ir;

import dev.wavesmith.base.input.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entries of a data layout string, over those that every layout starts with. Immutable once made. */
final class LayoutRules {
    private static final String BUILT_IN =
            "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

    /** One entry. {@code key} is a pointer's address space, and otherwise the width. */
    record Rule(int key, int bits, int abiAlignment, int preferredAlignment, int indexBits) {}

    final String text;
    int allocaAddressSpace;
    int globalAddressSpace;
    int programAddressSpace;
    boolean bigEndian;

    private final Table integers = new Table();
    private final Table floats = new Table();
    private final Table vectors = new Table();
    private final Table pointers = new Table();
    private final Table aggregates = new Table();

    /** The rules of one kind, in the order of their keys. */
    private static final class Table {
        Rule[] rules = {};

        /** The place of the first rule whose key is not below this one. */
        int ceiling(long key) {
            int index = 0;
            while (index < rules.length && rules[index].key < key) {
                index++;
            }
            return index;
        }

        @Nullable
        Rule find(long key) {
            int index = ceiling(key);
            return index < rules.length && rules[index].key == key ? rules[index] : null;
        }

        void put(Rule rule) {
            int index = ceiling(rule.key);
            if (find(rule.key) == null) {
                Rule[] shorter = rules;
                rules = Arrays.copyOf(shorter, shorter.length + 1);
                System.arraycopy(shorter, index, rules, index + 1, shorter.length - index);
            }
            rules[index] = rule;
        }
    }

    /** @throws IllegalArgumentException if the text is malformed */
    LayoutRules(String text) {
        this.text = text;
        for (String entry : (text.isEmpty() ? BUILT_IN : BUILT_IN + "-" + text).split("-", -1)) {
            try {
                parseEntry(entry);
            } catch (NumberFormatException | IndexOutOfBoundsException malformed) {
                throw new IllegalArgumentException("malformed entry '" + entry + "' in the data layout", malformed);
            }
        }
    }

    /** The rule of the narrowest integer that is wide enough, or else of the widest. */
    Rule integer(int bits) {
        return integers.rules[Math.min(integers.ceiling(bits), integers.rules.length - 1)];
    }

    @Nullable
    Rule floating(long bits) {
        return floats.find(bits);
    }

    @Nullable
    Rule vector(long bits) {
        return vectors.find(bits);
    }

    /** An address space without a rule has that of space 0. */
    Rule pointer(int addressSpace) {
        Rule rule = pointers.find(addressSpace);
        return rule != null ? rule : pointers.rules[0];
    }

    Rule aggregate() {
        return aggregates.rules[0];
    }

    private void parseEntry(String entry) {
        char kind = entry.charAt(0);
        String[] fields = entry.substring(1).split(":", -1);
        switch (kind) {
            case 'e', 'E' -> bigEndian = kind == 'E';
            case 'A' -> allocaAddressSpace = Integer.parseInt(fields[0]);
            case 'G' -> globalAddressSpace = Integer.parseInt(fields[0]);
            case 'P' -> programAddressSpace = Integer.parseInt(fields[0]);
            case 'p' -> {
                int bits = width(fields[1]);
                int indexBits = fields.length > 4 ? width(fields[4]) : bits;
                // Letters before the number say whether pointers are stable and what null is, which the target knows.
                int digits = 0;
                while (digits < fields[0].length() && "euzo".indexOf(fields[0].charAt(digits)) >= 0) {
                    digits++;
                }
                String space = fields[0].substring(digits);
                pointers.put(rule(space.isEmpty() ? 0 : Integer.parseInt(space), bits, fields, 2, indexBits));
            }
            case 'i' -> integers.put(rule(width(fields[0]), 0, fields, 1, 0));
            case 'f' -> floats.put(rule(width(fields[0]), 0, fields, 1, 0));
            case 'v' -> vectors.put(rule(width(fields[0]), 0, fields, 1, 0));
            case 'a' -> aggregates.put(rule(0, 0, fields, 1, 0));
            case 'm', 'n', 'S', 'F', 's' -> {}
            default -> throw new NumberFormatException();
        }
    }

    private static int width(String field) {
        int bits = Integer.parseInt(field);
        if (bits < 1 || bits > Limits.INTEGER_BITS) {
            throw new NumberFormatException();
        }
        return bits;
    }

    /** The alignments start at field {@code first}. */
    private static Rule rule(int key, int bits, String[] fields, int first, int indexBits) {
        int abi = Math.max(1, Integer.parseInt(fields[first]) / Byte.SIZE);
        int preferred =
                fields.length > first + 1 ? Math.max(abi, Integer.parseInt(fields[first + 1]) / Byte.SIZE) : abi;
        if (Integer.bitCount(abi) != 1 || Integer.bitCount(preferred) != 1) {
            throw new NumberFormatException();
        }
        return new Rule(key, bits, abi, preferred, indexBits);
    }
}
