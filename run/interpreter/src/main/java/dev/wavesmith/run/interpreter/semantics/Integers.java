package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import java.math.BigInteger;

/** Integer arithmetic and comparison: on a {@code long} up to 64 bits, and on a {@link BigInteger} beyond. */
public final class Integers {
    private Integers() {}

    static Action binary(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        int flags = instruction.flags();
        if (instruction.type().scalar().bits() > Long.SIZE || opcode.isDivision()) {
            return Action.laneWise(x -> exact(x, opcode, flags));
        }
        Action.Body body = switch (opcode) {
            case ADD -> x -> x.set(x.bits(0) + x.bits(1));
            case SUB -> x -> x.set(x.bits(0) - x.bits(1));
            case MUL -> x -> x.set(x.bits(0) * x.bits(1));
            case AND -> x -> x.set(x.bits(0) & x.bits(1));
            case OR -> x -> x.set(x.bits(0) | x.bits(1));
            case XOR -> x -> x.set(x.bits(0) ^ x.bits(1));
            case SHL -> x -> x.set(x.bits(0) << shiftAmount(x));
            case LSHR -> x -> x.set(x.bits(0) >>> shiftAmount(x));
            default -> x -> x.set(x.signed(0) >> shiftAmount(x));
        };
        return Action.laneWise(
                flags == 0
                        ? body
                        : x -> {
                            body.run(x);
                            x.poisonIf(x.item().run().isStrict() && breaksPromise(x, opcode, flags));
                        });
    }

    private static int shiftAmount(Operands x) {
        boolean tooFar = x.width(1) > Long.SIZE
                ? x.big(1, false).compareTo(BigInteger.valueOf(x.width(0))) >= 0
                : Long.compareUnsigned(x.bits(1), x.width(0)) >= 0;
        x.poisonIf(tooFar);
        return tooFar ? 0 : (int) x.bits(1);
    }

    private static void exact(Operands x, Opcode opcode, int flags) {
        boolean signed = opcode == Opcode.SDIV || opcode == Opcode.SREM || opcode == Opcode.ASHR;
        if (opcode.isDivision() && !isDivisible(x, signed)) {
            x.set(0);
            return;
        }
        x.set(compute(x, opcode, signed));
        x.poisonIf(flags != 0 && breaksPromise(x, opcode, flags));
    }

    private static boolean isDivisible(Operands x, boolean signed) {
        x.defined(1, "a divisor");
        BigInteger divisor = x.big(1, signed);
        if (divisor.signum() == 0) {
            x.item().run().undefinedBehaviour("a division by zero");
            return false;
        }
        if (signed
                && divisor.equals(BigInteger.ONE.negate())
                && !fits(x.big(0, true).negate(), x.width(0), true)) {
            x.item().run().undefinedBehaviour("a signed division overflows");
        }
        return true;
    }

    /** The mathematical result, before it is cut to the width. */
    static BigInteger compute(Operands x, Opcode opcode, boolean signed) {
        BigInteger left = x.big(0, signed);
        BigInteger right = x.big(1, signed);
        return switch (opcode) {
            case ADD -> left.add(right);
            case SUB -> left.subtract(right);
            case MUL -> left.multiply(right);
            case UDIV, SDIV -> left.divide(right);
            case UREM, SREM -> left.remainder(right);
            case AND -> left.and(right);
            case OR -> left.or(right);
            case XOR -> left.xor(right);
            case SHL -> left.shiftLeft(shiftAmount(x));
            default -> left.shiftRight(shiftAmount(x));
        };
    }

    private static boolean breaksPromise(Operands x, Opcode opcode, int flags) {
        if ((flags & Flags.DISJOINT) != 0) {
            return compute(x, Opcode.AND, false).signum() != 0;
        }
        if ((flags & Flags.EXACT) != 0 && opcode.isShift()) {
            int lowest = x.big(0, false).getLowestSetBit();
            return lowest >= 0 && lowest < shiftAmount(x);
        }
        if ((flags & Flags.EXACT) != 0) {
            return compute(x, Opcode.SREM, opcode == Opcode.SDIV).signum() != 0;
        }
        return ((flags & Flags.NSW) != 0 && !fits(compute(x, opcode, true), x.width(0), true))
                || ((flags & Flags.NUW) != 0 && !fits(compute(x, opcode, false), x.width(0), false));
    }

    static Action compare(Predicate predicate, boolean sameSign) {
        boolean signed = predicate.isSigned();
        return Action.laneWise(x -> {
            int order;
            if (x.width(0) > Long.SIZE) {
                order = x.big(0, signed).compareTo(x.big(1, signed));
            } else {
                order = signed ? Long.compare(x.signed(0), x.signed(1)) : Long.compareUnsigned(x.bits(0), x.bits(1));
            }
            x.set(predicate.holdsFor(order));
            x.poisonIf(
                    sameSign && (x.big(0, true).signum() < 0) != (x.big(1, true).signum() < 0));
        });
    }

    public static boolean fits(BigInteger value, int width, boolean signed) {
        return signed ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
    }

    /** The nearest value that fits. */
    public static BigInteger saturate(BigInteger value, int width, boolean signed) {
        BigInteger limit = BigInteger.ONE.shiftLeft(signed ? width - 1 : width);
        return value.min(limit.subtract(BigInteger.ONE)).max(signed ? limit.negate() : BigInteger.ZERO);
    }
}
