package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** The generic intrinsics on integers, at any width. */
final class IntegerIntrinsicActions {
    private IntegerIntrinsicActions() {}

    static Action of(Instruction call) {
        return switch (call.intrinsic()) {
            case SMAX -> combining(true, BigInteger::max);
            case SMIN -> combining(true, BigInteger::min);
            case UMAX -> combining(false, BigInteger::max);
            case UMIN -> combining(false, BigInteger::min);
            case SCMP -> combining(true, (a, b) -> BigInteger.valueOf(a.compareTo(b)));
            case UCMP -> combining(false, (a, b) -> BigInteger.valueOf(a.compareTo(b)));
            case SADD_SAT -> saturating(Opcode.ADD, true);
            case UADD_SAT -> saturating(Opcode.ADD, false);
            case SSUB_SAT -> saturating(Opcode.SUB, true);
            case USUB_SAT -> saturating(Opcode.SUB, false);
            case SSHL_SAT -> saturating(Opcode.SHL, true);
            case USHL_SAT -> saturating(Opcode.SHL, false);
            case SADD_WITH_OVERFLOW -> overflowing(Opcode.ADD, true);
            case UADD_WITH_OVERFLOW -> overflowing(Opcode.ADD, false);
            case SSUB_WITH_OVERFLOW -> overflowing(Opcode.SUB, true);
            case USUB_WITH_OVERFLOW -> overflowing(Opcode.SUB, false);
            case SMUL_WITH_OVERFLOW -> overflowing(Opcode.MUL, true);
            case UMUL_WITH_OVERFLOW -> overflowing(Opcode.MUL, false);
            case VECTOR_REDUCE_ADD -> reducing(false, BigInteger::add);
            case VECTOR_REDUCE_MUL -> reducing(false, BigInteger::multiply);
            case VECTOR_REDUCE_AND -> reducing(false, BigInteger::and);
            case VECTOR_REDUCE_OR -> reducing(false, BigInteger::or);
            case VECTOR_REDUCE_XOR -> reducing(false, BigInteger::xor);
            case VECTOR_REDUCE_SMAX -> reducing(true, BigInteger::max);
            case VECTOR_REDUCE_SMIN -> reducing(true, BigInteger::min);
            case VECTOR_REDUCE_UMAX -> reducing(false, BigInteger::max);
            case VECTOR_REDUCE_UMIN -> reducing(false, BigInteger::min);
            default -> Action.laneWise(onBits(call));
        };
    }

    private static Action.Body onBits(Instruction call) {
        return switch (call.intrinsic()) {
            case ABS ->
                x -> {
                    BigInteger magnitude = x.big(0, true).abs();
                    x.set(magnitude);
                    x.poisonIf(x.bits(1) != 0 && !Integers.fits(magnitude, x.width(0), true));
                };
            case CTPOP -> x -> x.set(x.big(0, false).bitCount());
            case CTLZ -> x -> countZeros(x, x.width(0) - x.big(0, false).bitLength());
            case CTTZ -> x -> countZeros(x, x.big(0, false).setBit(x.width(0)).getLowestSetBit());
            case BITREVERSE -> x -> reverse(x, 1);
            case BSWAP -> x -> reverse(x, Byte.SIZE);
            case FSHL -> x -> x.set(joined(x).shiftRight(x.width(0) - funnelAmount(x)));
            case FSHR -> x -> x.set(joined(x).shiftRight(funnelAmount(x)));
            case CONVERT_FROM_FP16 -> x -> x.setNumber(Float.float16ToFloat((short) x.bits(0)));
            default -> throw NoModel.operation(call);
        };
    }

    private static Action combining(boolean signed, BinaryOperator<BigInteger> function) {
        return Action.laneWise(x -> x.set(function.apply(x.big(0, signed), x.big(1, signed))));
    }

    private static Action saturating(Opcode opcode, boolean signed) {
        return Action.laneWise(x -> x.set(Integers.saturate(Integers.compute(x, opcode, signed), x.width(0), signed)));
    }

    private static Action overflowing(Opcode opcode, boolean signed) {
        return Action.laneWise(x -> {
            BigInteger exact = Integers.compute(x, opcode, signed);
            x.set(exact);
            x.setSecond(Integers.fits(exact, x.width(0), signed) ? 0 : 1);
        });
    }

    private static Action reducing(boolean signed, BinaryOperator<BigInteger> function) {
        return Action.whole(x -> {
            BigInteger total = x.big(0, signed);
            for (int lane = 1; lane < x.lanes(0); lane++) {
                total = function.apply(total, x.atLane(lane).big(0, signed));
            }
            x.set(total);
        });
    }

    private static void countZeros(Operands x, int count) {
        x.set(count);
        x.poisonIf(count == x.width(0) && x.bits(1) != 0);
    }

    /** Reverses the order of the fields of this many bits. */
    private static void reverse(Operands x, int field) {
        BigInteger value = x.big(0, false);
        BigInteger mask = BigInteger.valueOf((1 << field) - 1);
        BigInteger reversed = BigInteger.ZERO;
        for (int position = 0; position < x.width(0); position += field) {
            reversed = reversed.shiftLeft(field).or(value.shiftRight(position).and(mask));
        }
        x.set(reversed);
    }

    private static BigInteger joined(Operands x) {
        return x.big(0, false).shiftLeft(x.width(0)).or(x.big(1, false));
    }

    private static int funnelAmount(Operands x) {
        return x.big(2, false).mod(BigInteger.valueOf(x.width(0))).intValue();
    }
}
