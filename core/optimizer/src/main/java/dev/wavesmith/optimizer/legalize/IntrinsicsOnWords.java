package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For a target that has minimum, maximum, {@code abs}, the bit counts and reversals, {@code fshr} and the unsigned
 * carry operations on {@code i32} alone: writes scalar integer intrinsics in terms of those.
 */
public final class IntrinsicsOnWords implements Expansion.OfCalls {
    private final IntegerIntrinsics plain = new IntegerIntrinsics();

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Opcode.CALL)
                || call.argumentCount() == 0
                || !call.operand(0).type().isInteger()) {
            return null;
        }
        int bits = call.operand(0).type().bits();
        if (bits == Words.BITS) {
            return switch (call.intrinsic()) {
                case SMIN, SMAX, UMIN, UMAX, ABS, BITREVERSE, BSWAP, FSHR, UADD_WITH_OVERFLOW, USUB_WITH_OVERFLOW ->
                    null;
                case FSHL -> funnelLeft(b, call.operand(0), call.operand(1), call.operand(2));
                default -> plain.expand(b, call);
            };
        }
        Value result = bits < Words.BITS ? narrow(b, call, bits) : wide(b, call, bits);
        return result != null ? result : plain.expand(b, call);
    }

    private static Value onWord(Builder b, Intrinsic intrinsic, Value... arguments) {
        return b.intrinsic(intrinsic, Type.I32, arguments);
    }

    private static Value funnelLeft(Builder b, Value high, Value low, Value amount) {
        if (amount instanceof ConstantInt constant) {
            int right = (int) -constant.unsignedValue() & (Words.BITS - 1);
            return right == 0 ? high : onWord(b, Intrinsic.FSHR, high, low, b.i32(right));
        }
        if (high == low) {
            return onWord(b, Intrinsic.FSHR, high, low, b.neg(amount));
        }
        return onWord(
                b, Intrinsic.FSHR, b.lshr(high, 1), onWord(b, Intrinsic.FSHR, high, low, b.i32(1)), b.not(amount));
    }

    private static @Nullable Value narrow(Builder b, Instruction call, int bits) {
        Intrinsic intrinsic = call.intrinsic();
        int spare = Words.BITS - bits;
        Value word = switch (intrinsic) {
            case SMIN, SMAX -> onWord(b, intrinsic, signed(b, call, 0), signed(b, call, 1));
            case UMIN, UMAX -> onWord(b, intrinsic, unsigned(b, call, 0), unsigned(b, call, 1));
            case ABS -> onWord(b, intrinsic, signed(b, call, 0), b.bool(false));
            case CTPOP -> onWord(b, intrinsic, unsigned(b, call, 0));
            case BITREVERSE, BSWAP -> b.lshr(onWord(b, intrinsic, unsigned(b, call, 0)), spare);
            case CTLZ -> countZeros(b, call, b.shl(unsigned(b, call, 0), spare), spare - 1);
            case CTTZ -> countZeros(b, call, unsigned(b, call, 0), bits);
            case UADD_SAT ->
                onWord(b, Intrinsic.UMIN, b.add(unsigned(b, call, 0), unsigned(b, call, 1)), b.i32(-1 >>> spare));
            case SADD_SAT, SSUB_SAT -> {
                Opcode opcode = intrinsic == Intrinsic.SADD_SAT ? Opcode.ADD : Opcode.SUB;
                Value exact = b.binary(opcode, signed(b, call, 0), signed(b, call, 1));
                Value capped = onWord(b, Intrinsic.SMIN, exact, b.i32(Integer.MAX_VALUE >> spare));
                yield onWord(b, Intrinsic.SMAX, capped, b.i32(Integer.MIN_VALUE >> spare));
            }
            default -> null;
        };
        return word == null ? null : b.trunc(word, call.type());
    }

    private static Value signed(Builder b, Instruction call, int argument) {
        return b.sext(call.operand(argument), Type.I32);
    }

    private static Value unsigned(Builder b, Instruction call, int argument) {
        return b.zext(call.operand(argument), Type.I32);
    }

    /** A set bit just past the value stops the count at the width. */
    private static Value countZeros(Builder b, Instruction call, Value word, int stopBit) {
        Value stopped = Scalars.isZero(call.operand(1)) ? b.or(word, 1L << stopBit) : word;
        return onWord(b, call.intrinsic(), stopped, b.bool(true));
    }

    private static @Nullable Value wide(Builder b, Instruction call, int bits) {
        return switch (call.intrinsic()) {
            case CTPOP -> {
                Value sum = b.i32(0);
                for (Value word : Words.split(b, call.operand(0))) {
                    sum = Scalars.add(b, onWord(b, Intrinsic.CTPOP, word), sum);
                }
                yield b.zext(sum, call.type());
            }
            case CTLZ, CTTZ -> b.zext(countZerosInWords(b, call, bits), call.type());
            case BITREVERSE, BSWAP -> {
                Value[] words = Words.split(b, call.operand(0));
                Value[] reversed = new Value[words.length];
                Arrays.setAll(reversed, i -> onWord(b, call.intrinsic(), words[words.length - 1 - i]));
                Value padded = Words.assemble(b, reversed, b.types().integer(words.length * Words.BITS));
                yield b.trunc(Scalars.lshr(b, padded, padded.type().bits() - bits), call.type());
            }
            default -> null;
        };
    }

    private static Value countZerosInWords(Builder b, Instruction call, int bits) {
        boolean leading = call.is(Intrinsic.CTLZ);
        List<Value> words = Arrays.asList(Words.split(b, call.operand(0)));
        List<Value> nearestFirst = leading ? words.reversed() : words;
        int padding = leading ? words.size() * Words.BITS - bits : 0;
        Value count = Scalars.isZero(call.operand(1)) ? b.i32(bits) : null;
        for (int i = words.size() - 1; i >= 0; i--) {
            Value word = nearestFirst.get(i);
            Value here =
                    Scalars.add(b, onWord(b, call.intrinsic(), word, b.bool(true)), b.i32(i * Words.BITS - padding));
            count = count == null ? here : b.select(b.icmp(Predicate.EQ, word, 0), count, here);
        }
        return Objects.requireNonNull(count);
    }
}
