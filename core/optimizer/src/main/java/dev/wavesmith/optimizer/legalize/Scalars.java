package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import java.math.BigInteger;

/** Emits integer operations on scalars, unless a constant operand decides the result. */
public final class Scalars {
    private Scalars() {}

    public static boolean isZero(Value value) {
        return value instanceof Constant constant && constant.isZero();
    }

    /** The number whose low {@code ones} bits are set. */
    public static BigInteger mask(int ones) {
        return BigInteger.ONE.shiftLeft(ones).subtract(BigInteger.ONE);
    }

    /** An integer of any width, in every lane. */
    public static Constant constant(Builder b, Type type, BigInteger value) {
        return b.constants().splat(type, b.constants().integer(type.scalar(), value));
    }

    /** The sign bit alone, in every lane. */
    public static Constant signBit(Builder b, Type type) {
        return constant(b, type, BigInteger.ONE.shiftLeft(type.scalar().bits() - 1));
    }

    /** All bits but the sign, in every lane. */
    public static Constant signedMaximum(Builder b, Type type) {
        return constant(b, type, mask(type.scalar().bits() - 1));
    }

    /** The integer type with the shape and width of {@code type}. */
    public static Type integerLike(Builder b, Type type) {
        return type.withScalar(b.types().integer((int) b.dataLayout().bits(type.scalar())));
    }

    /** The bits of an integer, float or pointer, or of a vector of them, as integers. */
    public static Value toInteger(Builder b, Value value) {
        Type type = value.type();
        if (type.scalar().isInteger()) {
            return value;
        }
        Type integer = integerLike(b, type);
        if (value instanceof Undefined undefined) {
            return undefined.isPoison() ? b.poison(integer) : b.undef(integer);
        }
        if (isZero(value)) {
            return b.zero(integer);
        }
        if (value instanceof ConstantFloat number) {
            BigInteger low = BigInteger.valueOf(number.bits()).and(mask(Long.SIZE));
            return constant(
                    b,
                    integer,
                    BigInteger.valueOf(number.highBits()).shiftLeft(Long.SIZE).or(low));
        }
        if (value instanceof Instruction cast
                && (cast.is(Opcode.BITCAST) || cast.is(Opcode.INTTOPTR))
                && cast.operand(0).type() == integer) {
            return cast.operand(0);
        }
        return type.scalar().isPointer() ? b.ptrToInt(value, integer) : b.bitcast(value, integer);
    }

    /** The inverse of {@link #toInteger}. */
    public static Value fromInteger(Builder b, Value value, Type type) {
        if (value instanceof Instruction cast
                && cast.is(Opcode.BITCAST)
                && cast.operand(0).type() == type) {
            return cast.operand(0);
        }
        if (value instanceof ConstantInt bits && type.isFloat() && type.bits() <= Long.SIZE) {
            return b.constants().floatBits(type, bits.unsignedValue());
        }
        return type.scalar().isPointer() ? b.intToPtr(value, type) : b.bitcast(value, type);
    }

    /** Zero-extends or truncates. */
    public static Value resize(Builder b, Value value, Type type) {
        if (value instanceof ConstantInt constant) {
            return type.bits() <= Long.SIZE
                    ? b.constants().integer(type, constant.unsignedValue())
                    : b.constants().integer(type, constant.unsignedBigValue());
        }
        if (value instanceof Instruction cast
                && cast.is(Opcode.ZEXT)
                && cast.operand(0).type() == type) {
            return cast.operand(0);
        }
        if (value instanceof Undefined && type.bits() <= value.type().bits()) {
            return b.undef(type);
        }
        return b.zextOrTrunc(value, type);
    }

    public static Value shl(Builder b, Value value, int amount) {
        if (value instanceof ConstantInt constant) {
            return b.constants()
                    .integer(value.type(), constant.unsignedBigValue().shiftLeft(amount));
        }
        return amount == 0 ? value : b.shl(value, amount);
    }

    public static Value lshr(Builder b, Value value, int amount) {
        if (value instanceof ConstantInt constant) {
            return b.constants()
                    .integer(value.type(), constant.unsignedBigValue().shiftRight(amount));
        }
        return amount == 0 ? value : b.lshr(value, amount);
    }

    public static Value ashr(Builder b, Value value, int amount) {
        if (value instanceof ConstantInt constant) {
            return b.constants().integer(value.type(), constant.signedBigValue().shiftRight(amount));
        }
        return amount == 0 ? value : b.ashr(value, amount);
    }

    public static Value or(Builder b, Value left, Value right) {
        if (left instanceof ConstantInt x && right instanceof ConstantInt y) {
            return b.constants().integer(left.type(), x.unsignedBigValue().or(y.unsignedBigValue()));
        }
        if (isZero(left)) {
            return right;
        }
        return isZero(right) ? left : b.or(left, right);
    }

    public static Value add(Builder b, Value left, Value right) {
        if (isZero(left)) {
            return right;
        }
        return isZero(right) ? left : b.add(left, right);
    }

    /** Clears all but the low {@code bits} bits. */
    public static Value zeroExtendFrom(Builder b, Value value, int bits) {
        if (bits == value.type().bits()) {
            return value;
        }
        if (value instanceof ConstantInt constant) {
            return b.constants()
                    .integer(value.type(), constant.unsignedBigValue().and(mask(bits)));
        }
        if (value instanceof Instruction cast
                && cast.is(Opcode.ZEXT)
                && cast.operand(0).type().bits() <= bits) {
            return value;
        }
        return bits < Long.SIZE ? b.and(value, (1L << bits) - 1) : b.and(value, constant(b, value.type(), mask(bits)));
    }

    /** Copies bit {@code bits - 1} into all the higher ones. */
    public static Value signExtendFrom(Builder b, Value value, int bits) {
        if (value instanceof Instruction cast && (cast.is(Opcode.ZEXT) || cast.is(Opcode.SEXT))) {
            int sourceBits = cast.operand(0).type().bits();
            if (sourceBits == bits && cast.is(Opcode.ZEXT)) {
                return b.sext(cast.operand(0), value.type());
            }
            if (sourceBits <= bits) {
                return value;
            }
        }
        int spare = value.type().bits() - bits;
        return ashr(b, shl(b, value, spare), spare);
    }

    /** The struct of two values that many intrinsics return. */
    public static Value pair(Builder b, Type struct, Value first, Value second) {
        return b.insertValue(b.insertValue(b.poison(struct), first, 0), second, 1);
    }
}
