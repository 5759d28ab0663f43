package dev.wavesmith.amdgpu.compiler.lower.image;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.function.Supplier;

/** Emits tests of a descriptor, and choices by them, but nothing that a constant descriptor has already decided. */
final class FoldingCode {
    final Builder b;

    FoldingCode(Builder b) {
        this.b = b;
    }

    static boolean isFalse(Value condition) {
        return Scalars.isZero(condition);
    }

    static boolean isTrue(Value condition) {
        return condition instanceof Constant constant && constant.isOne();
    }

    Value[] words(Value descriptor) {
        Value[] words = new Value[descriptor.type().lanes()];
        for (int index = 0; index < words.length; index++) {
            Value known = descriptor instanceof Constant all ? b.constants().element(all, index) : null;
            words[index] = known != null ? known : b.extractElement(descriptor, index);
        }
        return words;
    }

    Value field(Value[] words, DescriptorField field) {
        return Scalars.zeroExtendFrom(b, Scalars.lshr(b, words[field.word()], field.shift()), field.bits());
    }

    /** Whether any bit is set in these fields, which lie in one word. */
    Value anySet(Value[] words, DescriptorField... fields) {
        int mask = 0;
        for (DescriptorField field : fields) {
            mask |= field.mask();
        }
        Value word = words[fields[0].word()];
        return word instanceof ConstantInt known
                ? b.bool((known.signedValue() & mask) != 0)
                : b.icmp(Predicate.NE, b.and(word, b.i32(mask)), 0);
    }

    Value is(Value value, int expected) {
        return value instanceof ConstantInt known
                ? b.bool(known.signedValue() == expected)
                : b.icmp(Predicate.EQ, value, expected);
    }

    Value differ(Value left, Value right) {
        return left instanceof ConstantInt x && right instanceof ConstantInt y
                ? b.bool(x.signedValue() != y.signedValue())
                : b.icmp(Predicate.NE, left, right);
    }

    Value not(Value condition) {
        return condition instanceof ConstantInt ? b.bool(isFalse(condition)) : b.not(condition);
    }

    Value and(Value left, Value right) {
        if (isFalse(left) || isTrue(right)) {
            return left;
        }
        return isFalse(right) || isTrue(left) ? right : b.and(left, right);
    }

    Value or(Value left, Value right) {
        if (isTrue(left) || isFalse(right)) {
            return left;
        }
        return isTrue(right) || isFalse(left) ? right : b.or(left, right);
    }

    Value select(Value condition, Supplier<Value> ifTrue, Supplier<Value> ifFalse) {
        if (condition instanceof ConstantInt) {
            return isTrue(condition) ? ifTrue.get() : ifFalse.get();
        }
        return b.select(condition, ifTrue.get(), ifFalse.get());
    }
}
