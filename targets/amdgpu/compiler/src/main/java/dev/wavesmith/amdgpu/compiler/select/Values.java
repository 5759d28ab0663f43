package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where each IR value is, as a list of dwords: registers, constants, or {@link Absent#OFF} where it is undefined. */
final class Values {
    private final MachineFunction function;
    private final MachineBuilder builder;
    private final DataLayout layout;
    private final GlobalAddresses globals;
    private final Operand[][] byId;

    Values(MachineFunction function, MachineBuilder builder) {
        this.function = function;
        this.builder = builder;
        this.layout = function.function().module().dataLayout();
        this.globals = new GlobalAddresses(builder);
        this.byId = new Operand[function.function().valueIdBound()][];
    }

    int dwordCount(Type type) {
        if (type == Type.I1) {
            return function.target().laneMaskDwords();
        }
        if (type.isAggregate()) {
            return firstDword(type, (int) type.elementCount());
        }
        return type.isVoid() ? 0 : Math.ceilDiv(bits(type), Integer.SIZE);
    }

    int bits(Type type) {
        return type.scalar().isPointer() ? (int) layout.bits(type) : type.bits();
    }

    /** Where a field of an aggregate starts. */
    int firstDword(Type aggregate, int field) {
        int dwords = 0;
        for (int index = 0; index < field; index++) {
            dwords += dwordCount(aggregate.elementType(index));
        }
        return dwords;
    }

    /** Defines a value as one register tuple or one constant. */
    void define(LocalValue value, Operand whole) {
        byId[value.id()] = split(whole, dwordCount(value.type()));
    }

    /** Defines a value by its parts, in order; a constant is one dword. */
    void defineParts(LocalValue value, Operand... parts) {
        Operand[] dwords = new Operand[dwordCount(value.type())];
        Arrays.fill(dwords, OFF);
        int next = 0;
        for (Operand part : parts) {
            int count = part instanceof Registers registers ? registers.dwords() : 1;
            for (int dword = 0; dword < count && next < dwords.length; dword++) {
                dwords[next++] = part instanceof Registers registers ? registers.dword(dword) : part;
            }
        }
        byId[value.id()] = dwords;
    }

    static Operand[] split(Operand whole, int count) {
        Operand[] dwords = new Operand[count];
        for (int dword = 0; dword < count; dword++) {
            if (whole instanceof Registers registers) {
                dwords[dword] = registers.dword(dword);
            } else if (whole instanceof Bits bits) {
                dwords[dword] = dword == 0 ? bits.low() : bits.high();
            } else {
                dwords[dword] = whole;
            }
        }
        return dwords;
    }

    /** The value's dwords, which the caller must not change. */
    Operand[] dwords(Value value) {
        return value instanceof LocalValue local ? byId[local.id()] : constant(value);
    }

    /** The whole value as one operand. */
    Operand get(Value value) {
        return join(dwords(value));
    }

    Operand low(Value value) {
        return defined(dwords(value)[0]);
    }

    Operand high(Value value) {
        return defined(dwords(value)[1]);
    }

    Registers in(Bank bank, Value value) {
        return in(bank, dwords(value));
    }

    Operand[] concatenate(Value first, Value second) {
        Operand[] low = dwords(first);
        Operand[] high = dwords(second);
        Operand[] both = Arrays.copyOf(low, low.length + high.length);
        System.arraycopy(high, 0, both, low.length, high.length);
        return both;
    }

    /** Whether a dword is the one after {@code previous} in the same virtual register. */
    boolean follows(Operand dword, Operand previous) {
        return previous instanceof Registers earlier
                && dword instanceof Registers later
                && later.unit() == earlier.unit() + 1
                && earlier.isVirtual()
                && later.unit() < function.whole(earlier.unit()).end();
    }

    boolean isZero(Value value) {
        for (Operand dword : dwords(value)) {
            if (!dword.equals(Bits.ZERO)) {
                return false;
            }
        }
        return true;
    }

    /** Whether no part of the value is in a VGPR. */
    boolean isScalar(Value value) {
        return value instanceof Constant || bankOf(dwords(value)) == Bank.SGPR;
    }

    /** The dwords as one operand, copied into a new tuple only if they are not one already. */
    Operand join(Operand... dwords) {
        Operand whole = asOne(dwords);
        return whole != null ? whole : builder.gather(bankOf(dwords), dwords);
    }

    Registers in(Bank bank, Operand... dwords) {
        Operand whole = asOne(dwords);
        return whole != null ? builder.in(bank, whole, dwords.length) : builder.gather(bank, dwords);
    }

    /** Writes the dwords to given registers, in one copy where they are a tuple. */
    void copy(Registers to, Operand[] dwords) {
        if (Arrays.equals(dwords, split(OFF, dwords.length))) {
            builder.copy(to, OFF);
            return;
        }
        Operand whole = asOne(dwords);
        if (whole != null) {
            builder.copy(to, whole);
            return;
        }
        builder.copy(to, dwords);
    }

    private @Nullable Operand asOne(Operand[] dwords) {
        if (dwords.length == 1) {
            return defined(dwords[0]);
        }
        if (dwords.length == 2 && defined(dwords[0]) instanceof Bits low && defined(dwords[1]) instanceof Bits high) {
            return Bits.of(low, high);
        }
        if (!(dwords[0] instanceof Registers first) || !first.isVirtual()) {
            return null;
        }
        Registers whole = function.whole(first.unit());
        int offset = first.unit() - whole.unit();
        if (offset + dwords.length > whole.dwords()
                || offset % first.bank().alignment(dwords.length, function.target()) != 0) {
            return null;
        }
        for (int dword = 1; dword < dwords.length; dword++) {
            if (!(dwords[dword] instanceof Registers next) || next.unit() != first.unit() + dword) {
                return null;
            }
        }
        return whole.part(offset, dwords.length);
    }

    private static Bank bankOf(Operand[] dwords) {
        for (Operand dword : dwords) {
            if (OperandRules.isVgpr(dword)) {
                return Bank.VGPR;
            }
        }
        return Bank.SGPR;
    }

    static Operand defined(Operand dword) {
        return dword == OFF ? Bits.ZERO : dword;
    }

    private Operand[] constant(Value value) {
        int count = dwordCount(value.type());
        if (value instanceof ConstantInt integer && count <= 2) {
            return split(new Bits(integer.signedValue()), count);
        }
        if (value instanceof ConstantFloat number && count <= 2) {
            return split(new Bits(number.bits()), count);
        }
        if (value instanceof Undefined) {
            return split(OFF, count);
        }
        if (value instanceof Constant constant && constant.isZero()) {
            return split(Bits.ZERO, count);
        }
        if (value instanceof GlobalValue global) {
            return Arrays.copyOf(split(globals.addressOf(global), 2), count);
        }
        if (value instanceof ConstantExpression cast && cast.opcode() == Opcode.INTTOPTR) {
            return resize(dwords(cast.operand(0)), count);
        }
        if (value instanceof ConstantAggregate aggregate) {
            return pack(aggregate, count);
        }
        throw builder.error("cannot use the constant " + value + " of type " + value.type());
    }

    /** The low dwords, or all of them and then zeros. */
    static Operand[] resize(Operand[] dwords, int count) {
        Operand[] resized = Arrays.copyOf(dwords, count);
        Arrays.fill(resized, Math.min(dwords.length, count), count, Bits.ZERO);
        return resized;
    }

    private Operand[] pack(ConstantAggregate aggregate, int count) {
        Operand[] dwords = split(Bits.ZERO, count);
        int elementBits = aggregate.type().isVector() ? bits(aggregate.type().scalar()) : Integer.SIZE;
        int bit = 0;
        for (Constant element : aggregate.elements()) {
            for (Operand part : constant(element)) {
                int index = bit / Integer.SIZE;
                if (elementBits >= Integer.SIZE) {
                    dwords[index] = part;
                } else if (part instanceof Bits bits && dwords[index] instanceof Bits earlier) {
                    dwords[index] = Bits.of(
                            (int) (earlier.value() | (bits.value() & ((1 << elementBits) - 1)) << bit % Integer.SIZE));
                }
                bit += Math.min(elementBits, Integer.SIZE);
            }
        }
        return dwords;
    }
}
