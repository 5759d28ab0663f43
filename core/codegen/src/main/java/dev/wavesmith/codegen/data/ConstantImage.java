package dev.wavesmith.codegen.data;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.optimizer.analysis.Address;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the constants in the definition of one global: a variable's bytes, or the place that an alias names. */
public abstract class ConstantImage {
    /** The value of a scalar constant: a number, plus the address of a global if there is one. */
    public record Location(@Nullable GlobalValue base, long offset) {}

    private final GlobalValue owner;
    private final DataLayout layout;

    private final SectionData data = new SectionData();

    protected ConstantImage(GlobalValue owner) {
        this.owner = owner;
        this.layout = owner.module().dataLayout();
    }

    /** What the address of a global stands for. */
    protected abstract Location locate(GlobalValue global);

    protected abstract String symbolOf(GlobalValue global);

    /** Whether the pointers of an address space are offsets into memory that has no place among the global addresses. */
    protected abstract boolean isSegment(int space);

    /** The null pointer of such a space. */
    protected abstract int nullInSegment();

    /** The bytes of a constant, without any zeros that its last elements are. */
    public final SectionData toData(Constant constant) {
        write(constant, 0);
        return data;
    }

    public static boolean isBlank(Constant constant) {
        return constant.isZero() || constant instanceof Undefined;
    }

    private void write(Constant constant, long offset) {
        if (isBlank(constant)) {
            return;
        }
        data.bytes().zeros(offset - data.size());
        Type type = constant.type();
        if (constant instanceof ConstantString string) {
            data.bytes().bytes(string.bytes());
        } else if (constant instanceof ConstantAggregate aggregate) {
            writeAggregate(aggregate, offset);
        } else if (constant instanceof ConstantInt integer && type.bits() > Long.SIZE) {
            writeInteger(integer.unsignedBigValue(), type);
        } else if (constant instanceof ConstantFloat number && type.bits() > Long.SIZE) {
            data.bytes().u64(number.bits());
            data.bytes().integer(number.highBits(), (type.bits() - Long.SIZE) / Byte.SIZE);
        } else {
            writeScalar(constant);
        }
    }

    private void writeAggregate(ConstantAggregate aggregate, long offset) {
        Type type = aggregate.type();
        List<Constant> elements = aggregate.elements();
        if (type.isVector() && type.scalar().bits() % Byte.SIZE != 0) {
            BigInteger packed = BigInteger.ZERO;
            for (Constant element : elements.reversed()) {
                BigInteger lane = element instanceof ConstantInt integer ? integer.unsignedBigValue() : BigInteger.ZERO;
                packed = packed.shiftLeft(type.scalar().bits()).or(lane);
            }
            writeInteger(packed, type);
            return;
        }
        for (int i = 0; i < elements.size(); i++) {
            write(elements.get(i), offset + layout.offset(type, i));
        }
    }

    private void writeInteger(BigInteger value, Type type) {
        byte[] bigEndian = value.toByteArray();
        for (int i = 1; i <= Math.min(bigEndian.length, layout.storeSize(type)); i++) {
            data.bytes().u8(bigEndian[bigEndian.length - i]);
        }
    }

    private void writeScalar(Constant constant) {
        Location value = evaluate(constant);
        GlobalValue base = value.base();
        long size = layout.storeSize(constant.type());
        if (base == null && size <= Long.BYTES) {
            data.bytes().integer(value.offset(), (int) size);
        } else if (base != null && (size == Long.BYTES || size == Integer.BYTES)) {
            RelocationKind type = size == Long.BYTES ? RelocationKind.ABS64 : RelocationKind.ABS32;
            data.reference(type, symbolOf(base), value.offset());
        } else {
            throw unsupported(constant);
        }
    }

    public final Location evaluate(Constant constant) {
        if (isBlank(constant)) {
            return new Location(null, 0);
        } else if (constant instanceof ConstantInt integer) {
            return new Location(null, integer.unsignedValue());
        } else if (constant instanceof ConstantFloat number) {
            return new Location(null, number.bits());
        } else if (constant instanceof GlobalValue global) {
            return locate(global);
        } else if (constant instanceof ConstantExpression expression
                && !expression.type().isVector()) {
            return evaluateExpression(expression);
        }
        throw unsupported(constant);
    }

    private Location evaluateExpression(ConstantExpression expression) {
        Location first = evaluate(expression.operand(0));
        return switch (expression.opcode()) {
            case BITCAST, PTRTOINT, INTTOPTR, TRUNC -> first;
            case ADDRSPACECAST -> cast(expression, first);
            case GETELEMENTPTR -> new Location(first.base(), first.offset() + elementOffset(expression));
            case ADD -> new Location(first.base(), first.offset() + number(expression.operand(1)));
            case SUB -> new Location(first.base(), first.offset() - number(expression.operand(1)));
            default -> throw unsupported(expression);
        };
    }

    /** Only a null pointer can move into or out of a segment without the apertures, which the runtime chooses. */
    private Location cast(ConstantExpression cast, Location source) {
        boolean fromSegment = isSegment(cast.operand(0).type().addressSpace());
        boolean toSegment = isSegment(cast.type().addressSpace());
        if (!fromSegment && !toSegment) {
            return source;
        } else if (source.base() == null && (int) source.offset() == (fromSegment ? nullInSegment() : 0)) {
            return new Location(null, toSegment ? nullInSegment() : 0);
        }
        throw unsupported(cast);
    }

    private long elementOffset(ConstantExpression element) {
        List<Constant> operands = new ArrayList<>(element.operands());
        for (int i = 1; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof ConstantInt)) {
                operands.set(i, owner.module().constants().integer(Type.I64, number(operands.get(i))));
            }
        }
        return Address.constantOffset(element.sourceType(), operands, layout);
    }

    private long number(Constant constant) {
        Location value = evaluate(constant);
        if (value.base() != null) {
            throw unsupported(constant);
        }
        return value.offset();
    }

    private CompileException unsupported(Constant constant) {
        return owner.error("no relocation can give '" + owner.name() + "' the value of " + constant);
    }
}
