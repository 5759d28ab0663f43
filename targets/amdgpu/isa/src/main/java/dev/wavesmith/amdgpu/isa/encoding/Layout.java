package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.Slot;
import org.jspecify.annotations.Nullable;

/** Where one encoding of one format keeps its bits in one generation. Generated code builds it; then it is fixed. */
@SuppressWarnings("EnumOrdinal")
final class Layout {
    private static final int MAX_WORDS = 4;
    private static final int SLOT_COUNT = Slot.values().length;
    private static final int FIELD_COUNT = Field.values().length;
    private static final int SELECTOR_COUNT = EncodingSelector.values().length;

    private final Format format;
    private final Encoding encoding;
    private final int firstNumber;
    private final int[] fixedMask = new int[MAX_WORDS];
    private final int[] fixedBits = new int[MAX_WORDS];
    private final @Nullable BitField[] slots = new BitField[SLOT_COUNT];
    private final @Nullable BitField[] fields = new BitField[FIELD_COUNT];
    private final @Nullable BitField[] selectors = new BitField[SELECTOR_COUNT];
    private long fieldMask;
    private int words;
    private boolean isClearByDefault = true;

    Layout(Format format, Encoding encoding, int firstNumber) {
        this.format = format;
        this.encoding = encoding;
        this.firstNumber = firstNumber;
    }

    Layout fix(BitField bits, int value) {
        bits.write(fixedMask, -1);
        bits.write(fixedBits, value);
        return cover(bits);
    }

    Layout place(Slot slot, BitField bits) {
        slots[slot.ordinal()] = bits;
        return cover(bits);
    }

    Layout place(Field field, BitField bits) {
        fields[field.ordinal()] = bits;
        fieldMask |= field.bit();
        isClearByDefault &= field.defaultValue() == 0 && field != Field.OP_SEL_HI;
        return cover(bits);
    }

    Layout place(EncodingSelector selector, BitField bits) {
        selectors[selector.ordinal()] = bits;
        isClearByDefault &= selector != EncodingSelector.DPP8_MODE;
        return cover(bits);
    }

    private Layout cover(BitField bits) {
        words = Math.max(words, bits.words());
        return this;
    }

    Format format() {
        return format;
    }

    Encoding encoding() {
        return encoding;
    }

    /** What is added to an opcode's number, where a short format is numbered within VOP3. */
    int firstNumber() {
        return firstNumber;
    }

    /** The length without a literal or more image addresses. */
    int words() {
        return words;
    }

    /** Whether an instruction that sets no field leaves the bits of all fields clear. */
    boolean isClearByDefault() {
        return isClearByDefault;
    }

    /** The {@linkplain Field#bit bits} of the fields that have a place. */
    long fieldMask() {
        return fieldMask;
    }

    @Nullable
    BitField find(Slot slot) {
        return slots[slot.ordinal()];
    }

    @Nullable
    BitField find(Field field) {
        return fields[field.ordinal()];
    }

    @Nullable
    BitField find(EncodingSelector selector) {
        return selectors[selector.ordinal()];
    }

    BitField get(Slot slot) {
        return require(find(slot), slot);
    }

    BitField get(Field field) {
        return require(find(field), field);
    }

    BitField get(EncodingSelector selector) {
        return require(find(selector), selector);
    }

    void writeFixedBits(int[] instruction) {
        for (int i = 0; i < words; i++) {
            instruction[i] |= fixedBits[i];
        }
    }

    boolean matches(int[] instruction) {
        return (instruction[0] & fixedMask[0]) == fixedBits[0] && (instruction[1] & fixedMask[1]) == fixedBits[1];
    }

    private BitField require(@Nullable BitField bits, Enum<?> what) {
        if (bits == null) {
            throw new IllegalStateException(format + " has no place for " + what + " in " + encoding);
        }
        return bits;
    }
}
