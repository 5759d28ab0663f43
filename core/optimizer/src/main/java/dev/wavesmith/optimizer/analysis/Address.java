package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;

/** A pointer, taken apart into a base and a constant number of bytes. */
public record Address(Value base, long offset) {
    /** Bounds each question, and ends the cycles that unreachable code may have. */
    private static final int MAX_STEPS = 32;

    /** A pointer is stepped by one phi in each loop around it, and few nests are deeper. */
    private static final int MAX_LOOPS = 4;

    public static Address of(Value pointer, DataLayout layout) {
        Value base = pointer;
        long offset = 0;
        for (int step = 0; step < MAX_STEPS && pointer.type().isPointer(); step++) {
            if (base instanceof Instruction gep && gep.opcode() == Opcode.GETELEMENTPTR && hasConstantIndices(gep)) {
                offset += constantOffset(gep, layout);
                base = gep.operand(0);
            } else if (base instanceof ConstantExpression gep
                    && gep.opcode() == Opcode.GETELEMENTPTR
                    && hasConstantIndices(gep)) {
                offset += constantOffset(gep.sourceType(), gep.operands(), layout);
                base = gep.operand(0);
            } else {
                break;
            }
        }
        int unused = Math.max(0, Long.SIZE - layout.indexBits(pointer.type().addressSpace()));
        return new Address(base, offset << unused >> unused);
    }

    /** What a pointer is derived from by any offsets and casts. */
    public static Value underlyingObject(Value pointer) {
        Value object = pointer;
        for (int step = 0; step < MAX_STEPS; step++) {
            if (object instanceof Instruction instruction && derives(instruction.opcode())) {
                object = instruction.operand(0);
            } else if (object instanceof ConstantExpression expression && derives(expression.opcode())) {
                object = expression.operand(0);
            } else {
                break;
            }
        }
        return object;
    }

    /** Likewise, but also through the phi of a pointer that a loop steps. */
    public static Value objectThroughLoops(Value pointer) {
        Value object = underlyingObject(pointer);
        for (int step = 0;
                step < MAX_LOOPS && object instanceof Instruction phi && phi.is(Opcode.PHI) && phi.operandCount() == 2;
                step++) {
            Value first = underlyingObject(phi.operand(0));
            Value second = underlyingObject(phi.operand(1));
            if (first != phi && second != phi && first != second) {
                break;
            }
            object = first == phi ? second : first;
        }
        return object;
    }

    /** Whether an operation on a pointer gives a pointer into the same object. */
    public static boolean derives(Opcode opcode) {
        return opcode == Opcode.GETELEMENTPTR || opcode == Opcode.ADDRSPACECAST || opcode == Opcode.BITCAST;
    }

    public static boolean hasConstantIndices(Instruction gep) {
        for (int i = 1; i < gep.operandCount(); i++) {
            if (!(gep.operand(i) instanceof ConstantInt)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasConstantIndices(ConstantExpression gep) {
        for (int i = 1; i < gep.operands().size(); i++) {
            if (!(gep.operand(i) instanceof ConstantInt)) {
                return false;
            }
        }
        return true;
    }

    /** The bytes that the constant ones among a getelementptr's indices add. */
    public static long constantOffset(Instruction gep, DataLayout layout) {
        if (gep.operandCount() != 2) {
            return constantOffset(gep.sourceType(), gep.operands(), layout);
        }
        long index = gep.operand(1) instanceof ConstantInt constant ? constant.signedValue() : 0;
        return index == 0 || gep.sourceType() == Type.I8 ? index : index * layout.allocationSize(gep.sourceType());
    }

    /** The bytes that the constant ones among a getelementptr's operands add. */
    public static long constantOffset(Type sourceType, List<? extends Value> operands, DataLayout layout) {
        long offset = 0;
        Type type = sourceType;
        for (int i = 1; i < operands.size(); i++) {
            long index = operands.get(i) instanceof ConstantInt constant ? constant.signedValue() : 0;
            if (i == 1) {
                offset += index * layout.allocationSize(type);
            } else if (type instanceof StructType) {
                offset += layout.offset(type, (int) index);
                type = type.elementType((int) index);
            } else {
                offset += index * layout.stride(type);
                type = type.elementType(0);
            }
        }
        return offset;
    }

    /** By operand, the bytes that one step of each index of a scalar getelementptr adds; 0 for a struct's field. */
    public static long[] strides(Instruction gep, DataLayout layout) {
        long[] strides = new long[gep.operandCount()];
        Type type = gep.sourceType();
        for (int i = 1; i < strides.length; i++) {
            if (i == 1) {
                strides[i] = layout.allocationSize(type);
            } else if (type instanceof StructType) {
                type = type.elementType((int) ((ConstantInt) gep.operand(i)).signedValue());
            } else {
                strides[i] = layout.stride(type);
                type = type.elementType(0);
            }
        }
        return strides;
    }
}
