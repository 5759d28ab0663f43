package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The container under bitcode: nested blocks of records, each written plainly or by an abbreviation. */
final class Bitstream {
    /** The blocks of IR. */
    static final int MODULE = 8;

    static final int ATTRIBUTE_LISTS = 9;
    static final int ATTRIBUTE_GROUPS = 10;
    static final int CONSTANTS = 11;
    static final int FUNCTION = 12;
    static final int IDENTIFICATION = 13;
    static final int VALUE_NAMES = 14;
    static final int METADATA = 15;
    static final int ATTACHMENTS = 16;
    static final int TYPES = 17;
    static final int BUNDLE_TAGS = 21;
    static final int METADATA_KINDS = 22;
    static final int STRING_TABLE = 23;
    static final int SYNC_SCOPES = 26;

    private static final int BLOCK_INFO = 0;
    private static final int SET_BLOCK_ID = 1;
    static final int END_BLOCK = 0;
    static final int ENTER_BLOCK = 1;
    static final int DEFINE_ABBREVIATION = 2;
    static final int UNABBREVIATED = 3;
    static final int OUTERMOST_WIDTH = 2;
    private static final int MAXIMUM_WIDTH = 32;
    private static final String CHAR6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

    /** What {@link #next} came to. */
    enum Entry {
        RECORD,
        BLOCK,
        END
    }

    /** In the order of their codes. */
    enum Encoding {
        LITERAL,
        FIXED,
        VARIABLE,
        ARRAY,
        CHARACTER,
        BLOB
    }

    private record Operand(Encoding encoding, long value) {}

    private record Scope(int id, int width, List<List<Operand>> abbreviations) {}

    /** A block whose header has been read. */
    record Span(int id, int width, long start, long end) {}

    private final BitCursor bits;
    private final Map<Integer, List<List<Operand>>> shared = new HashMap<>();
    private final Deque<Scope> outer = new ArrayDeque<>();
    private final RecordFields fields = new RecordFields();
    private Scope scope = new Scope(-1, OUTERMOST_WIDTH, new ArrayList<>());
    private Span block = new Span(-1, OUTERMOST_WIDTH, 0, 0);
    private int describedBlock;

    Bitstream(BitCursor bits) {
        this.bits = bits;
    }

    /** The record that {@link #next} last came to. */
    RecordFields fields() {
        return fields;
    }

    /** The block that {@link #next} last came to. The stream is past it until it is entered. */
    Span block() {
        return block;
    }

    /** Whether another outermost block has room in the file. */
    boolean hasMoreBlocks() {
        return bits.remaining() > Long.SIZE;
    }

    /** Goes into a block, which may be one that was stepped over earlier. */
    void enter(Span entered) {
        outer.push(scope);
        scope = new Scope(entered.id(), entered.width(), new ArrayList<>(shared.getOrDefault(entered.id(), List.of())));
        bits.seek(entered.start());
    }

    /** Steps to the next record of this block, over any blocks in it; false at its end. */
    boolean nextRecord() {
        Entry entry = next();
        while (entry == Entry.BLOCK) {
            entry = next();
        }
        return entry == Entry.RECORD;
    }

    Entry next() {
        while (true) {
            int id = (int) bits.fixed(scope.width());
            if (id == END_BLOCK) {
                bits.align();
                require(!outer.isEmpty(), "a block ends that has not begun");
                scope = outer.pop();
                return Entry.END;
            }
            if (id == DEFINE_ABBREVIATION) {
                defineAbbreviation();
            } else if (id != ENTER_BLOCK) {
                readRecord(id);
                return Entry.RECORD;
            } else if (readBlockHeader().id() == BLOCK_INFO && scope.id() != BLOCK_INFO) {
                readBlockInfo();
            } else {
                bits.seek(block.end());
                return Entry.BLOCK;
            }
        }
    }

    private Span readBlockHeader() {
        int id = (int) bits.variable(8);
        int width = width(bits.variable(4));
        bits.align();
        long words = bits.fixed(Integer.SIZE);
        block = new Span(id, width, bits.position(), bits.position() + words * Integer.SIZE);
        return block;
    }

    private void readBlockInfo() {
        enter(block);
        while (nextRecord()) {
            if (fields.code == SET_BLOCK_ID) {
                describedBlock = fields.nextInt();
            }
        }
    }

    private void defineAbbreviation() {
        List<Operand> operands = new ArrayList<>();
        for (int count = bits.count(5); count > 0; count--) {
            if (bits.fixed(1) != 0) {
                operands.add(new Operand(Encoding.LITERAL, bits.variable(8)));
                continue;
            }
            Encoding encoding = BitcodeException.select(List.of(Encoding.values()), bits.fixed(3), "operand encoding");
            boolean hasWidth = encoding == Encoding.FIXED || encoding == Encoding.VARIABLE;
            int width = hasWidth ? width(bits.variable(5)) : 0;
            operands.add(hasWidth && width == 0 ? new Operand(Encoding.LITERAL, 0) : new Operand(encoding, width));
        }
        (scope.id() == BLOCK_INFO
                        ? shared.computeIfAbsent(describedBlock, _ -> new ArrayList<>())
                        : scope.abbreviations())
                .add(operands);
    }

    private static int width(long width) {
        if (width < 0 || width > MAXIMUM_WIDTH) {
            throw BitcodeException.unknown("field width", width);
        }
        return (int) width;
    }

    private void readRecord(int id) {
        fields.clear();
        if (id == UNABBREVIATED) {
            fields.code = (int) bits.variable(6);
            for (int count = bits.count(6); count > 0; count--) {
                fields.add(bits.variable(6));
            }
            return;
        }
        List<Operand> operands =
                BitcodeException.select(scope.abbreviations(), id - UNABBREVIATED - 1L, "abbreviation");
        for (int index = 0; index < operands.size(); index++) {
            Operand operand = operands.get(index);
            if (operand.encoding() == Encoding.BLOB) {
                fields.blob = bits.alignedBytes(bits.count(6));
            } else if (operand.encoding() == Encoding.ARRAY) {
                readArray(BitcodeException.select(operands, index + 1L, "operand of an abbreviation"));
                break;
            } else {
                fields.add(scalar(operand));
            }
        }
        fields.code = fields.nextInt();
    }

    private void readArray(Operand element) {
        for (int count = bits.count(6); count > 0; count--) {
            fields.add(scalar(element));
        }
    }

    private long scalar(Operand operand) {
        return switch (operand.encoding()) {
            case LITERAL -> operand.value();
            case FIXED -> bits.fixed((int) operand.value());
            case VARIABLE -> bits.variable((int) operand.value());
            case CHARACTER -> CHAR6.charAt((int) bits.fixed(6));
            case ARRAY, BLOB -> throw new BitcodeException("an array holds arrays");
        };
    }
}
