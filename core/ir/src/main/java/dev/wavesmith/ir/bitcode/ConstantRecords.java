package dev.wavesmith.ir.bitcode;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes a module's types and constants. */
final class ConstantRecords {
    private final BitstreamWriter out;
    private final Numbering numbering;

    ConstantRecords(BitstreamWriter out, Numbering numbering) {
        this.out = out;
        this.numbering = numbering;
    }

    /** Whether an array or a vector is written as the bits of its elements, in place of their numbers. */
    static boolean isPlainData(ConstantAggregate aggregate) {
        if (aggregate.type() instanceof StructType) {
            return false;
        }
        int bits = aggregate.type().elementType(0).bits();
        return bits >= Byte.SIZE
                && bits <= Long.SIZE
                && Integer.bitCount(bits) == 1
                && aggregate.elements().stream()
                        .allMatch(element -> element instanceof ConstantInt || element instanceof ConstantFloat);
    }

    void writeTypes() {
        out.enter(Bitstream.TYPES);
        out.add(numbering.types.size()).emit(TypeTable.COUNT);
        numbering.types.all().forEach(this::write);
        out.leave();
    }

    void writeConstants() {
        out.enter(Bitstream.CONSTANTS);
        Type current = null;
        for (Object value : numbering.values.all().subList(numbering.globals.size(), numbering.values.size())) {
            Type type = value instanceof Constant constant ? constant.type() : Type.PTR;
            if (type != current) {
                add(type).emit(ValueTable.SET_TYPE);
                current = type;
            }
            out.emit(
                    value instanceof Constant constant
                            ? addConstant(constant)
                            : addAssembly((Numbering.Assembly) value));
        }
        out.leave();
    }

    private void write(Type type) {
        if (type.isInteger()) {
            out.add(type.bits()).emit(TypeTable.INTEGER);
        } else if (type.isPointer()) {
            out.add(type.addressSpace()).emit(TypeTable.POINTER);
        } else if (type.isVector() || type instanceof ArrayType) {
            out.add(type.elementCount());
            add(type.elementType(0)).emit(type.isVector() ? TypeTable.VECTOR : TypeTable.ARRAY);
        } else if (type instanceof StructType struct) {
            writeStruct(struct);
        } else if (type instanceof FunctionType function) {
            out.add(function.isVariadic());
            add(function.returnType());
            function.parameters().forEach(this::add);
            out.emit(TypeTable.FUNCTION);
        } else if (type instanceof TargetType target) {
            out.addText(target.name()).emit(TypeTable.NAME);
            out.add(target.typeParameters().size());
            target.typeParameters().forEach(this::add);
            target.integerParameters().forEach(integer -> out.add(Integer.toUnsignedLong(integer)));
            out.emit(TypeTable.TARGET);
        } else {
            out.emit(BitcodeWriter.codeOf(TypeTable.SIMPLE, type));
        }
    }

    /** A struct that text only numbers has no name here. */
    private void writeStruct(StructType struct) {
        String name = struct.name();
        if (name != null && !name.chars().allMatch(Character::isDigit)) {
            out.addText(name).emit(TypeTable.NAME);
        }
        out.add(struct.isPacked());
        struct.fields().forEach(this::add);
        out.emit(
                name == null
                        ? TypeTable.LITERAL_STRUCT
                        : struct.isOpaque() ? TypeTable.OPAQUE : TypeTable.NAMED_STRUCT);
    }

    /** Adds the operands of a constant's record, and returns its code. */
    private int addConstant(Constant constant) {
        if (constant instanceof Undefined undefined) {
            return undefined.isPoison() ? ValueTable.POISON : ValueTable.UNDEF;
        } else if (constant instanceof ConstantInt integer) {
            out.addWide(integer.signedBigValue(), integer.type().bits());
            return integer.type().bits() > Long.SIZE ? ValueTable.WIDE_INTEGER : ValueTable.INTEGER;
        } else if (constant instanceof ConstantFloat number) {
            addFloat(number);
            return ValueTable.FLOAT;
        } else if (constant instanceof ConstantString string) {
            out.addText(new String(string.bytes(), StandardCharsets.ISO_8859_1));
            return ValueTable.STRING;
        } else if (constant instanceof ConstantAggregate aggregate) {
            return addElements(aggregate);
        }
        return constant instanceof ConstantExpression expression ? addExpression(expression) : ValueTable.NULL;
    }

    private void addFloat(ConstantFloat number) {
        if (number.type() == Type.X86_FP80) {
            out.add(number.highBits() << -Short.SIZE | number.bits() >>> Short.SIZE)
                    .add(number.bits() & 0xFFFF);
            return;
        }
        out.add(number.bits());
        if (number.type().bits() > Long.SIZE) {
            out.add(number.highBits());
        }
    }

    private int addElements(ConstantAggregate aggregate) {
        if (!isPlainData(aggregate)) {
            aggregate.elements().forEach(this::add);
            return ValueTable.AGGREGATE;
        }
        for (Constant element : aggregate.elements()) {
            out.add(
                    element instanceof ConstantInt integer
                            ? integer.unsignedValue()
                            : ((ConstantFloat) element).bits());
        }
        return ValueTable.DATA;
    }

    private int addExpression(ConstantExpression expression) {
        Opcode opcode = expression.opcode();
        List<Constant> operands = expression.operands();
        if (opcode.isCast()) {
            out.add(Operators.codeOfCast(opcode));
            addTyped(operands.getFirst());
            return ValueTable.CAST;
        } else if (opcode.isBinary()) {
            out.add(Operators.codeOfBinary(opcode));
            operands.forEach(this::add);
            out.add(Operators.bitsOf(opcode, expression.flags()));
            return ValueTable.BINARY;
        } else if (opcode == Opcode.GETELEMENTPTR) {
            add(expression.sourceType()).add(Operators.bitsOf(opcode, expression.flags()));
            operands.forEach(this::addTyped);
            return ValueTable.ADDRESS;
        } else if (opcode.isCompare()) {
            addTyped(operands.getFirst());
            add(operands.getLast()).add(expression.predicate().code());
            return ValueTable.COMPARE;
        }
        return addOtherExpression(opcode, operands);
    }

    private int addOtherExpression(Opcode opcode, List<Constant> operands) {
        switch (opcode) {
            case SELECT -> {
                operands.forEach(this::add);
                return ValueTable.SELECT;
            }
            case EXTRACTELEMENT -> {
                operands.forEach(this::addTyped);
                return ValueTable.EXTRACT_ELEMENT;
            }
            case INSERTELEMENT -> {
                operands.subList(0, 2).forEach(this::add);
                addTyped(operands.getLast());
                return ValueTable.INSERT_ELEMENT;
            }
            default -> throw new CompileException("a constant '" + opcode.keyword() + "' has no form in bitcode");
        }
    }

    private int addAssembly(Numbering.Assembly assembly) {
        InlineAsm code = assembly.code();
        long options = 0;
        for (InlineAsm.Option option : InlineAsm.Option.values()) {
            options |= code.has(option) ? 1L << option.ordinal() : 0;
        }
        add(assembly.type()).add(options);
        out.add(code.text().length()).addText(code.text());
        out.add(code.constraints().length()).addText(code.constraints());
        return ValueTable.ASSEMBLY;
    }

    private void addTyped(Constant constant) {
        add(constant.type());
        add(constant);
    }

    private BitstreamWriter add(Constant constant) {
        return out.add(numbering.values.of(constant));
    }

    private BitstreamWriter add(Type type) {
        return out.add(numbering.types.of(type));
    }
}
