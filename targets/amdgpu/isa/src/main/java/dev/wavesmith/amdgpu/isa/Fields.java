package dev.wavesmith.amdgpu.isa;

import java.util.Arrays;
import java.util.StringJoiner;

/** An immutable map from {@link Field} to int, as small as the few fields that an instruction sets. */
public final class Fields {
    public static final Fields NONE = new Fields(0, new int[0]);

    private static final int LOW_TRUTH_BITS = 6;

    private final long present;
    private final int[] values;

    private Fields(long present, int[] values) {
        this.present = present;
        this.values = values;
    }

    public static Fields of(Field field, int value) {
        return NONE.with(field, value);
    }

    /** Whether the field has another value than its default. {@link Field#OP_SEL_HI} counts once it was set at all. */
    public boolean has(Field field) {
        return (present & field.bit()) != 0;
    }

    public int get(Field field) {
        return has(field) ? values[position(field)] : field.defaultValue();
    }

    /** Whether an atomic with these fields gives the old value. */
    public boolean asksForOldValue() {
        return has(Field.GLC) || (get(Field.TH) & 1) != 0;
    }

    /** Bit {@code 4a + 2b + c} is the result for the bits a, b and c of the three sources. */
    public int truthTable() {
        return get(Field.TRUTH_TABLE_HIGH) << LOW_TRUTH_BITS | get(Field.TRUTH_TABLE_LOW);
    }

    public Fields withTruthTable(int table) {
        return with(Field.TRUTH_TABLE_LOW, table & ((1 << LOW_TRUTH_BITS) - 1))
                .with(Field.TRUTH_TABLE_HIGH, table >> LOW_TRUTH_BITS);
    }

    public boolean isEmpty() {
        return present == 0;
    }

    /** The {@linkplain Field#bit bits} of the fields that this {@linkplain #has has}. */
    public long mask() {
        return present;
    }

    public Fields with(Field field, int value) {
        // The default of OP_SEL_HI depends on the opcode, so no value of it can be left out.
        if (value == field.defaultValue() && field != Field.OP_SEL_HI) {
            return without(field);
        }
        int at = position(field);
        int added = has(field) ? 0 : 1;
        int[] changed = new int[values.length + added];
        for (int index = 0; index < values.length; index++) {
            changed[index < at ? index : index + added] = values[index];
        }
        changed[at] = value;
        return new Fields(present | field.bit(), changed);
    }

    public Fields without(Field field) {
        if (!has(field)) {
            return this;
        }
        int at = position(field);
        int[] rest = Arrays.copyOf(values, values.length - 1);
        System.arraycopy(values, at + 1, rest, at, rest.length - at);
        return new Fields(present & ~field.bit(), rest);
    }

    private int position(Field field) {
        return Long.bitCount(present & (field.bit() - 1));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Fields that && present == that.present && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(present) * 31 + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ");
        for (Field field : Field.values()) {
            if (has(field)) {
                text.add(field + ":" + get(field));
            }
        }
        return text.toString();
    }
}
