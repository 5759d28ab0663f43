package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the operands of one instruction, and collects the fields that are written as part of them. */
final class OperandParser {
    private static final Pattern FLOAT = Pattern.compile("(\\d+\\.\\d*|\\.\\d+)([eE]\\d*)?|\\d+[eE]\\d*");
    private static final int BF16_ROUNDING = 0x7fff;

    private final Line line;
    private final Expressions expressions;
    private final Target target;
    private Fields fields = Fields.NONE;

    OperandParser(Line line, Expressions expressions, Target target) {
        this.line = line;
        this.expressions = expressions;
        this.target = target;
    }

    Fields fields() {
        return fields;
    }

    GpuOperand parse(GpuOpcode opcode, OperandSpec spec) {
        if (spec.slot().isImmediate()) {
            return new ImmediateParser(line, expressions, target).parse(spec.type());
        }
        if (spec.isOptional() && line.acceptWord("off")) {
            return Off.OFF;
        }
        if (spec.slot() == Slot.SCALAR_OFFSET && opcode.unit() == Unit.SMEM && !RegisterParser.isNext(line)) {
            int unit = target.has(Feature.SCALAR_OFFSET_IN_DWORDS) ? Integer.BYTES : 1;
            fields = fields.with(
                    Field.OFFSET,
                    line.isAtEnd() ? 0 : unit * expressions.number(Integer.MIN_VALUE / unit, Integer.MAX_VALUE / unit));
            return Off.OFF;
        }
        if (spec.slot() == Slot.ADDRESS && line.accept("[")) {
            return list();
        }
        return withModifiers(spec);
    }

    private GpuOperand list() {
        List<Register> registers = new ArrayList<>();
        do {
            registers.add(RegisterParser.parse(line, expressions));
        } while (line.accept(","));
        line.expect("]");
        return registers.size() == 1 ? registers.getFirst() : new RegisterList(registers);
    }

    private GpuOperand withModifiers(OperandSpec spec) {
        int start = line.position();
        boolean extended = opens("sext");
        boolean negatedByName = opens("neg");
        boolean negated = negatedByName || acceptMinusBeforeNonNumber();
        boolean absoluteByName = opens("abs");
        boolean bars = !absoluteByName && line.accept("|");
        if ((extended || negated || absoluteByName || bars) && spec.sourceNumber() < 0) {
            throw new SyntaxException(start, "this operand takes no modifiers");
        }
        GpuOperand operand = RegisterParser.isNext(line) ? register(spec) : constant(spec, bars);
        close(bars, "|");
        close(absoluteByName, ")");
        close(negatedByName, ")");
        close(extended, ")");
        mark(extended, Field.SEXT, spec);
        mark(negated, Field.NEG, spec);
        mark(absoluteByName || bars, Field.ABS, spec);
        return operand;
    }

    private boolean opens(String function) {
        int start = line.position();
        if (line.acceptWord(function) && line.accept("(")) {
            return true;
        }
        line.moveTo(start);
        return false;
    }

    private void close(boolean opened, String closer) {
        if (opened) {
            line.expect(closer);
        }
    }

    private void mark(boolean set, Field field, OperandSpec spec) {
        fields = set ? fields.with(field, fields.get(field) | spec.fieldBit()) : fields;
    }

    private boolean acceptMinusBeforeNonNumber() {
        int start = line.position();
        if (line.accept("-") && (line.peek() == '|' || line.peekWord().equals("abs") || RegisterParser.isNext(line))) {
            return true;
        }
        line.moveTo(start);
        return false;
    }

    private Register register(OperandSpec spec) {
        mark(line.peekWord().endsWith(".h"), Field.OP_SEL, spec);
        return RegisterParser.parse(line, expressions);
    }

    private GpuOperand constant(OperandSpec spec, boolean inBars) {
        int start = line.position();
        boolean literal = opens("lit");
        int numberStart = line.position();
        boolean negative = line.accept("-");
        GpuOperand operand;
        if (FLOAT.matcher(line.peekWord()).matches()) {
            operand = new Immediate(floatBits(negative ? -magnitude() : magnitude(), spec.type()), literal);
        } else {
            line.moveTo(numberStart);
            operand = integer(inBars ? expressions.unary() : expressions.value(), spec.type(), literal, start);
        }
        close(literal, ")");
        return operand;
    }

    private double magnitude() {
        int start = line.position();
        String digits = line.word("a number");
        if (digits.endsWith("e") || digits.endsWith("E")) {
            digits += (line.accept("-") ? "-" : line.accept("+") ? "+" : "") + line.word("an exponent");
        }
        try {
            return Double.parseDouble(digits);
        } catch (NumberFormatException _) {
            throw new SyntaxException(start, "'" + digits + "' is no number");
        }
    }

    private long floatBits(double value, ValueType type) {
        int single = Float.floatToRawIntBits((float) value);
        return switch (type) {
            case F64, B64, I64 -> Double.doubleToRawLongBits(value);
            case F16, PACKED_F16, B16 -> Short.toUnsignedLong(Float.floatToFloat16((float) value));
            case BF16, PACKED_BF16 -> {
                int truncated = single >>> Short.SIZE;
                // The inline 1/(2π) is truncated; everything else rounds to even.
                yield InlineConstants.isInline(truncated, type, target)
                        ? truncated
                        : (single + BF16_ROUNDING + (truncated & 1)) >>> Short.SIZE;
            }
            default -> Integer.toUnsignedLong(single);
        };
    }

    private GpuOperand integer(AssemblyValue value, ValueType type, boolean literal, int position) {
        String symbol = value.symbol();
        if (symbol != null) {
            for (SymbolReference.Kind kind : SymbolReference.Kind.values()) {
                if (kind.suffix().equals(value.suffix())) {
                    return new SymbolReference(symbol, kind, value.number());
                }
            }
            throw new SyntaxException(position, "an operand cannot have the relocation '" + value.suffix() + "'");
        }
        long number = value.number();
        boolean forced = literal || value.isProvisional();
        boolean isOneWord = number >= Integer.MIN_VALUE && number <= Integer.toUnsignedLong(-1);
        // For a 64-bit operand, a number of 32 bits is the literal itself rather than the operand's value.
        boolean isLiteral =
                type.bits() == Long.SIZE && isOneWord && (forced || !InlineConstants.isInline(number, type, target));
        return new Immediate(isLiteral ? InlineConstants.fromLiteral((int) number, type) : number, forced);
    }
}
