package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.lower.XeLegality;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.KnownBits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integer operations on 32 bits. */
final class WordArithmetic {
    /** The truth tables of the three sources of {@code bfn} themselves. */
    private static final List<Integer> SOURCE_TABLES = List.of(0xaa, 0xcc, 0xf0);

    private static final XeOperand ZERO = RegionBuilder.number(0);

    private final RegionBuilder b;
    private final ValueRegions values;
    private final KnownBits known;

    WordArithmetic(RegionBuilder b, ValueRegions values, KnownBits known) {
        this.b = b;
        this.values = values;
        this.known = known;
    }

    XeOperand binary(Instruction operation) {
        Value left = operation.operand(0);
        Value right = operation.operand(1);
        return switch (operation.opcode()) {
            case ADD -> sum(operation, left, values.of(right), right);
            case SUB -> sum(operation, left, ValueRegions.negated(values.of(right)), null);
            case MUL -> product(operation, ZERO);
            case SHL -> b.compute(XeOpcode.SHL, DataType.D, values.of(left), values.of(right));
            case LSHR -> b.compute(XeOpcode.SHR, DataType.UD, values.unsigned(left), values.unsigned(right));
            case ASHR -> shiftSigned(left, right);
            default -> logic(operation);
        };
    }

    XeOperand add(XeOperand left, XeOperand right) {
        if (left.isImmediate() && right.isImmediate()) {
            return RegionBuilder.number(left.bits() + right.bits());
        }
        return b.compute(XeOpcode.ADD, DataType.D, left, right);
    }

    private XeOperand sum(Instruction sum, Value left, XeOperand addend, @Nullable Value right) {
        XeOperand absorbed = absorb(sum, left, addend);
        absorbed = absorbed == null && right != null ? absorb(sum, right, values.of(left)) : absorbed;
        return absorbed != null ? absorbed : add(values.of(left), addend);
    }

    /** A scalar part is better computed once, unless everything is scalar. */
    private @Nullable XeOperand absorb(Instruction sum, Value part, XeOperand addend) {
        if (values.of(part).isScalar() && !addend.isScalar()) {
            return null;
        }
        if (ValueRegions.absorbable(part, Opcode.MUL, sum) instanceof Instruction product) {
            return product(product, addend);
        }
        if (ValueRegions.absorbable(part, Opcode.SHL, sum) instanceof Instruction shift
                && shift.operand(1) instanceof ConstantInt amount
                && amount.unsignedValue() < Short.SIZE
                && isShort(addend)) {
            XeOperand factor = XeOperand.immediate(DataType.UW, 1L << amount.unsignedValue());
            return b.compute(XeOpcode.MAD, DataType.D, addend, values.of(shift.operand(0)), factor);
        }
        if (ValueRegions.absorbable(part, Opcode.ADD, sum) instanceof Instruction inner && isShort(addend)) {
            XeOperand second = values.of(inner.operand(1));
            boolean absorbsMore = inner.operands().stream()
                    .anyMatch(value -> ValueRegions.absorbable(value, Opcode.MUL, inner) != null);
            return isShort(second) && !absorbsMore
                    ? b.compute(XeOpcode.ADD3, DataType.D, second, values.of(inner.operand(0)), addend)
                    : null;
        }
        return null;
    }

    /** Whether an instruction with three sources takes it as it is. */
    private static boolean isShort(XeOperand operand) {
        return !operand.isImmediate() || operand.bits() == (short) operand.bits();
    }

    private XeOperand product(Instruction product, XeOperand addend) {
        for (int index = 1; index >= 0; index--) {
            Value factor = product.operand(index);
            boolean isUnsigned = known.fitsUnsigned(factor, Short.SIZE);
            if (isUnsigned || known.fitsSigned(factor, Short.SIZE)) {
                XeOperand word = values.of(factor).as(isUnsigned ? DataType.UW : DataType.W);
                return multiplyWord(values.of(product.operand(1 - index)), word, addend);
            }
        }
        return multiply(values.of(product.operand(0)), values.of(product.operand(1)), addend);
    }

    private XeOperand multiplyWord(XeOperand left, XeOperand word, XeOperand addend) {
        if (word.isImmediate() && word.bits() == 0) {
            return addend;
        }
        return RegionBuilder.is(addend, 0)
                ? b.compute(XeOpcode.MUL, DataType.D, left, word)
                : b.compute(XeOpcode.MAD, DataType.D, addend, left, word);
    }

    /** The multiplier takes 32 bits by 16, so there is a product for each half of one factor. */
    XeOperand multiply(XeOperand first, XeOperand second, XeOperand addend) {
        boolean swaps = first.isImmediate() || (first.isScalar() && !second.isScalar());
        XeOperand left = (swaps ? second : first).as(DataType.D);
        XeOperand right = swaps ? first : second;
        XeOperand high = right.part(DataType.UW, 1);
        if (high.isImmediate() && high.bits() == 0) {
            return multiplyWord(left, right.as(DataType.UW), addend);
        }
        XeOperand upper = b.compute(XeOpcode.MUL, DataType.D, left, high);
        XeOperand rest;
        if (RegionBuilder.is(addend, 0)) {
            rest = b.compute(XeOpcode.SHL, DataType.D, upper, RegionBuilder.number(Short.SIZE));
        } else {
            // Twice the largest power of two that a word holds.
            XeOperand doubled = b.compute(XeOpcode.SHL, DataType.D, upper, RegionBuilder.number(1));
            rest = multiplyWord(doubled, XeOperand.immediate(DataType.UW, 1 << (Short.SIZE - 1)), addend);
        }
        return multiplyWord(left, right.as(DataType.UW), rest);
    }

    /** The upper half of a product goes through the accumulator, which has 16 channels. */
    XeOperand multiplyHigh(XeOperand first, XeOperand second, boolean signed) {
        DataType type = signed ? DataType.D : DataType.UD;
        XeOperand left = b.constant(first.isImmediate() ? second : first).as(type);
        XeOperand right = (first.isImmediate() ? first : second).as(type);
        XeOperand accumulator = XeOperand.of(ArchitectureRegister.ACCUMULATOR, 0, type, 1);
        if (RegionBuilder.areScalar(left, right)) {
            XeOperand result = b.payload(Integer.BYTES, type, true);
            b.add(KernelInstruction.unmasked(XeOpcode.MUL, 1, accumulator, left, right.as(DataType.UW)));
            b.emit(XeOpcode.MACH, result, left, right);
            return result.as(DataType.D);
        }
        XeOperand result = b.register(type, false);
        for (int half = 0; half < b.halves(); half++) {
            RegionBuilder.unmasked(b.half(half, XeOpcode.MUL, accumulator, left, right.as(DataType.UW)), true);
            b.half(half, XeOpcode.MACH, result, left, right);
        }
        return result.as(DataType.D);
    }

    /** A shift there and back extends a byte or a word. */
    private XeOperand shiftSigned(Value value, Value amount) {
        if (value instanceof Instruction shift
                && shift.is(Opcode.SHL)
                && shift.operand(1) == amount
                && amount instanceof ConstantInt bits) {
            long kept = Integer.SIZE - bits.unsignedValue();
            if (kept == Byte.SIZE || kept == Short.SIZE) {
                return extend(values.of(shift.operand(0)), (int) kept, true);
            }
        }
        return b.compute(XeOpcode.ASR, DataType.D, values.of(value), values.of(amount));
    }

    /** The low bits of a dword, as a whole one. */
    XeOperand extend(XeOperand word, int bits, boolean signed) {
        if (bits >= Integer.SIZE) {
            return word;
        }
        if (!signed) {
            return logic(XeOpcode.AND, word, RegionBuilder.number((1L << bits) - 1));
        }
        if (bits == Byte.SIZE || bits == Short.SIZE) {
            return b.compute(XeOpcode.MOV, DataType.D, b.constant(word).as(DataType.integer(bits / Byte.SIZE, true)));
        }
        XeOperand unused = RegionBuilder.number(Integer.SIZE - bits);
        return b.compute(XeOpcode.ASR, DataType.D, b.compute(XeOpcode.SHL, DataType.D, word, unused), unused);
    }

    static XeOpcode logicOf(Opcode opcode) {
        return opcode == Opcode.AND ? XeOpcode.AND : opcode == Opcode.OR ? XeOpcode.OR : XeOpcode.XOR;
    }

    XeOperand logic(XeOpcode opcode, XeOperand left, XeOperand right) {
        XeOperand value = left.isImmediate() ? right : left;
        XeOperand other = left.isImmediate() ? left : right;
        if (RegionBuilder.is(other, opcode == XeOpcode.AND ? -1 : 0)) {
            return value;
        }
        boolean decides = opcode != XeOpcode.XOR && RegionBuilder.is(other, opcode == XeOpcode.AND ? 0 : -1);
        return decides ? other : b.compute(opcode, DataType.D, value, other);
    }

    /** One instruction does any function of three values. */
    private XeOperand logic(Instruction root) {
        for (int depth = 2; depth > 0; depth--) {
            List<Value> inputs = new ArrayList<>(SOURCE_TABLES.size());
            int table = truthTable(root, root, depth, inputs);
            if (table >= 0 && inputs.size() == SOURCE_TABLES.size()) {
                return function(table, values.of(inputs.get(1)), values.of(inputs.get(0)), values.of(inputs.get(2)));
            }
        }
        return logic(logicOf(root.opcode()), values.of(root.operand(0)), values.of(root.operand(1)));
    }

    /** Negative if there are too many inputs. The first, which is no constant, is the source that must be a register. */
    private int truthTable(Value value, Instruction root, int depth, List<Value> inputs) {
        if (value instanceof ConstantInt constant && constant.isAllOnes()) {
            return 0xff;
        }
        if (depth >= 0
                && value instanceof Instruction inner
                && isLogic(inner)
                && (inner == root || isWorthAbsorbing(inner, root))) {
            int left = truthTable(inner.operand(0), root, depth - 1, inputs);
            int right = truthTable(inner.operand(1), root, depth - 1, inputs);
            return left < 0 || right < 0
                    ? -1
                    : inner.is(Opcode.AND) ? left & right : inner.is(Opcode.OR) ? left | right : left ^ right;
        }
        if (!inputs.contains(value)) {
            inputs.add(value);
        }
        int index = inputs.indexOf(value);
        return index < SOURCE_TABLES.size() ? SOURCE_TABLES.get(index < 2 ? 1 - index : index) : -1;
    }

    private static boolean isLogic(Instruction instruction) {
        return instruction.is(Opcode.AND) || instruction.is(Opcode.OR) || instruction.is(Opcode.XOR);
    }

    private boolean isWorthAbsorbing(Instruction inner, Instruction root) {
        return inner.hasOneUse() && inner.block() == root.block();
    }

    XeOperand function(int table, XeOperand first, XeOperand second, XeOperand third) {
        XeOperand result = b.register(DataType.UD, RegionBuilder.areScalar(first, second, third));
        b.emit(XeOpcode.BFN, result, first.as(DataType.UD), second.as(DataType.UD), third.as(DataType.UD))
                .setTruthTable(table);
        return result.as(DataType.D);
    }

    /** Null if the intrinsic is not one on words. */
    @Nullable
    XeOperand intrinsic(Instruction call) {
        if (!XeLegality.isWordInstruction(call)) {
            return null;
        }
        XeOperand x = values.unsigned(call.operand(0));
        return switch (call.intrinsic()) {
            case SMIN -> b.extreme(ConditionModifier.LT, x.as(DataType.D), values.of(call.operand(1)));
            case SMAX -> b.extreme(ConditionModifier.GE, x.as(DataType.D), values.of(call.operand(1)));
            case UMIN -> b.extreme(ConditionModifier.LT, x, values.unsigned(call.operand(1)));
            case UMAX -> b.extreme(ConditionModifier.GE, x, values.unsigned(call.operand(1)));
            case ABS -> b.copy(b.constant(x).as(DataType.D).withModifiers(false, true));
            case CTPOP -> b.compute(XeOpcode.CBIT, DataType.UD, b.constant(x));
            case CTLZ -> b.compute(XeOpcode.LZD, DataType.UD, b.constant(x));
            case CTTZ ->
                b.extreme(
                        ConditionModifier.LT,
                        b.compute(XeOpcode.FBL, DataType.UD, b.constant(x)),
                        XeOperand.immediate(DataType.UD, Integer.SIZE));
            case BITREVERSE -> b.compute(XeOpcode.BFREV, DataType.UD, b.constant(x));
            default -> b.compute(XeOpcode.ROR, DataType.UD, x, values.unsigned(call.operand(2)));
        };
    }
}
