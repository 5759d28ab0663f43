package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Op;
import java.util.List;

/** Follows address computations, whether they are instructions or constants. */
public final class AccessPath {
    private AccessPath() {}

    public static Op op(int flags) {
        return (flags & Flags.INBOUNDS) != 0 ? Op.InBoundsPtrAccessChain : Op.PtrAccessChain;
    }

    /** The type that the operands lead to: the base, the step over whole objects, then the indices within one. */
    public static SpirvType end(SpirvType source, List<? extends Value> operands) {
        SpirvType type = source;
        for (int index = 2; index < operands.size(); index++) {
            type = type.element(operands.get(index) instanceof ConstantInt field ? (int) field.signedValue() : 0);
        }
        return type;
    }

    /** The object that a pointer is the start of, seen through casts and zero offsets. */
    public static Value withoutCasts(Value pointer) {
        Value value = pointer;
        while (true) {
            List<? extends Value> operands;
            if (value instanceof ConstantExpression expression && keepsAddress(expression.opcode())) {
                operands = expression.operands();
            } else if (value instanceof Instruction instruction && keepsAddress(instruction.opcode())) {
                operands = instruction.operands();
            } else {
                return value;
            }
            for (Value index : operands.subList(1, operands.size())) {
                if (!(index instanceof ConstantInt step && step.isZero())) {
                    return value;
                }
            }
            value = operands.getFirst();
        }
    }

    private static boolean keepsAddress(Opcode opcode) {
        return opcode == Opcode.BITCAST || opcode == Opcode.ADDRSPACECAST || opcode == Opcode.GETELEMENTPTR;
    }
}
