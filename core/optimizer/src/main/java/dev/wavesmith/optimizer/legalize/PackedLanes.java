package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Moves between the lanes of a vector and the words that hold them side by side. Packing lanes that were just unpacked
 * gives the original word back, so values that are only moved about are never taken apart.
 */
final class PackedLanes {
    private PackedLanes() {}

    static Value[] unpack(Builder b, Value[] words, Type type) {
        Type element = type.scalar();
        int laneBits = (int) b.dataLayout().bits(element);
        Value[] lanes = new Value[type.lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            Value[] pieces = new Value[Words.count(laneBits)];
            for (int i = 0; i < pieces.length; i++) {
                int done = i * Words.BITS;
                pieces[i] = Words.slice(b, words, lane * laneBits + done, Math.min(Words.BITS, laneBits - done));
            }
            lanes[lane] = Words.assemble(b, pieces, element);
        }
        return lanes;
    }

    static Value[] pack(Builder b, Value[] lanes) {
        int laneBits = (int) b.dataLayout().bits(lanes[0].type());
        Value[] words = Words.zeros(b, Words.count((long) lanes.length * laneBits));
        if (laneBits >= Words.BITS || Words.BITS % laneBits != 0) {
            deposit(b, words, lanes, 0, lanes.length, laneBits);
            return words;
        }
        int perWord = Words.BITS / laneBits;
        for (int i = 0; i < words.length; i++) {
            Value original = originalWord(lanes, i * perWord, perWord);
            if (original != null) {
                words[i] = original;
            } else {
                deposit(b, words, lanes, i * perWord, Math.min(lanes.length, (i + 1) * perWord), laneBits);
            }
        }
        return words;
    }

    private static void deposit(Builder b, Value[] words, Value[] lanes, int from, int to, int laneBits) {
        for (int lane = from; lane < to; lane++) {
            if (lanes[lane] instanceof Undefined) {
                continue;
            }
            Value[] pieces = Words.split(b, lanes[lane]);
            for (int i = 0; i < pieces.length; i++) {
                int done = i * Words.BITS;
                Words.deposit(b, words, lane * laneBits + done, pieces[i], Math.min(Words.BITS, laneBits - done));
            }
        }
    }

    /** Whether {@link #pack} would emit nothing for these lanes of 8 or 16 bits. */
    static boolean isPacked(Value[] lanes) {
        int perWord = Words.BITS / lanes[0].type().bits();
        for (int first = 0; first < lanes.length; first += perWord) {
            if (originalWord(lanes, first, perWord) == null && !areConstant(lanes, first, perWord)) {
                return false;
            }
        }
        return true;
    }

    private static boolean areConstant(Value[] lanes, int first, int count) {
        for (int lane = first; lane < Math.min(lanes.length, first + count); lane++) {
            if (!(lanes[lane] instanceof Constant)) {
                return false;
            }
        }
        return true;
    }

    /** The word from which these lanes were unpacked, if they are still in their places. */
    private static @Nullable Value originalWord(Value[] lanes, int first, int count) {
        Value word = null;
        for (int lane = first; lane < Math.min(lanes.length, first + count); lane++) {
            if (lanes[lane] instanceof Undefined) {
                continue;
            }
            Value source =
                    sourceWord(lanes[lane], (lane - first) * lanes[lane].type().bits());
            if (source == null || (word != null && source != word)) {
                return null;
            }
            word = source;
        }
        return word;
    }

    private static @Nullable Value sourceWord(Value lane, int shift) {
        Value integer = lane instanceof Instruction cast && cast.is(Opcode.BITCAST) ? cast.operand(0) : lane;
        if (!(integer instanceof Instruction trunc
                && trunc.is(Opcode.TRUNC)
                && trunc.operand(0).type() == Type.I32)) {
            return null;
        }
        if (shift == 0) {
            return trunc.operand(0);
        }
        return trunc.operand(0) instanceof Instruction shifted
                        && shifted.is(Opcode.LSHR)
                        && shifted.operand(1) instanceof ConstantInt amount
                        && amount.unsignedValue() == shift
                ? shifted.operand(0)
                : null;
    }
}
