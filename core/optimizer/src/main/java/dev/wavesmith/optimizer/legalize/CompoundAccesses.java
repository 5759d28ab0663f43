package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bodies of the {@link CompoundIntrinsic}s that go through memory one element at a time. */
final class CompoundAccesses {
    /** What a histogram makes of a bucket and the increment. */
    interface Update {
        Value apply(Builder b, Value bucket, Value increment);
    }

    private CompoundAccesses() {}

    static int volatileIf(Value flag) {
        return Scalars.isZero(flag) ? 0 : Flags.VOLATILE;
    }

    /** What holds for each element of an array, given what the call says of its start. */
    static long elementAlignment(Builder b, Instruction call, int pointer, Type element, long otherwise) {
        long stated = call.attributeList().parameter(pointer).alignmentOr(otherwise);
        return DataLayout.alignmentAt(stated, b.dataLayout().allocationSize(element));
    }

    static Value expandingLoad(Builder b, Instruction call) {
        Type element = call.type().scalar();
        long alignment = elementAlignment(b, call, 0, element, 1);
        Value[] lanes = Words.lanes(b, call.operand(2));
        Value position = b.i32(0);
        for (int i = 0; i < lanes.length; i++) {
            Value isActive = Words.lane(b, call.operand(1), i);
            Value address = b.gep(element, call.operand(0), position);
            lanes[i] = Flow.valueIf(b, call, isActive, "masked", lanes[i], () -> b.load(element, address, alignment));
            position = b.add(position, b.zext(isActive, Type.I32));
        }
        return b.vector(Arrays.asList(lanes));
    }

    static Value compressingStore(Builder b, Instruction call) {
        Value[] lanes = Words.lanes(b, call.operand(0));
        Type element = lanes[0].type();
        Value position = b.i32(0);
        for (int i = 0; i < lanes.length; i++) {
            Value isActive = Words.lane(b, call.operand(2), i);
            Flow.ifThen(b, call, isActive, "masked");
            b.store(lanes[i], b.gep(element, call.operand(1), position), elementAlignment(b, call, 1, element, 1));
            position = b.placeBefore(call).add(position, b.zext(isActive, Type.I32));
        }
        return call;
    }

    static Value histogram(Builder b, Instruction call, Update update) {

        Value increment = call.operand(1);
        for (int i = 0; i < call.operand(0).type().lanes(); i++) {
            Flow.ifThen(b, call, Words.lane(b, call.operand(2), i), "masked");
            Value bucket = Words.lane(b, call.operand(0), i);
            b.store(update.apply(b, b.load(increment.type(), bucket), increment), bucket);
            b.placeBefore(call);
        }
        return call;
    }

    static Value fill(Builder b, Instruction call) {
        Value pattern = call.operand(1);
        Value count = b.zextOrTrunc(call.operand(2), b.indexType(call.operand(0).type()));
        long alignment = elementAlignment(b, call, 0, pattern.type(), 1);
        countTo(
                b,
                call,
                count,
                index -> b.store(pattern, b.gep(pattern.type(), call.operand(0), index), alignment)
                        .setFlags(volatileIf(call.operand(3))));
        return call;
    }

    /** A copy, move or fill whose elements others may read meanwhile. */
    static @Nullable Value byElements(Builder b, Instruction call) {
        int size = CompoundIntrinsic.constant(call, 3);
        if (Integer.bitCount(size) != 1 || size > Long.BYTES) {
            return null;
        }
        Type element = b.types().integer(size * Byte.SIZE);
        Value to = call.operand(0);
        Value from = call.operand(1);
        Value count = Scalars.lshr(b, b.zextOrTrunc(call.operand(2), Type.I64), Integer.numberOfTrailingZeros(size));
        Value isHigher =
                call.callee().name().contains("memmove") ? MemoryIntrinsics.destinationIsHigher(b, call) : null;
        Value backwards = isHigher != null ? isHigher : b.bool(false);
        countTo(b, call, count, step -> {
            Value index = b.select(backwards, b.add(count, b.not(step)), step);
            Value value = from.type().isPointer()
                    ? b.load(element, b.gep(element, from, index), size).setAtomic(AtomicOrdering.UNORDERED, "")
                    : b.mul(b.zextOrTrunc(from, element), 0x0101010101010101L);
            b.store(value, b.gep(element, to, index), size).setAtomic(AtomicOrdering.UNORDERED, "");
        });
        return call;
    }

    private static void countTo(Builder b, Instruction call, Value count, Consumer<Value> body) {
        Flow.Repeat loop = Flow.repeat(b, Flow.ifThen(b, call, b.icmp(Predicate.NE, count, 0), "fill.any"), "fill");
        Instruction index = loop.variable(b.zero(count.type()));
        body.accept(index);
        Value next = b.add(index, 1);
        loop.assign(index, next);
        loop.repeatWhile(b.icmp(Predicate.NE, next, count));
    }
}
