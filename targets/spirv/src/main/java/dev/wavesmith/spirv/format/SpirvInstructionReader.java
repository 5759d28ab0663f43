package dev.wavesmith.spirv.format;

import dev.wavesmith.spirv.grammar.Op;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps through encoded instructions, and through the operands of each. */
public final class SpirvInstructionReader {
    private static final int HEADER_WORDS = 5;
    private static final Map<Integer, Op> OPS = opsByCode();

    private final int[] words;
    private int start;
    private int next;
    private int end;

    /** The words are not a sequence of whole instructions. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(int word) {
            super("the SPIR-V module is cut short or damaged at word " + word);
        }
    }

    SpirvInstructionReader(int[] words, int first) {
        this.words = words;
        this.end = first;
    }

    /** Whether a file starts as a little-endian module does. */
    public static boolean isModule(byte[] file) {
        return file.length >= Integer.BYTES && littleEndian(file).getInt() == SpirvModule.MAGIC;
    }

    /** A reader placed before the first instruction of a binary module. */
    public static SpirvInstructionReader of(byte[] file) {
        int[] words = new int[file.length / Integer.BYTES];
        if (file.length % Integer.BYTES != 0 || words.length < HEADER_WORDS) {
            throw new Malformed(words.length);
        }
        littleEndian(file).asIntBuffer().get(words);
        return new SpirvInstructionReader(words, HEADER_WORDS);
    }

    /** Moves to the next instruction, if there is one. */
    public boolean advance() {
        if (end == words.length) {
            return false;
        }
        start = end;
        next = start + 1;
        int length = words[start] >>> Short.SIZE;
        if (length == 0 || length > words.length - start) {
            throw new Malformed(start);
        }
        end = start + length;
        return true;
    }

    /** A second reader, placed before the instruction that follows this one. */
    SpirvInstructionReader ahead() {
        return new SpirvInstructionReader(words, end);
    }

    /** The opcode, or null for one that the table does not list. */
    public @Nullable Op op() {
        return OPS.get(words[start] & 0xFFFF);
    }

    /** The offset in the file of the byte after this instruction. */
    public int endOffset() {
        return end * Integer.BYTES;
    }

    public boolean hasOperands() {
        return next < end;
    }

    /** A word of the operands by its place, whatever has been read. */
    public int operand(int index) {
        if (start + 1 + index >= end) {
            throw new Malformed(start);
        }
        return words[start + 1 + index];
    }

    public int word() {
        return operand(next++ - start - 1);
    }

    public String string() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (true) {
            int word = word();
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                if ((byte) (word >>> shift) == 0) {
                    return bytes.toString(StandardCharsets.UTF_8);
                }
                bytes.write(word >>> shift);
            }
        }
    }

    private static ByteBuffer littleEndian(byte[] file) {
        return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static Map<Integer, Op> opsByCode() {
        Map<Integer, Op> ops = new HashMap<>();
        for (Op op : Op.values()) {
            ops.put(op.value(), op);
        }
        return ops;
    }
}
