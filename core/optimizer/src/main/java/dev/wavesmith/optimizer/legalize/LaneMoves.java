package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bodies of the {@link CompoundIntrinsic}s that number, pick and rearrange the lanes of vectors. */
final class LaneMoves {
    private LaneMoves() {}

    static Value vector(Builder b, int lanes, IntFunction<Value> lane) {
        return b.vector(IntStream.range(0, lanes).mapToObj(lane).toList());
    }

    static Value steps(Builder b, Instruction call) {
        return vector(b, call.type().lanes(), i -> b.constant(call.type().scalar(), i));
    }

    static Value activeLanes(Builder b, Instruction call) {
        Type type = call.operand(0).type();
        return vector(
                b,
                call.type().lanes(),
                i -> b.icmp(
                        Predicate.ULT,
                        b.intrinsic(Intrinsic.UADD_SAT, type, call.operand(0), b.constant(type, i)),
                        call.operand(1)));
    }

    /** Before LLVM 22 there was one intrinsic, which went right for a negative offset. */
    static Value splice(Builder b, Instruction call) {
        Value offset = call.operand(2);
        Value length = b.i32(call.type().lanes());
        Value start = call.callee().name().contains(".right")
                ? b.sub(length, offset)
                : b.select(b.icmp(Predicate.SLT, offset, 0), b.add(length, offset), offset);
        return window(b, call.operand(0), length, call.operand(1), start);
    }

    /** The lanes from {@code start} on, in a row of {@code length} lanes of one vector and then those of another. */
    static Value window(Builder b, Value first, Value length, Value second, Value start) {
        return vector(b, first.type().lanes(), i -> {
            Value index = b.add(start, i);
            return b.select(
                    b.icmp(Predicate.ULT, index, length),
                    b.extractElement(first, index),
                    b.extractElement(second, b.sub(index, length)));
        });
    }

    static Value interleave(Builder b, Instruction call) {
        int factor = call.argumentCount();
        return vector(
                b, factor * call.operand(0).type().lanes(), i -> Words.lane(b, call.operand(i % factor), i / factor));
    }

    static @Nullable Value deinterleave(Builder b, Instruction call) {
        if (!(call.type() instanceof StructType parts)) {
            return null;
        }
        int factor = parts.fields().size();
        Value result = b.poison(parts);
        for (int part = 0; part < factor; part++) {
            int first = part;
            Value lanes = vector(
                    b,
                    call.operand(0).type().lanes() / factor,
                    i -> Words.lane(b, call.operand(0), first + i * factor));
            if (lanes.type() != parts.elementType(part)) {
                return null;
            }
            result = b.insertValue(result, lanes, part);
        }
        return result;
    }

    static Value compress(Builder b, Instruction call) {
        Value result = call.operand(2);
        Value position = b.i32(0);
        for (int i = 0; i < call.type().lanes(); i++) {
            Value isActive = Words.lane(b, call.operand(1), i);
            result = b.select(isActive, b.insertElement(result, Words.lane(b, call.operand(0), i), position), result);
            position = b.add(position, b.zext(isActive, Type.I32));
        }
        return result;
    }

    static Value lastActive(Builder b, Instruction call) {
        Value result = call.operand(2);
        for (int i = 0; i < call.operand(0).type().lanes(); i++) {
            result = b.select(Words.lane(b, call.operand(1), i), Words.lane(b, call.operand(0), i), result);
        }
        return result;
    }

    /** The number of the first lane that is not zero. */
    static Value firstSet(Builder b, Value vector, Value otherwise) {
        Value result = otherwise;
        for (int i = vector.type().lanes() - 1; i >= 0; i--) {
            result = b.select(
                    b.icmp(Predicate.NE, Words.lane(b, vector, i), 0), b.constant(otherwise.type(), i), result);
        }
        return result;
    }

    static Value match(Builder b, Instruction call) {
        Value[] wanted = Words.lanes(b, call.operand(1));
        return vector(b, call.type().lanes(), i -> {
            Value lane = Words.lane(b, call.operand(0), i);
            Value found = b.bool(false);
            for (Value candidate : wanted) {
                found = b.or(found, b.icmp(Predicate.EQ, lane, candidate));
            }
            return b.select(Words.lane(b, call.operand(2), i), found, b.bool(false));
        });
    }

    static Value partialSums(Builder b, Instruction call) {
        Value[] sums = Words.lanes(b, call.operand(0));
        Value[] terms = Words.lanes(b, call.operand(1));
        Opcode add = call.type().scalar().isFloat() ? Opcode.FADD : Opcode.ADD;
        for (int i = 0; i < terms.length; i++) {
            sums[i % sums.length] = b.binary(add, sums[i % sums.length], terms[i]);
        }
        return b.vector(Arrays.asList(sums));
    }

    static Value vectorLength(Builder b, Instruction call) {
        Value count = b.zextOrTrunc(call.operand(0), Type.I64);
        return b.trunc(b.intrinsic(Intrinsic.UMIN, Type.I64, count, b.zext(call.operand(1), Type.I64)), Type.I32);
    }
}
