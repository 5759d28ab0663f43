package dev.wavesmith.intel.isa.encoding;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import java.util.List;

/**
 * The short form of an instruction. Most of its fields are indices into tables of the commonest values of a group of
 * bits of the full form. The tables are the hardware's; they were read off the answers of Intel's assembler.
 */
final class Compaction {
    /** No short instruction is zero, since a bit marks it. */
    static final long IMPOSSIBLE = 0;

    /** A field of the short form. Without a table it holds the bits of the full form themselves. */
    private record Part(BitSpan compact, BitSpan full, int[] table) {
        Part(String compact, String full, int... table) {
            this(new BitSpan(compact), new BitSpan(full), table);
        }

        int index(int bits) {
            for (int index = 0; index < table.length; index++) {
                if (table[index] == bits) {
                    return index;
                }
            }
            return table.length == 0 ? bits : -1;
        }
    }

    private static final Part HEAD = new Part("17:0", "17:8 30 6:0");
    private static final Part NUMBERS = new Part("47:32", "79:72 63:56");
    private static final Part SECOND_NUMBER = new Part("63:56", "111:104");

    private static final List<Part> BASIC = List.of(
            new Part(
                    "22:18",
                    "95:92 34 32:31 28:18",
                    0x4,
                    0x800,
                    0x84,
                    0x0,
                    0x804,
                    0x10004,
                    0x14004,
                    0x802,
                    0x5,
                    0x803,
                    0xc800,
                    0x2004,
                    0x4004,
                    0x801,
                    0xc004,
                    0x4800,
                    0x14802,
                    0x10800,
                    0x10802,
                    0x14800,
                    0x8004,
                    0x124,
                    0x14803,
                    0x11c,
                    0x10803,
                    0x10c,
                    0x114,
                    0x134,
                    0x13c,
                    0x12c,
                    0x104,
                    0x14024),
            new Part(
                    "31:30 28:26",
                    "98 91:88 66 50:46 43:35",
                    0xd6954,
                    0xd4954,
                    0x6954,
                    0x6844,
                    0x56d54,
                    0xd2954,
                    0xbe8ee,
                    0x800,
                    0x56954,
                    0x2a44,
                    0x2eccc,
                    0xd0954,
                    0x54954,
                    0x54d54,
                    0x2b54,
                    0x68cc,
                    0x2ecee,
                    0x6866,
                    0x50954,
                    0xb68cc,
                    0x52954,
                    0x7044,
                    0x36cce,
                    0x2cccc,
                    0xde976,
                    0x52d54,
                    0x96844,
                    0x2844,
                    0xec44,
                    0x2aac,
                    0x50d54,
                    0x4844),
            new Part("25:23", "86:80 65:64 45:44", 0x100, 0x0, 0x200, 0x102, 0x300, 0x101, 0x2, 0x240),
            new Part(
                    "51:48",
                    "87 71:67 55:51 33",
                    0x0,
                    0x80,
                    0x4,
                    0x400,
                    0x200,
                    0x8,
                    0x100,
                    0x500,
                    0x600,
                    0x180,
                    0x10,
                    0x680,
                    0x300,
                    0x700,
                    0x580,
                    0x480),
            HEAD,
            NUMBERS);

    /** What follows {@link #BASIC} unless a source is an immediate. */
    private static final List<Part> SECOND_SOURCE = List.of(
            new Part(
                    "55:52",
                    "121:120 118:112 103:99 97:96",
                    0x800,
                    0x0,
                    0x8800,
                    0x10,
                    0x8,
                    0x18,
                    0x50,
                    0x40,
                    0x20,
                    0x78,
                    0x38,
                    0x28,
                    0x58,
                    0x48,
                    0x70,
                    0x30),
            SECOND_NUMBER);

    private static final Part TERNARY_OFFSETS = new Part(
            "31:30 28:26",
            "119:115 103:99 71:67 55:51",
            0x0,
            0x20000,
            0x80000,
            0x10000,
            0xe0000,
            0x50000,
            0xb0000,
            0x400c0,
            0x60000,
            0xa0000,
            0xc0000,
            0x40000,
            0x70180,
            0xa0240,
            0xd0300,
            0x70000,
            0xf0000,
            0x90000,
            0x30000,
            0x20080,
            0x10040,
            0x300c0,
            0xd0000,
            0x40,
            0x5800,
            0x4000,
            0x80,
            0x300,
            0x340,
            0x6800,
            0x200,
            0x3c0);
    private static final Part THIRD_NUMBER = new Part("55:48", "127:120");

    private static final List<Part> TERNARY = List.of(
            new Part(
                    "21:18",
                    "95:92 90:88 82:80 50 48 42:36 34 32:31 28:18",
                    0x94a8004,
                    0x90a8004,
                    0x94a8804,
                    0x90a8804,
                    0xdcec004,
                    0xdcec084,
                    0xd8ec004,
                    0x94a8005,
                    0x90a8005,
                    0x90aa004,
                    0x94aa004,
                    0xd8ec084,
                    0x94a8800,
                    0x9488004,
                    0x1b598005,
                    0xd8ec003),
            new Part(
                    "25:22",
                    "114:112 98:96 91 87:83 66:64 47:43 35",
                    0x160301,
                    0x160201,
                    0x120300,
                    0x120201,
                    0x120301,
                    0x100300,
                    0x100301,
                    0x160b01,
                    0x140301,
                    0x140201,
                    0x100201,
                    0x120100,
                    0x120101,
                    0x160a01,
                    0x122301,
                    0x122201),
            TERNARY_OFFSETS,
            THIRD_NUMBER,
            SECOND_NUMBER,
            HEAD,
            NUMBERS);

    private static final List<Part> SYSTOLIC = List.of(
            new Part(
                    "21:18",
                    "90:88 82:80 49:48 42:36 32 20:18",
                    0x1e6c,
                    0x9e6c,
                    0x41e6c,
                    0x49e6c,
                    0x1e64,
                    0x49e64,
                    0x5baac,
                    0x5bdac,
                    0x5badc,
                    0x5bddc,
                    0x5baa4,
                    0x13aac,
                    0x139ac,
                    0x13a9c,
                    0x1399c,
                    0x13aa4),
            new Part(
                    "25:22",
                    "114 98 87:84 66 50 45:43",
                    0x618,
                    0x638,
                    0x658,
                    0x698,
                    0x6b8,
                    0x6d8,
                    0x718,
                    0x738,
                    0x758,
                    0x619,
                    0x639,
                    0x699,
                    0x6b9,
                    0x759,
                    0x61f,
                    0x6bf),
            TERNARY_OFFSETS,
            THIRD_NUMBER,
            SECOND_NUMBER,
            HEAD,
            NUMBERS);

    private static final BitSpan IMMEDIATE = new BitSpan("63:52");
    private static final int IMMEDIATE_BITS = 12;
    private static final BitSpan IMMEDIATE_SOURCES = new BitSpan("47:46");
    /** A bit that the table of types covers, and that is otherwise part of an immediate. */
    private static final long SECOND_IS_GENERAL = 1L << 98;

    private Compaction() {}

    static boolean hasShortForm(XeOpcode opcode) {
        return opcode == XeOpcode.SYNC
                || opcode == XeOpcode.DPAS
                || (opcode.isArithmetic() && opcode != XeOpcode.MATH && opcode != XeOpcode.MADM);
    }

    /** The short form of a full instruction, which this may change; or {@link #IMPOSSIBLE}. */
    static long compact(XeOpcode opcode, long[] full) {
        if (!hasShortForm(opcode)) {
            return IMPOSSIBLE;
        }
        long low = full[0];
        long high = full[1];
        long[] compact = new long[2];
        XeLayout.COMPACTED.put(compact, true);
        boolean fits;
        if (opcode.sources() == 3) {
            fits = pack(opcode == XeOpcode.DPAS ? SYSTOLIC : TERNARY, full, compact);
        } else if (IMMEDIATE_SOURCES.isSet(full)) {
            int bits = XeLayout.IMMEDIATE.get(full);
            int kept = immediateType(full).isFloat() ? bits >>> (Integer.SIZE - IMMEDIATE_BITS) : bits;
            IMMEDIATE.put(compact, kept & (1 << IMMEDIATE_BITS) - 1);
            full[1] &= ~SECOND_IS_GENERAL;
            fits = pack(BASIC, full, compact);
        } else {
            fits = pack(BASIC, full, compact) && pack(SECOND_SOURCE, full, compact);
        }
        if (!fits) {
            return IMPOSSIBLE;
        }
        // The tables do not cover every bit, and an immediate may be too long.
        long word = compact[0];
        expand(opcode, compact);
        return compact[0] == low && compact[1] == high ? word : IMPOSSIBLE;
    }

    private static boolean pack(List<Part> parts, long[] full, long[] compact) {
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            int code = part.index(part.full.get(full));
            if (code < 0) {
                return false;
            }
            part.compact.put(compact, code);
        }
        return true;
    }

    /** Replaces a short instruction in the first word by its full form. */
    static void expand(XeOpcode opcode, long[] words) {
        if (!hasShortForm(opcode)) {
            throw new MalformedBinaryException("an instruction is compacted that has no short form");
        }
        long[] compact = {words[0]};
        words[0] = 0;
        if (opcode.sources() == 3) {
            unpack(opcode == XeOpcode.DPAS ? SYSTOLIC : TERNARY, compact, words);
            return;
        }
        unpack(BASIC, compact, words);
        if (!IMMEDIATE_SOURCES.isSet(words)) {
            unpack(SECOND_SOURCE, compact, words);
            return;
        }
        DataType type = immediateType(words);
        int unused = Integer.SIZE - IMMEDIATE_BITS;
        int top = IMMEDIATE.get(compact) << unused;
        int bits = type.isFloat() ? top : type.isSigned() ? top >> unused : top >>> unused;
        XeLayout.IMMEDIATE.put(words, type.bytes() == Short.BYTES ? bits << Short.SIZE | (bits & 0xffff) : bits);
    }

    private static void unpack(List<Part> parts, long[] compact, long[] full) {
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            int code = part.compact.get(compact);
            part.full.put(full, part.table.length == 0 ? code : part.table[code]);
        }
    }

    private static DataType immediateType(long[] full) {
        int code = XeLayout.BASIC
                .get(IMMEDIATE_SOURCES.get(full) == 1 ? 1 : 2)
                .type()
                .get(full);
        return requireNonNull(DataType.of(code, true));
    }
}
