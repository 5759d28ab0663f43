package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.KnownBits;

/** Integer operations on 64 bits. The hardware adds and shifts them; everything else goes by halves. */
final class QuadwordArithmetic {
    private static final XeOperand ZERO = RegionBuilder.number(0);

    private final RegionBuilder b;
    private final ValueRegions values;
    private final WordArithmetic words;
    private final KnownBits known;

    QuadwordArithmetic(RegionBuilder b, ValueRegions values, WordArithmetic words, KnownBits known) {
        this.b = b;
        this.values = values;
        this.words = words;
        this.known = known;
    }

    void binary(Instruction operation) {
        Value left = operation.operand(0);
        Value right = operation.operand(1);
        switch (operation.opcode()) {
            case ADD -> add(operation, left, right);
            case SUB ->
                values.define(
                        operation,
                        b.compute(XeOpcode.ADD, DataType.Q, values.of(left), ValueRegions.negated(values.of(right))));
            case MUL -> multiply(operation, left, right);
            case SHL, LSHR, ASHR -> shift(operation, left, right);
            default -> {
                XeOpcode opcode = WordArithmetic.logicOf(operation.opcode());
                define(
                        operation,
                        words.logic(opcode, values.low(left), values.low(right)),
                        words.logic(opcode, values.high(left), values.high(right)));
            }
        }
    }

    void define(Instruction value, XeOperand low, XeOperand high) {
        if (RegionBuilder.is(high, 0)) {
            values.defineExtension(value, low, false);
        } else {
            values.defineHalves(value, low, high);
        }
    }

    void add(Instruction sum, Value left, Value right) {
        // A sum of two dwords might be taken in 32 bits.
        XeOperand second = values.extensible(right);
        boolean isNarrow = second.type().bytes() < Long.BYTES || second.isImmediate();
        values.define(
                sum, b.compute(XeOpcode.ADD, DataType.Q, isNarrow ? values.of(left) : values.extensible(left), second));
    }

    private void multiply(Instruction product, Value left, Value right) {
        XeOperand x = values.low(left);
        XeOperand y = values.low(right);
        boolean areUnsigned = known.fitsUnsigned(left, Integer.SIZE) && known.fitsUnsigned(right, Integer.SIZE);
        boolean areSigned =
                !areUnsigned && known.fitsSigned(left, Integer.SIZE) && known.fitsSigned(right, Integer.SIZE);
        XeOperand low = words.multiply(x, y, ZERO);
        if (known.fitsUnsigned(product, Integer.SIZE) || known.fitsSigned(product, Integer.SIZE)) {
            values.defineExtension(product, low, !known.fitsUnsigned(product, Integer.SIZE));
            return;
        }
        XeOperand high = words.multiplyHigh(x, y, areSigned);
        if (!areSigned) {
            high = known.fitsUnsigned(left, Integer.SIZE) ? high : words.multiply(values.high(left), y, high);
            high = known.fitsUnsigned(right, Integer.SIZE) ? high : words.multiply(x, values.high(right), high);
        }
        values.defineHalves(product, low, high);
    }

    private void shift(Instruction shift, Value value, Value amount) {
        boolean isLeft = shift.is(Opcode.SHL);
        boolean isSigned = shift.is(Opcode.ASHR);
        XeOpcode opcode = isLeft ? XeOpcode.SHL : isSigned ? XeOpcode.ASR : XeOpcode.SHR;
        long bits = amount instanceof ConstantInt constant ? constant.unsignedValue() % Long.SIZE : -1;
        if (bits >= Integer.SIZE) {
            DataType type = shift.is(Opcode.LSHR) ? DataType.UD : DataType.D;
            XeOperand half = (isLeft ? values.low(value) : values.high(value)).as(type);
            XeOperand rest = bits == Integer.SIZE
                    ? half
                    : b.compute(opcode, type, half, RegionBuilder.number(bits - Integer.SIZE));
            if (isLeft) {
                values.defineHalves(shift, ZERO, rest);
            } else {
                values.defineExtension(shift, rest, isSigned);
            }
        } else if (isLeft && bits >= 0 && known.fitsUnsigned(shift, Integer.SIZE)) {
            values.defineExtension(
                    shift, b.compute(opcode, DataType.D, values.low(value), RegionBuilder.number(bits)), false);
        } else {
            XeOperand source = isLeft ? values.extensible(value) : isSigned ? values.of(value) : values.unsigned(value);
            DataType type = shift.is(Opcode.LSHR) ? DataType.UQ : DataType.Q;
            values.define(shift, b.compute(opcode, type, source, values.low(amount)));
        }
    }
}
