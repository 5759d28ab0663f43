package dev.wavesmith.intel.isa.encoding;

import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the fields of a full instruction lie. */
final class XeLayout {
    static final BitSpan OPCODE = new BitSpan("6:0");
    static final BitSpan DEPENDENCE = new BitSpan("17:8");
    static final BitSpan LOG_CHANNELS = new BitSpan("20:18");
    static final BitSpan FLAG = new BitSpan("23:21");
    static final BitSpan CHANNEL_OCTET = new BitSpan("25:24");
    static final BitSpan PREDICATION = new BitSpan("27:26");
    static final BitSpan INVERTED = new BitSpan("28");
    static final BitSpan COMPACTED = new BitSpan("29");
    static final BitSpan BREAKPOINT = new BitSpan("30");
    static final BitSpan NO_MASK = new BitSpan("31");
    static final BitSpan ATOMIC = new BitSpan("32");
    static final BitSpan BRANCH_CONTROL = new BitSpan("33");
    /** Saturation, or of a {@code send} the end of the thread. */
    static final BitSpan SATURATE = new BitSpan("34");
    /** The condition, or the {@link Subfunction}. */
    static final BitSpan FUNCTION = new BitSpan("95:92");

    static final BitSpan IMMEDIATE = new BitSpan("127:96");
    static final BitSpan HIGH_IMMEDIATE = new BitSpan("95:64");

    static final BitSpan TERNARY_IS_FLOAT = new BitSpan("39");
    static final BitSpan TRUTH_TABLE = new BitSpan("95:92 87:84");
    static final BitSpan TRUTH_CONDITION = new BitSpan("45:44");
    static final List<ConditionModifier> TRUTH_CONDITIONS =
            List.of(ConditionModifier.NONE, ConditionModifier.EQ, ConditionModifier.GT, ConditionModifier.LT);

    static final BitSpan LOG_DEPTH = new BitSpan("49:48");
    static final BitSpan LAST_ROW = new BitSpan("45:43");

    static final BitSpan DESCRIPTOR = new BitSpan("123:122 71:67 55:51 121:113 91:81");
    static final BitSpan DESCRIPTOR_IS_INDIRECT = new BitSpan("48");
    /** The extended descriptor, without its low {@link #EXTENDED_SHIFT} bits. */
    static final BitSpan EXTENDED = new BitSpan("127:124 97:96 65:64 47:35");

    static final int EXTENDED_SHIFT = 11;
    /** The bits of the extended descriptor that make room for the next two fields, if there is a register. */
    static final int EXTENDED_REGISTER_BITS = 0x7 << 16;

    static final BitSpan HAS_EXTENDED_REGISTER = new BitSpan("49");
    static final BitSpan EXTENDED_REGISTER = new BitSpan("42:40");
    /** UGM implies this, and uses the bit for the extended descriptor. */
    static final BitSpan BINDLESS_OFFSET = new BitSpan("39");

    static final BitSpan DATA_REGISTERS = new BitSpan("103:99");

    /** An operand's fields. One that it lacks is null. Offsets count bytes, less those low bits that are not there. */
    record Slot(
            BitSpan isGeneral,
            BitSpan number,
            BitSpan offset,
            int offsetShift,
            BitSpan type,
            @Nullable BitSpan isImmediate,
            @Nullable BitSpan modifiers,
            @Nullable BitSpan rowStride,
            @Nullable BitSpan width,
            BitSpan columnStride,
            @Nullable Indirection indirection,
            @Nullable BitSpan shortImmediate) {}

    record Indirection(BitSpan isIndirect, BitSpan word, BitSpan offset) {}

    static final List<Slot> BASIC = slots("""
        # general | number | offset | shift | type | immediate | modifiers | rows | width | columns | indirect | word | offset | short
        50  | 63:56   | 55:51 33 | 0 | 39:36 |    |         |         |         | 49:48   | 35  | 63:60   | 59:50 33 |
        66  | 79:72   | 71:67 87 | 0 | 43:40 | 46 | 45:44   | 86:84   | 83:81   | 65:64   | 80  | 79:76   | 75:66 87 |
        98  | 111:104 | 103:99   | 1 | 91:88 | 47 | 121:120 | 118:116 | 115:113 | 97:96   | 112 | 111:108 | 107:98   |
        """);

    static final List<Slot> TERNARY = slots("""
        50  | 63:56   | 55:51    | 1 | 38:36 |    |         |         |         | 48      | | | |
        66  | 79:72   | 71:67    | 1 | 42:40 | 46 | 45:44   | 43 35   |         | 65:64   | | | | 79:64
        98  | 111:104 | 103:99   | 1 | 90:88 |    | 87:86   | 91 83   |         | 97:96   | | | |
        114 | 127:120 | 119:115  | 1 | 82:80 | 47 | 85:84   |         |         | 113:112 | | | | 127:112
        """);

    /** The bits of a signed offset from an address register. */
    static final int INDIRECT_OFFSET_BITS = 11;

    /** These lists give the value of each code. */
    static final List<Integer> ROW_STRIDES = List.of(0, 1, 2, 4, 8, 16, 32, XeOperand.ADDRESS_PER_ROW);

    static final List<Integer> TERNARY_ROW_STRIDES = List.of(0, 1, 4, 8);
    /** What a step of a division has in a field that it ignores. */
    static final int MACRO_ROW_STRIDE = 4;

    static final List<Integer> COLUMN_STRIDES = List.of(0, 1, 2, 4);

    private XeLayout() {}

    private static List<Slot> slots(String table) {
        return table.lines()
                .filter(line -> !line.startsWith("#"))
                .map(XeLayout::slot)
                .toList();
    }

    private static Slot slot(String line) {
        String[] cells = line.strip().split(" *\\| *", -1);
        Indirection indirection = cells[10].isEmpty()
                ? null
                : new Indirection(new BitSpan(cells[10]), new BitSpan(cells[11]), new BitSpan(cells[12]));
        return new Slot(
                new BitSpan(cells[0]),
                new BitSpan(cells[1]),
                new BitSpan(cells[2]),
                Integer.parseInt(cells[3]),
                new BitSpan(cells[4]),
                optional(cells[5]),
                optional(cells[6]),
                optional(cells[7]),
                optional(cells[8]),
                new BitSpan(cells[9]),
                indirection,
                optional(cells[13]));
    }

    private static @Nullable BitSpan optional(String cell) {
        return cell.isEmpty() ? null : new BitSpan(cell);
    }
}
