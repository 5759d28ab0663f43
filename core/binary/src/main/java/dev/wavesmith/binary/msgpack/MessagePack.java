package dev.wavesmith.binary.msgpack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.MalformedBinaryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads and writes MessagePack documents, without the binary and extension types. Numbers in them are big-endian. */
public final class MessagePack {
    /** Reading recurses. The metadata of a code object nests five deep. */
    private static final int MAX_DEPTH = 64;

    private static final int FIX_MAP = 0x80;
    private static final int FIX_ARRAY = 0x90;
    private static final int FIX_STRING = 0xa0;
    private static final int NIL = 0xc0;
    private static final int FALSE = 0xc2;
    private static final int TRUE = 0xc3;
    private static final int FLOAT32 = 0xca;
    private static final int FLOAT64 = 0xcb;
    // Each of these starts a run of tags, whose number or length field doubles in size from one to the next.
    private static final int UINT8 = 0xcc;
    private static final int INT8 = 0xd0;
    private static final int STRING8 = 0xd9;
    private static final int ARRAY16 = 0xdc;
    private static final int MAP16 = 0xde;
    private static final int NEGATIVE_FIX_INT = 0xe0;

    private MessagePack() {}

    public static Node read(byte[] bytes) {
        return read(new ByteReader(bytes, "the MessagePack document"), 0);
    }

    /** Writes each value in its shortest form. */
    public static byte[] write(Node document) {
        ByteWriter out = new ByteWriter();
        write(document, out);
        return out.toByteArray();
    }

    private static Node read(ByteReader in, int depth) {
        if (depth > MAX_DEPTH) {
            throw new MalformedBinaryException("the MessagePack document nests deeper than " + MAX_DEPTH + " levels");
        }
        int tag = in.u8();
        if (tag < FIX_MAP || tag >= NEGATIVE_FIX_INT) {
            return new Node.Int((byte) tag);
        } else if (tag < FIX_ARRAY) {
            return readMap(in, tag - FIX_MAP, depth);
        } else if (tag < FIX_STRING) {
            return readArray(in, tag - FIX_ARRAY, depth);
        } else if (tag < NIL) {
            return readString(in, tag - FIX_STRING);
        }
        return switch (tag) {
            case NIL -> new Node.Nil();
            case FALSE, TRUE -> new Node.Bool(tag == TRUE);
            case FLOAT32 -> new Node.Real(Float.intBitsToFloat((int) readNumber(in, Float.BYTES)));
            case FLOAT64 -> new Node.Real(Double.longBitsToDouble(readNumber(in, Double.BYTES)));
            case UINT8, UINT8 + 1, UINT8 + 2, UINT8 + 3 -> Node.Int.unsigned(readNumber(in, 1 << (tag - UINT8)));
            case INT8, INT8 + 1, INT8 + 2, INT8 + 3 -> {
                int unused = Long.SIZE - (Byte.SIZE << (tag - INT8));
                yield new Node.Int((readNumber(in, 1 << (tag - INT8)) << unused) >> unused);
            }
            case STRING8, STRING8 + 1, STRING8 + 2 -> readString(in, readNumber(in, 1 << (tag - STRING8)));
            case ARRAY16, ARRAY16 + 1 -> readArray(in, readNumber(in, 2 << (tag - ARRAY16)), depth);
            case MAP16, MAP16 + 1 -> readMap(in, readNumber(in, 2 << (tag - MAP16)), depth);
            default ->
                throw new MalformedBinaryException(
                        "MessagePack type 0x" + Integer.toHexString(tag) + " is not supported");
        };
    }

    private static long readNumber(ByteReader in, int size) {
        return Long.reverseBytes(in.unsigned(size)) >>> (Long.SIZE - Byte.SIZE * size);
    }

    private static Node readString(ByteReader in, long length) {
        return new Node.Text(new String(in.bytes(length), UTF_8));
    }

    private static Node readArray(ByteReader in, long count, int depth) {
        List<Node> elements = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            elements.add(read(in, depth + 1));
        }
        return new Node.Array(elements);
    }

    private static Node readMap(ByteReader in, long count, int depth) {
        Node.Mapping map = new Node.Mapping();
        for (long i = 0; i < count; i++) {
            Node key = read(in, depth + 1);
            if (!(key instanceof Node.Int || key instanceof Node.Text)) {
                throw new MalformedBinaryException("a key in the MessagePack document is no integer or string");
            }
            map.entries().put(key, read(in, depth + 1));
        }
        return map;
    }

    private static void write(Node node, ByteWriter out) {
        if (node instanceof Node.Text text) {
            byte[] bytes = text.value().getBytes(UTF_8);
            writeTagged(out, bytes.length, FIX_STRING, NIL - FIX_STRING, STRING8, 1);
            out.bytes(bytes);
        } else if (node instanceof Node.Int number) {
            writeInteger(out, number);
        } else if (node instanceof Node.Mapping map) {
            writeTagged(out, map.entries().size(), FIX_MAP, FIX_ARRAY - FIX_MAP, MAP16, 2);
            for (Map.Entry<Node, Node> entry : map.entries().entrySet()) {
                write(entry.getKey(), out);
                write(entry.getValue(), out);
            }
        } else if (node instanceof Node.Array array) {
            writeTagged(out, array.elements().size(), FIX_ARRAY, FIX_STRING - FIX_ARRAY, ARRAY16, 2);
            for (Node element : array.elements()) {
                write(element, out);
            }
        } else if (node instanceof Node.Bool flag) {
            out.u8(flag.value() ? TRUE : FALSE);
        } else if (node instanceof Node.Real real) {
            writeNumber(out, FLOAT64, Double.doubleToRawLongBits(real.value()), Double.BYTES);
        } else {
            out.u8(NIL);
        }
    }

    private static void writeInteger(ByteWriter out, Node.Int number) {
        long value = number.value();
        if (number.exceedsSigned()) {
            writeNumber(out, UINT8 + 3, value, Long.BYTES);
        } else if (value >= 0) {
            writeTagged(out, value, 0, FIX_MAP, UINT8, 1);
        } else if (value >= (byte) NEGATIVE_FIX_INT) {
            out.u8((int) value);
        } else {
            int step = 0;
            while (value >> ((Byte.SIZE << step) - 1) != -1) {
                step++;
            }
            writeNumber(out, INT8 + step, value, 1 << step);
        }
    }

    /** Writes a count inside the tag if it is under {@code fixLimit}, or else after the first tag that can hold it. */
    private static void writeTagged(ByteWriter out, long value, int fixTag, int fixLimit, int firstTag, int firstSize) {
        if (value < fixLimit) {
            out.u8(fixTag + (int) value);
            return;
        }
        int tag = firstTag;
        int size = firstSize;
        while (size < Long.BYTES && value >>> (Byte.SIZE * size) != 0) {
            tag++;
            size *= 2;
        }
        writeNumber(out, tag, value, size);
    }

    private static void writeNumber(ByteWriter out, int tag, long value, int size) {
        out.u8(tag);
        out.integer(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)), size);
    }
}
