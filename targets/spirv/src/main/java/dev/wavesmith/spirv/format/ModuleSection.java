package dev.wavesmith.spirv.format;

import dev.wavesmith.spirv.grammar.Op;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** A growing run of encoded instructions. {@link #add} starts one, and the other methods append its operands. */
public final class ModuleSection {
    /** An instruction's length must fit the upper half of its first word. */
    public static final int MAX_INSTRUCTION_WORDS = 0xFFFF;

    private static final int ONE_WORD = 1 << 16;

    private int[] words = new int[64];
    private int size;
    private int current;

    /** An instruction grew past {@link #MAX_INSTRUCTION_WORDS}. */
    public static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLong() {
            super("a SPIR-V instruction holds at most " + MAX_INSTRUCTION_WORDS + " words");
        }
    }

    public ModuleSection add(Op op) {
        if (size == words.length) {
            reserve(1);
        }
        current = size;
        words[size++] = ONE_WORD | op.value();
        return this;
    }

    public ModuleSection word(int word) {
        if (size - current == MAX_INSTRUCTION_WORDS) {
            throw new TooLong();
        }
        if (size == words.length) {
            reserve(1);
        }
        words[size++] = word;
        words[current] += ONE_WORD;
        return this;
    }

    public ModuleSection words(int... operands) {
        for (int operand : operands) {
            word(operand);
        }
        return this;
    }

    public ModuleSection string(String text) {
        return words(encode(text));
    }

    /** The words of a literal string, given as IR holds names: a character for each byte. A zero byte ends it. */
    public static int[] encode(String text) {
        int end = text.indexOf('\0');
        byte[] bytes = (end < 0 ? text : text.substring(0, end)).getBytes(StandardCharsets.ISO_8859_1);
        int[] encoded = new int[bytes.length / Integer.BYTES + 1];
        for (int i = 0; i < bytes.length; i++) {
            encoded[i / Integer.BYTES] |= Byte.toUnsignedInt(bytes[i]) << (i % Integer.BYTES * Byte.SIZE);
        }
        return encoded;
    }

    /** Moves all the instructions of another section to the end of this one. */
    public void take(ModuleSection other) {
        reserve(other.size);
        System.arraycopy(other.words, 0, words, size, other.size);
        size += other.size;
        other.size = 0;
    }

    /** The instructions as a little-endian module holds them. */
    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(size * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words, 0, size);
        return bytes.array();
    }

    static int[] join(List<ModuleSection> sections) {
        int total = 0;
        for (ModuleSection section : sections) {
            total += section.size;
        }
        int[] joined = new int[total];
        int end = 0;
        for (ModuleSection section : sections) {
            System.arraycopy(section.words, 0, joined, end, section.size);
            end += section.size;
        }
        return joined;
    }

    private void reserve(int count) {
        if (size + count > words.length) {
            words = Arrays.copyOf(words, Math.max(size + count, 2 * words.length));
        }
    }
}
