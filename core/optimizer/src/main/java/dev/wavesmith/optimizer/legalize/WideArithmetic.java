package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.List;

/** Arithmetic on integers of several 32-bit words, lowest first. */
final class WideArithmetic {
    private WideArithmetic() {}

    static Value[] addOrSubtract(Builder b, Opcode opcode, Value[] left, Value[] right) {
        Intrinsic step = opcode == Opcode.ADD ? Intrinsic.UADD_WITH_OVERFLOW : Intrinsic.USUB_WITH_OVERFLOW;
        Type wordAndCarry = b.types().struct(Type.I32, Type.I1);
        Value[] result = new Value[left.length];
        int last = result.length - 1;
        Value carry = b.bool(false);
        for (int i = 0; i < last; i++) {
            Value word = left[i];
            Value carryOut = b.bool(false);
            for (Value term : List.of(right[i], Scalars.resize(b, carry, Type.I32))) {
                if (!Scalars.isZero(term)) {
                    Value sum = b.intrinsic(step, wordAndCarry, word, term);
                    word = b.extractValue(sum, 0);
                    carryOut = Scalars.or(b, carryOut, b.extractValue(sum, 1));
                }
            }
            result[i] = word;
            carry = carryOut;
        }
        result[last] = b.binary(opcode, b.binary(opcode, left[last], right[last]), Scalars.resize(b, carry, Type.I32));
        return result;
    }

    /** The low half of the product, by rows. A product of two words plus two more words always fits 64 bits. */
    static Value[] multiply(Builder b, Value[] left, Value[] right) {
        Value[] result = Words.zeros(b, left.length);
        int last = result.length - 1;
        for (int row = 0; row <= last; row++) {
            if (Scalars.isZero(left[row])) {
                continue;
            }
            Value carry = b.i32(0);
            for (int i = row; i < last; i++) {
                Value sum = product(b, widen(b, left[row]), widen(b, right[i - row]));
                sum = Scalars.add(b, Scalars.add(b, sum, widen(b, result[i])), widen(b, carry));
                result[i] = Words.low(b, sum);
                carry = Words.high(b, sum);
            }
            result[last] =
                    Scalars.add(b, Scalars.add(b, product(b, left[row], right[last - row]), result[last]), carry);
        }
        return result;
    }

    private static Value widen(Builder b, Value word) {
        return Scalars.resize(b, word, Type.I64);
    }

    private static Value product(Builder b, Value left, Value right) {
        return Scalars.isZero(right) ? right : b.mul(left, right);
    }

    /** For a right shift, the last word must be extended as the opcode says. */
    static Value[] shift(Builder b, Opcode opcode, Value[] words, Value amount) {
        int last = words.length - 1;
        Value fill = opcode == Opcode.ASHR ? Scalars.ashr(b, words[last], Words.BITS - 1) : b.i32(0);
        int direction = opcode == Opcode.SHL ? -1 : 1;
        Value[] result = new Value[words.length];
        if (amount instanceof ConstantInt constant) {
            long offset = direction * Math.min(constant.unsignedValue(), (long) words.length * Words.BITS);
            int skipped = (int) Math.floorDiv(offset, Words.BITS);
            for (int i = 0; i <= last; i++) {
                Value[] window = {wordAt(words, i + skipped, fill), wordAt(words, i + skipped + 1, fill)};
                result[i] = Words.slice(b, window, Math.floorMod(offset, Words.BITS), Words.BITS);
            }
            return result;
        }
        Value[] moved = moveWords(b, words, amount, direction, fill);
        Value bits = b.zext(b.and(amount, Words.BITS - 1), Type.I64);
        for (int i = 0; i <= last; i++) {
            Value neighbour = wordAt(moved, i + direction, fill);
            result[i] = opcode == Opcode.SHL
                    ? Words.high(b, b.shl(Words.join(b, neighbour, moved[i]), bits))
                    : Words.low(b, b.lshr(Words.join(b, moved[i], neighbour), bits));
        }
        return result;
    }

    /** A barrel shifter over whole words. */
    private static Value[] moveWords(Builder b, Value[] words, Value amount, int direction, Value fill) {
        Value[] moved = words;
        for (int distance = 1; distance < words.length; distance *= 2) {
            Value moves = b.icmp(Predicate.NE, b.and(amount, (long) distance * Words.BITS), 0);
            Value[] next = new Value[words.length];
            for (int i = 0; i < next.length; i++) {
                Value source = wordAt(moved, i + direction * distance, fill);
                next[i] = source == moved[i] ? source : b.select(moves, source, moved[i]);
            }
            moved = next;
        }
        return moved;
    }

    private static Value wordAt(Value[] words, int index, Value fill) {
        return index >= 0 && index < words.length ? words[index] : fill;
    }

    /** The last words must be extended as the predicate says. */
    static Value compare(Builder b, Predicate predicate, Value[] left, Value[] right) {
        int last = left.length - 1;
        if (predicate.isEquality()) {
            Value difference = b.i32(0);
            for (int i = 0; i <= last; i++) {
                difference = Scalars.or(b, difference, Scalars.isZero(right[i]) ? left[i] : b.xor(left[i], right[i]));
            }
            return b.icmp(predicate, difference, 0);
        }
        if ((predicate == Predicate.SLT || predicate == Predicate.SGE)
                && Arrays.stream(right).allMatch(Scalars::isZero)) {
            return b.icmp(predicate, left[last], 0);
        }
        Predicate unsigned = unsigned(predicate);
        Value result = b.icmp(unsigned, Words.join(b, left[0], left[1]), Words.join(b, right[0], right[1]));
        for (int i = 2; i <= last; i += 2) {
            Value x = i == last ? left[i] : Words.join(b, left[i], left[i + 1]);
            Value y = i == last ? right[i] : Words.join(b, right[i], right[i + 1]);
            result = b.select(b.icmp(Predicate.EQ, x, y), result, b.icmp(i + 1 >= last ? predicate : unsigned, x, y));
        }
        return result;
    }

    private static Predicate unsigned(Predicate predicate) {
        return switch (predicate) {
            case SGT -> Predicate.UGT;
            case SGE -> Predicate.UGE;
            case SLT -> Predicate.ULT;
            case SLE -> Predicate.ULE;
            default -> predicate;
        };
    }
}
