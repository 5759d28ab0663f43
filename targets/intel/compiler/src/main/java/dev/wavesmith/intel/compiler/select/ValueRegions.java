package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the values of one function are. Each is a list of scalars, of type {@code d} or {@code q}. */
final class ValueRegions {
    /** Other forms of a 64-bit integer. {@code narrow} is a dword, spaced as quadwords are, that extends to it. */
    private record Halves(
            XeOperand low, XeOperand high, @Nullable XeOperand narrow) {}

    private final RegionBuilder b;
    private final ThreadPayload payload;
    private final DataLayout layout;
    private final XeOperand[] @Nullable [] regions;
    private final @Nullable Halves[] halves;

    ValueRegions(Function function, RegionBuilder b, ThreadPayload payload) {
        this.b = b;
        this.payload = payload;
        layout = function.module().dataLayout();
        regions = new XeOperand[function.valueIdBound()][];
        halves = new Halves[function.valueIdBound()];
    }

    boolean isWide(Type type) {
        return layout.bits(type.scalar()) > Integer.SIZE;
    }

    DataType storage(Type type) {
        return isWide(type) ? DataType.Q : DataType.D;
    }

    /** The scalars that a type consists of, in order. */
    static List<Type> leaves(Type type) {
        if (!type.isAggregate()) {
            return type.isVoid() ? List.of() : Collections.nCopies(type.lanes(), type.scalar());
        }
        List<Type> leaves = new ArrayList<>();
        for (int index = 0; index < type.elementCount(); index++) {
            leaves.addAll(leaves(type.elementType(index)));
        }
        return leaves;
    }

    void define(LocalValue value, XeOperand... parts) {
        for (int index = 0; index < parts.length; index++) {
            parts[index] = parts[index].as(parts[index].type().bytes() == Long.BYTES ? DataType.Q : DataType.D);
        }
        regions[value.id()] = parts;
    }

    /** Makes a value another name of one. */
    void alias(LocalValue value, Value same) {
        regions[value.id()] = parts(same);
        halves[value.id()] = same instanceof LocalValue local ? halves[local.id()] : null;
    }

    void defineHalves(LocalValue value, XeOperand low, XeOperand high) {
        define(value, pack(low, high));
        halves[value.id()] = new Halves(low, high, null);
    }

    XeOperand pack(XeOperand low, XeOperand high) {
        XeOperand whole = b.register(DataType.Q, RegionBuilder.areScalar(low, high));
        b.emit(XeOpcode.MOV, whole.part(DataType.D, 0), low.as(DataType.D));
        b.emit(XeOpcode.MOV, whole.part(DataType.D, 1), high.as(DataType.D));
        return whole;
    }

    void defineExtension(LocalValue value, XeOperand word, boolean signed) {
        XeOperand low = b.constant(word.as(DataType.D));
        XeOperand narrow = low;
        if (!low.isScalar()) {
            narrow = b.register(DataType.Q, false).as(DataType.D);
            b.emit(XeOpcode.MOV, narrow, low);
        }
        narrow = narrow.as(signed ? DataType.D : DataType.UD);
        define(value, b.compute(XeOpcode.MOV, DataType.Q, narrow));
        XeOperand high = signed
                ? b.compute(XeOpcode.ASR, DataType.D, low, RegionBuilder.number(Integer.SIZE - 1))
                : RegionBuilder.number(0);
        halves[value.id()] = new Halves(low, high, narrow);
    }

    XeOperand[] parts(Value value) {
        if (value instanceof LocalValue local) {
            XeOperand[] known = regions[local.id()];
            if (known == null) {
                known = payload.argument((Argument) local, b);
                define(local, known);
            }
            return known;
        }
        List<XeOperand> parts = new ArrayList<>();
        addConstant((Constant) value, parts);
        return parts.toArray(new XeOperand[0]);
    }

    private void addConstant(Constant constant, List<XeOperand> parts) {
        switch (constant) {
            case ConstantInt integer -> parts.add(XeOperand.immediate(storage(constant.type()), integer.signedValue()));
            case ConstantFloat number -> parts.add(XeOperand.immediate(storage(constant.type()), number.bits()));
            case GlobalVariable variable -> parts.add(payload.address(variable, b));
            case ConstantAggregate aggregate -> aggregate.elements().forEach(element -> addConstant(element, parts));
            case ConstantString string -> {
                for (byte letter : string.bytes()) {
                    parts.add(RegionBuilder.number(letter));
                }
            }
            default -> leaves(constant.type()).forEach(leaf -> parts.add(XeOperand.immediate(storage(leaf), 0)));
        }
    }

    XeOperand of(Value scalar) {
        return parts(scalar)[0];
    }

    XeOperand unsigned(Value scalar) {
        return of(scalar).as(isWide(scalar.type()) ? DataType.UQ : DataType.UD);
    }

    private @Nullable Halves halvesOf(Value value) {
        return value instanceof LocalValue local ? halves[local.id()] : null;
    }

    XeOperand low(Value wide) {
        return halvesOf(wide) instanceof Halves known ? known.low : of(wide).part(DataType.D, 0);
    }

    XeOperand high(Value wide) {
        return halvesOf(wide) instanceof Halves known ? known.high : of(wide).part(DataType.D, 1);
    }

    /** An integer for an instruction that extends its sources by itself. */
    XeOperand extensible(Value value) {
        return halvesOf(value) instanceof Halves known && known.narrow != null ? known.narrow : of(value);
    }

    static DataType floatType(Type type) {
        return type == Type.DOUBLE ? DataType.DF : type == Type.HALF ? DataType.HF : DataType.F;
    }

    /** A float, with a negation or an absolute value as a modifier. */
    XeOperand real(Value value) {
        if (value instanceof Instruction sign && (sign.is(Opcode.FNEG) || sign.is(Intrinsic.FABS))) {
            return withSign(sign);
        }
        return of(value).as(floatType(value.type()));
    }

    XeOperand withSign(Instruction sign) {
        XeOperand inner = b.constant(real(sign.operand(0)));
        return sign.is(Opcode.FNEG) ? negated(inner) : inner.withModifiers(false, true);
    }

    static XeOperand negated(XeOperand operand) {
        if (!operand.isImmediate()) {
            return operand.withModifiers(!operand.negated(), operand.absolute());
        }
        long sign = 1L << (operand.type().bytes() * Byte.SIZE - 1);
        return XeOperand.immediate(operand.type(), operand.type().isFloat() ? operand.bits() ^ sign : -operand.bits());
    }

    /** The operation behind a value, if its one user can take it in without moving work to another block. */
    static @Nullable Instruction absorbable(Value value, Opcode opcode, Instruction user) {
        return value instanceof Instruction inner
                        && inner.is(opcode)
                        && inner.hasOneUse()
                        && inner.block() == user.block()
                ? inner
                : null;
    }
}
