package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Views any scalar or vector as 32-bit words, lowest first. Bits of the last word that lie beyond the value are
 * unspecified.
 */
public final class Words {
    public static final int BITS = 32;
    public static final int BYTES = 4;

    private Words() {}

    /** How many words hold so many bits. */
    public static int count(long bits) {
        return Math.toIntExact(Math.ceilDiv(bits, BITS));
    }

    public static Value low(Builder b, Value wide) {
        Value joined = joinedWord(wide, 0);
        return joined != null ? joined : Scalars.resize(b, wide, Type.I32);
    }

    public static Value high(Builder b, Value wide) {
        if (wide instanceof Instruction cast
                && cast.is(Opcode.ZEXT)
                && cast.operand(0).type().bits() <= BITS) {
            return b.i32(0);
        }
        Value joined = joinedWord(wide, 1);
        return joined != null ? joined : Scalars.resize(b, Scalars.lshr(b, wide, BITS), Type.I32);
    }

    private static @Nullable Value joinedWord(Value wide, int index) {
        return wide instanceof Instruction cast
                        && cast.is(Opcode.BITCAST)
                        && cast.operand(0).type().scalar() == Type.I32
                ? insertedLane(cast.operand(0), index)
                : null;
    }

    /** The {@code i64} with these halves. */
    public static Value join(Builder b, Value low, Value high) {
        if (low instanceof ConstantInt x && high instanceof ConstantInt y) {
            return b.i64(y.unsignedValue() << BITS | x.unsignedValue());
        }
        return Scalars.isZero(high) ? b.zext(low, Type.I64) : b.bitcast(b.vector(List.of(low, high)), Type.I64);
    }

    /** One lane of a vector, taken from where it was inserted if that can be seen. */
    public static Value lane(Builder b, Value vector, int index) {
        Value inserted = vector instanceof Constant constant
                ? b.constants().element(constant, index)
                : insertedLane(vector, index);
        return inserted != null ? inserted : b.extractElement(vector, index);
    }

    private static @Nullable Value insertedLane(Value vector, int index) {
        Value link = vector;
        for (int steps = vector.type().lanes(); steps > 0; steps--) {
            if (!(link instanceof Instruction insert
                    && insert.is(Opcode.INSERTELEMENT)
                    && insert.operand(2) instanceof ConstantInt at)) {
                break;
            }
            if (at.unsignedValue() == index) {
                return insert.operand(1);
            }
            link = insert.operand(0);
        }
        return null;
    }

    /** All lanes of a vector; a scalar is its own only lane. */
    public static Value[] lanes(Builder b, Value value) {
        if (!value.type().isVector()) {
            return new Value[] {value};
        }
        Value[] lanes = new Value[value.type().lanes()];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = lane(b, value, i);
        }
        return lanes;
    }

    /** One word as it is, and several as a vector. */
    public static Value vector(Builder b, Value... words) {
        return words.length == 1 ? words[0] : b.vector(Arrays.asList(words));
    }

    /** The words of a scalar or vector. Those of a scalar are zero-extended. */
    public static Value[] split(Builder b, Value value) {
        Value integer = Scalars.toInteger(b, value);
        Type type = integer.type();
        int count = count(type.bits());
        if (type.isVector()) {
            int laneBits = type.scalar().bits();
            if (type.bits() % BITS != 0 && BITS % laneBits != 0) {
                return split(b, b.bitcast(integer, b.types().integer(type.bits())));
            }
            Value padded = type.bits() % BITS == 0 ? integer : withLanes(b, integer, count * BITS / laneBits);
            return lanes(b, b.bitcast(padded, b.types().scalarOrVector(Type.I32, count)));
        }
        Value padded = Scalars.resize(b, integer, b.types().integer(count * BITS));
        if (count <= 2) {
            return count == 1 ? new Value[] {padded} : new Value[] {low(b, padded), high(b, padded)};
        }
        return lanes(b, b.bitcast(padded, b.types().vector(Type.I32, count)));
    }

    /** The inverse of {@link #split}. */
    public static Value assemble(Builder b, Value[] words, Type type) {
        Type integer = Scalars.integerLike(b, type);
        if (!type.isVector()) {
            Value padded = words.length == 2
                    ? join(b, words[0], words[1])
                    : b.bitcast(vector(b, words), b.types().integer(words.length * BITS));
            return Scalars.fromInteger(b, Scalars.resize(b, padded, integer), type);
        }
        int laneBits = integer.scalar().bits();
        if (integer.bits() % BITS == 0) {
            Value whole = vector(b, words);
            return type.scalar().isPointer() ? b.intToPtr(b.bitcast(whole, integer), type) : b.bitcast(whole, type);
        }
        if (BITS % laneBits != 0) {
            return b.bitcast(assemble(b, words, b.types().integer(integer.bits())), type);
        }
        Type padded = b.types().vector(type.scalar(), words.length * BITS / laneBits);
        return withLanes(b, b.bitcast(vector(b, words), padded), type.lanes());
    }

    /** Drops the last lanes of a vector, or appends poison. */
    static Value withLanes(Builder b, Value vector, int lanes) {
        int[] mask = new int[lanes];
        Arrays.setAll(mask, i -> i < vector.type().lanes() ? i : -1);
        return lanes == vector.type().lanes() ? vector : b.shuffleVector(vector, b.poison(vector.type()), mask);
    }

    /** A word whose low {@code bits} bits are those at a bit offset. Its other bits are unspecified. */
    public static Value slice(Builder b, Value[] words, int offset, int bits) {
        Value first = words[offset / BITS];
        int shift = offset % BITS;
        if (shift + bits <= BITS) {
            return Scalars.lshr(b, first, shift);
        }
        Value second = words[offset / BITS + 1];
        if (first instanceof Constant || second instanceof Constant) {
            return Scalars.or(b, Scalars.lshr(b, first, shift), Scalars.shl(b, second, BITS - shift));
        }
        return b.intrinsic(Intrinsic.FSHR, Type.I32, second, first, b.i32(shift));
    }

    /** Puts the low {@code bits} bits of a word, which has no others, at a bit offset that holds zeros. */
    public static void deposit(Builder b, Value[] words, int offset, Value word, int bits) {
        int index = offset / BITS;
        int shift = offset % BITS;
        words[index] = Scalars.or(b, words[index], Scalars.shl(b, word, shift));
        if (shift + bits > BITS) {
            words[index + 1] = Scalars.or(b, words[index + 1], Scalars.lshr(b, word, BITS - shift));
        }
    }

    public static Value[] zeros(Builder b, int count) {
        Value[] words = new Value[count];
        Arrays.fill(words, b.i32(0));
        return words;
    }
}
