package dev.wavesmith.ir;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the constants of a module, each of them once and in one form: a list of zeros is a {@link ConstantZero}, a list
 * of bytes a {@link ConstantString}. Thread-safe.
 */
public final class Constants {
    private enum Kind {
        ZERO,
        UNDEF,
        POISON
    }

    /** Room for the lane numbers, masks and offsets that one kernel keeps asking for. */
    private static final int RECENT_BITS = 8;

    private final Types types;
    private final ConcurrentHashMap<InternKey, Constant> interned = new ConcurrentHashMap<>(512);

    /** The numbers last asked for, by a hash of their bits. They are immutable, so threads may race for the slots. */
    private final @Nullable ConstantInt[] recentIntegers = new ConstantInt[1 << RECENT_BITS];

    private final @Nullable ConstantFloat[] recentFloats = new ConstantFloat[1 << RECENT_BITS];

    Constants(Types types) {
        this.types = types;
    }

    public ConstantInt bool(boolean value) {
        return integer(Type.I1, value ? 1 : 0);
    }

    public ConstantInt i32(int value) {
        return integer(Type.I32, value);
    }

    public ConstantInt i64(long value) {
        return integer(Type.I64, value);
    }

    /** A scalar integer: {@code value} truncated or sign-extended to the type's width. */
    public ConstantInt integer(Type type, long value) {
        int unused = Math.max(0, Long.SIZE - ((IntegerType) type).bits());
        long extended = value << unused >> unused;
        int slot = recentSlot(type, extended);
        ConstantInt integer = recentIntegers[slot];
        if (integer == null || integer.type != type || integer.signedValue() != extended) {
            integer = (ConstantInt) intern(new InternKey(type, extended, null), new ConstantInt(type, extended, null));
            recentIntegers[slot] = integer;
        }
        return integer;
    }

    /** A scalar integer: {@code value} modulo two to the type's width. */
    public ConstantInt integer(Type type, BigInteger value) {
        int bits = type.bits();
        if (bits <= Long.SIZE || value.bitLength() < Long.SIZE) {
            return integer(type, value.longValue());
        }
        BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
        BigInteger unsigned = value.and(modulus.subtract(BigInteger.ONE));
        BigInteger signed = unsigned.testBit(bits - 1) ? unsigned.subtract(modulus) : unsigned;
        if (signed.bitLength() < Long.SIZE) {
            return integer(type, signed.longValue());
        }
        return (ConstantInt) intern(new InternKey(type, 0, signed), new ConstantInt(type, signed.longValue(), signed));
    }

    /** A scalar float: {@code value} rounded to nearest, ties to even. */
    public ConstantFloat floating(Type type, double value) {
        return floatBits(type, ((FloatType) type).encode(value));
    }

    public ConstantFloat floatBits(Type type, long bits) {
        int unused = Math.max(0, Long.SIZE - ((FloatType) type).bits());
        long encoding = bits << unused >>> unused;
        int slot = recentSlot(type, encoding);
        ConstantFloat number = recentFloats[slot];
        if (number == null || number.type != type || number.bits() != encoding) {
            number = floatBits(type, encoding, 0);
            recentFloats[slot] = number;
        }
        return number;
    }

    /** A float of a format wider than 64 bits. */
    public ConstantFloat floatBits(Type type, long bits, long highBits) {
        return (ConstantFloat) intern(new InternKey(type, bits, highBits), new ConstantFloat(type, bits, highBits));
    }

    /** 0, +0.0, {@code null} or {@code zeroinitializer}, as the type demands. */
    public Constant zero(Type type) {
        if (type.isInteger()) {
            return integer(type, 0);
        }
        return type.isFloat() ? floatBits(type, 0) : intern(new InternKey(type, 0, Kind.ZERO), new ConstantZero(type));
    }

    public Constant undef(Type type) {
        return intern(new InternKey(type, 0, Kind.UNDEF), new Undefined(type, false));
    }

    public Constant poison(Type type) {
        return intern(new InternKey(type, 0, Kind.POISON), new Undefined(type, true));
    }

    /** {@code scalar} in every lane of a vector type; for a scalar type, {@code scalar} itself. */
    public Constant splat(Type type, Constant scalar) {
        return type.isVector() ? aggregate(type, Collections.nCopies(type.lanes(), scalar)) : scalar;
    }

    public Constant vector(List<? extends Constant> elements) {
        return aggregate(types.vector(elements.getFirst().type(), elements.size()), elements);
    }

    /** A vector, array or struct. */
    public Constant aggregate(Type type, List<? extends Constant> elements) {
        boolean zero = true;
        boolean same = true;
        boolean poison = true;
        boolean undef = true;
        boolean bytes = type instanceof ArrayType array && array.element() == Type.I8;
        for (Constant element : elements) {
            zero &= element.isZero();
            same &= element == elements.getFirst();
            poison &= element instanceof Undefined undefined && undefined.isPoison();
            undef &= element instanceof Undefined undefined && !undefined.isPoison();
            bytes &= element instanceof ConstantInt;
        }
        if (zero) {
            return zero(type);
        }
        if (poison || undef) {
            return poison ? poison(type) : undef(type);
        }
        if (bytes) {
            byte[] data = new byte[elements.size()];
            for (int i = 0; i < data.length; i++) {
                data[i] = (byte) ((ConstantInt) elements.get(i)).signedValue();
            }
            return string(data);
        }
        List<Constant> copy = List.copyOf(elements);
        Constant splat = same && type.isVector() ? copy.getFirst() : null;
        return intern(new InternKey(type, 0, copy), new ConstantAggregate(type, copy, splat));
    }

    /** An array of exactly these bytes. */
    public Constant string(byte[] bytes) {
        Type type = types.array(Type.I8, bytes.length);
        if (Arrays.equals(bytes, new byte[bytes.length])) {
            return zero(type);
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        return intern(new InternKey(type, 0, text), new ConstantString(type, text));
    }

    /** One element of a vector or aggregate in whatever form; null for an expression. */
    public @Nullable Constant element(Constant aggregate, int index) {
        Type type = aggregate.type().elementType(index);
        if (aggregate instanceof ConstantAggregate listed) {
            return listed.elements().get(index);
        }
        if (aggregate instanceof ConstantString string) {
            return integer(type, string.text().charAt(index));
        }
        if (aggregate instanceof Undefined undefined) {
            return undefined.isPoison() ? poison(type) : undef(type);
        }
        return aggregate.isZero() ? zero(type) : null;
    }

    /** A cast expression; the value itself if it has that type already. Nothing else is folded. */
    public Constant cast(Opcode opcode, Constant value, Type type) {
        return value.type() == type ? value : expression(opcode, type, List.of(value), 0, null, null);
    }

    /** The address {@code offset} bytes after {@code pointer}. */
    public Constant pointerAdd(Constant pointer, ConstantInt offset, int flags) {
        return offset.isZero()
                ? pointer
                : expression(Opcode.GETELEMENTPTR, pointer.type(), List.of(pointer, offset), flags, Type.I8, null);
    }

    /** Any expression, unfolded. Only a {@code getelementptr} has a source type, and a comparison a predicate. */
    public Constant expression(
            Opcode opcode,
            Type type,
            List<Constant> operands,
            int flags,
            @Nullable Type sourceType,
            @Nullable Predicate predicate) {
        ConstantExpression expression = new ConstantExpression(opcode, type, operands, flags, sourceType, predicate);
        return intern(expression.key(), expression);
    }

    private static int recentSlot(Type type, long bits) {
        return (int) (((bits * 31 + type.bits()) * InternKey.GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
    }

    private Constant intern(InternKey key, Constant fresh) {
        Constant known = interned.get(key);
        if (known == null) {
            known = interned.putIfAbsent(key, fresh);
        }
        return known == null ? fresh : known;
    }
}
