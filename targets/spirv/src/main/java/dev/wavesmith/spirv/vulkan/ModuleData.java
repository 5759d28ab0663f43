package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.spirv.reflection.InitialData;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** Lays out the global and constant variables that kernels use, in one buffer that the host makes. */
final class ModuleData {
    final InitialData contents = new InitialData();
    private final IdentityHashMap<GlobalVariable, Integer> offsets = new IdentityHashMap<>();
    private final Deque<Part> unwritten = new ArrayDeque<>();

    private record Part(GlobalVariable owner, Constant value, int offset) {
        CompileException unknown() {
            return owner.error("Vulkan cannot initialize a variable with " + value
                    + ", which is no number and no address in global or constant memory");
        }
    }

    /** A number, plus so many times the address of the data. */
    private record Sum(BigInteger number, long bases) {
        Sum plus(Sum other, int sign) {
            return new Sum(number.add(other.number.multiply(BigInteger.valueOf(sign))), bases + sign * other.bases);
        }
    }

    /** Where a variable is. The first question places it, and all that it points to. */
    int offsetOf(GlobalVariable variable) {
        int offset = place(variable);
        while (!unwritten.isEmpty()) {
            write(unwritten.remove());
        }
        return offset;
    }

    private int place(GlobalVariable variable) {
        Integer known = offsets.get(variable);
        if (known != null) {
            return known;
        }
        Constant initializer = variable.initializer();
        if (initializer == null) {
            throw variable.error("Vulkan needs '" + variable.name() + "' defined, since it cannot link modules");
        }
        DataLayout layout = variable.module().dataLayout();
        long offset = DataLayout.alignUp(contents.size(), layout.alignment(variable));
        long size = Math.max(1, layout.allocationSize(variable.valueType()));
        if (size > InitialData.MAX_BYTES - offset) {
            throw variable.error(
                    "the variables of a module for Vulkan may take at most " + InitialData.MAX_BYTES + " bytes");
        }
        contents.growTo((int) (offset + size));
        offsets.put(variable, (int) offset);
        unwritten.add(new Part(variable, initializer, (int) offset));
        return (int) offset;
    }

    private void write(Part part) {
        Constant value = part.value();
        if (value instanceof Undefined || value.isZero()) {
            return;
        }
        DataLayout layout = part.owner().module().dataLayout();
        Type type = value.type();
        if (value instanceof ConstantString string) {
            byte[] bytes = string.bytes();
            for (int index = 0; index < bytes.length; index++) {
                contents.put(part.offset() + index, bytes[index]);
            }
        } else if (value instanceof ConstantAggregate list
                && (!type.isVector() || layout.bits(type.scalar()) % Byte.SIZE == 0)) {
            List<Constant> elements = list.elements();
            for (int index = 0; index < elements.size(); index++) {
                unwritten.add(
                        new Part(part.owner(), elements.get(index), part.offset() + (int) layout.offset(type, index)));
            }
        } else {
            Sum sum = evaluate(part, value, 0);
            if (sum.bases() == 1 && layout.bits(type) == Long.SIZE) {
                contents.relocate(part.offset());
            } else if (sum.bases() != 0) {
                throw part.unknown();
            }
            for (int index = 0; index < layout.storeSize(type); index++) {
                contents.put(
                        part.offset() + index,
                        sum.number().shiftRight(index * Byte.SIZE).byteValue());
            }
        }
    }

    private Sum evaluate(Part part, Constant value, int depth) {
        if (depth > Limits.NESTING_DEPTH) {
            throw part.owner().error("constants are nested more than " + Limits.NESTING_DEPTH + " deep");
        }
        Sum sum = switch (value) {
            case ConstantInt integer -> new Sum(integer.unsignedBigValue(), 0);
            case ConstantFloat number ->
                new Sum(unsigned(number.highBits()).shiftLeft(Long.SIZE).or(unsigned(number.bits())), 0);
            case GlobalVariable variable
            when Spaces.of(variable) != SpirSpace.LOCAL -> new Sum(BigInteger.valueOf(place(variable)), 1);
            case GlobalAlias alias -> evaluate(part, alias.aliasee(), depth + 1);
            case ConstantAggregate vector -> lanes(part, vector, depth);
            case ConstantExpression expression -> compute(part, expression, depth);
            // Clang stores a function in every block literal. Indirect calls are refused, so nothing can miss it.
            case Function _, Undefined _, ConstantZero _ -> new Sum(BigInteger.ZERO, 0);
            default -> throw part.unknown();
        };
        int bits = (int) part.owner().module().dataLayout().bits(value.type());
        if (sum.bases() != 0 && bits > Long.SIZE) {
            throw part.unknown();
        }
        return new Sum(sum.number().and(Scalars.mask(bits)), sum.bases());
    }

    /** The lanes of a vector lie side by side, whatever their width. */
    private Sum lanes(Part part, ConstantAggregate vector, int depth) {
        BigInteger bits = BigInteger.ZERO;
        for (Constant lane : vector.elements().reversed()) {
            Sum sum = evaluate(part, lane, depth + 1);
            if (sum.bases() != 0) {
                throw part.unknown();
            }
            bits = bits.shiftLeft((int) part.owner().module().dataLayout().bits(lane.type()))
                    .or(sum.number());
        }
        return new Sum(bits, 0);
    }

    private Sum compute(Part part, ConstantExpression expression, int depth) {
        Sum first = evaluate(part, expression.operand(0), depth + 1);
        DataLayout layout = part.owner().module().dataLayout();
        boolean widens = layout.bits(expression.type())
                > layout.bits(expression.operand(0).type());
        if ((expression.type().isVector() && expression.opcode() != Opcode.BITCAST) || (widens && first.bases() != 0)) {
            throw part.unknown();
        }
        return switch (expression.opcode()) {
            case ADDRSPACECAST, BITCAST, PTRTOINT, PTRTOADDR, INTTOPTR, TRUNC -> first;
            case ADD -> first.plus(evaluate(part, expression.operand(1), depth + 1), 1);
            case SUB -> first.plus(evaluate(part, expression.operand(1), depth + 1), -1);
            case XOR -> {
                Sum second = evaluate(part, expression.operand(1), depth + 1);
                if (first.bases() != 0 || second.bases() != 0) {
                    throw part.unknown();
                }
                yield new Sum(first.number().xor(second.number()), 0);
            }
            case GETELEMENTPTR -> {
                long known = Address.constantOffset(expression.sourceType(), expression.operands(), layout);
                if (!expression.operands().stream().skip(1).allMatch(ConstantInt.class::isInstance)) {
                    throw part.unknown();
                }
                yield first.plus(new Sum(BigInteger.valueOf(known), 0), 1);
            }
            default -> throw part.unknown();
        };
    }

    private static BigInteger unsigned(long bits) {
        return BigInteger.valueOf(bits).and(Scalars.mask(Long.SIZE));
    }
}
