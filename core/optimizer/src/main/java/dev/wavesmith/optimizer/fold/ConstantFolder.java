package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates operations on constants. Each method gives null for what it cannot evaluate, such as arithmetic on the
 * address of a global. An undefined input counts as zero wherever the result would not be undefined as a whole.
 */
public final class ConstantFolder {
    /** Folding goes lane by lane, and bit by bit for a bitcast. */
    private static final int MAX_ELEMENTS = 1024;

    private final Constants constants;
    private final DataLayout layout;

    public ConstantFolder(IrModule module) {
        this.constants = module.constants();
        this.layout = module.dataLayout();
    }

    /** The value of an instruction whose operands are all constants. */
    public @Nullable Constant fold(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!(instruction.operand(i) instanceof Constant)) {
                return null;
            }
        }
        Constant[] operands = new Constant[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = (Constant) instruction.operand(i);
        }
        return fold(instruction, operands);
    }

    /** The value that an instruction would have with these operands. */
    public @Nullable Constant fold(Instruction instruction, Constant... operands) {
        Opcode opcode = instruction.opcode();
        Type type = instruction.type();
        return switch (opcode) {
            case BITCAST -> bitcast(operands[0], type);
            case EXTRACTELEMENT ->
                operands[1] instanceof ConstantInt
                        ? lane(
                                operands[0],
                                Patterns.indexBelow(
                                        operands[1], operands[0].type().lanes()))
                        : null;
            case INSERTELEMENT -> {
                int index = Patterns.indexBelow(operands[2], type.lanes());
                yield index < 0 ? null : insert(operands[0], operands[1], new int[] {index}, 0);
            }
            case SHUFFLEVECTOR -> shuffle(operands[0], operands[1], instruction.indices());
            case EXTRACTVALUE -> extract(operands[0], instruction.indices());
            case INSERTVALUE -> insert(operands[0], operands[1], instruction.indices(), 0);
            case LOAD -> instruction.isSimple() ? load(operands[0], type) : null;
            case CALL -> instruction.intrinsic().isElementWise() ? laneWise(instruction, operands) : null;
            case FNEG, SELECT, FREEZE -> laneWise(instruction, operands);
            default ->
                opcode.isBinary() || opcode.isCast() || opcode.isCompare() ? laneWise(instruction, operands) : null;
        };
    }

    private @Nullable Constant laneWise(Instruction instruction, Constant[] operands) {
        Type type = instruction.type();
        if (!type.isVector()) {
            return scalar(instruction, type, operands);
        }
        List<Constant> lanes = new ArrayList<>(type.lanes());
        for (int lane = 0; lane < type.lanes(); lane++) {
            Constant[] scalars = new Constant[operands.length];
            for (int i = 0; i < operands.length; i++) {
                Constant scalar = operands[i].type().isVector() ? constants.element(operands[i], lane) : operands[i];
                if (scalar == null) {
                    return null;
                }
                scalars[i] = scalar;
            }
            Constant result = scalar(instruction, type.scalar(), scalars);
            if (result == null) {
                return null;
            }
            lanes.add(result);
        }
        return constants.aggregate(type, lanes);
    }

    private @Nullable Constant scalar(Instruction instruction, Type type, Constant[] operands) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.SELECT) {
            return operands[0] instanceof ConstantExpression ? null : operands[operands[0].isOne() ? 1 : 2];
        }
        if (operands[0] instanceof Undefined undefined && staysUndefined(opcode, undefined)) {
            return undefined.isPoison() ? constants.poison(type) : constants.undef(type);
        }
        Constant[] defined = operands.clone();
        for (int i = 0; i < defined.length; i++) {
            if (defined[i] instanceof Undefined) {
                if (!defined[i].type().isInteger() && !defined[i].type().isFloat()) {
                    return null;
                }
                defined[i] = constants.zero(defined[i].type());
            }
        }
        Constant first = defined[0];
        if (opcode == Opcode.FREEZE) {
            return first instanceof ConstantInt || first instanceof ConstantFloat ? first : null;
        }
        if (first instanceof ConstantInt) {
            return IntegerFolding.fold(instruction, type, defined, constants);
        }
        if (first instanceof ConstantFloat) {
            return FloatFolding.fold(instruction, type, defined, constants);
        }
        return opcode == Opcode.PTRTOINT && first.isZero() ? constants.zero(type) : null;
    }

    private static boolean staysUndefined(Opcode opcode, Undefined input) {
        return switch (opcode) {
            case TRUNC, FNEG, ADD, SUB, XOR, ADDRSPACECAST -> true;
            case FADD, FSUB, FMUL, FDIV, FPEXT, FPTRUNC -> input.isPoison();
            default -> false;
        };
    }

    private @Nullable Constant lane(Constant vector, int index) {
        return index < 0 ? constants.poison(vector.type().scalar()) : constants.element(vector, index);
    }

    private @Nullable Constant shuffle(Constant first, Constant second, int[] mask) {
        int count = first.type().lanes();
        List<Constant> lanes = new ArrayList<>(mask.length);
        for (int index : mask) {
            Constant lane = index < count ? lane(first, index) : lane(second, index - count);
            if (lane == null) {
                return null;
            }
            lanes.add(lane);
        }
        return constants.vector(lanes);
    }

    private @Nullable Constant extract(Constant aggregate, int[] path) {
        Constant element = aggregate;
        for (int i = 0; i < path.length && element != null; i++) {
            element = constants.element(element, path[i]);
        }
        return element;
    }

    private @Nullable Constant insert(Constant aggregate, Constant inserted, int[] path, int depth) {
        if (depth == path.length) {
            return inserted;
        }
        if (aggregate.type().elementCount() > MAX_ELEMENTS) {
            return null;
        }
        List<Constant> elements = new ArrayList<>();
        for (int i = 0; i < aggregate.type().elementCount(); i++) {
            Constant element = constants.element(aggregate, i);
            if (element != null && i == path[depth]) {
                element = insert(element, inserted, path, depth + 1);
            }
            if (element == null) {
                return null;
            }
            elements.add(element);
        }
        return constants.aggregate(aggregate.type(), elements);
    }

    public @Nullable Constant bitcast(Constant value, Type type) {
        if (value.type() == type) {
            return value;
        }
        if (value instanceof Undefined undefined) {
            return undefined.isPoison() ? constants.poison(type) : constants.undef(type);
        }
        if (value.isZero()) {
            return constants.zero(type);
        }
        BigInteger bits = layout.isBigEndian() || type.lanes() > MAX_ELEMENTS ? null : bitsOf(value);
        return bits == null ? null : fromBits(bits, type);
    }

    private @Nullable BigInteger bitsOf(Constant value) {
        if (value instanceof ConstantInt integer) {
            return integer.unsignedBigValue();
        }
        if (value instanceof ConstantFloat number && number.type().bits() <= Long.SIZE) {
            return constants.i64(number.bits()).unsignedBigValue();
        }
        if (value instanceof ConstantAggregate vector
                && vector.type().isVector()
                && vector.type().lanes() <= MAX_ELEMENTS) {
            BigInteger bits = BigInteger.ZERO;
            for (Constant element : vector.elements().reversed()) {
                BigInteger lane = bitsOf(element);
                if (lane == null) {
                    return null;
                }
                bits = bits.shiftLeft(element.type().bits()).or(lane);
            }
            return bits;
        }
        return value instanceof Undefined ? BigInteger.ZERO : null;
    }

    private @Nullable Constant fromBits(BigInteger bits, Type type) {
        Type scalar = type.scalar();
        if (!scalar.isInteger() && !(scalar.isFloat() && scalar.bits() <= Long.SIZE)) {
            return null;
        }
        List<Constant> lanes = new ArrayList<>(type.lanes());
        for (int i = 0; i < type.lanes(); i++) {
            BigInteger lane = bits.shiftRight(i * scalar.bits());
            lanes.add(
                    scalar.isInteger()
                            ? constants.integer(scalar, lane)
                            : constants.floatBits(scalar, lane.longValue()));
        }
        return type.isVector() ? constants.aggregate(type, lanes) : lanes.getFirst();
    }

    /** What a load finds, if the pointer leads to an element of a constant variable. */
    public @Nullable Constant load(Value pointer, Type type) {
        Address address = Address.of(pointer, layout);
        if (!(address.base() instanceof GlobalVariable variable)
                || !variable.isConstant()
                || variable.isExternallyInitialized()
                || variable.linkage().isInterposable()) {
            return null;
        }
        Constant contents = variable.initializer();
        if (contents == null) {
            return null;
        }
        Constant whole = partAt(contents, address.offset(), type);
        if (whole != null || !type.isVector() || type.scalar().bits() % Byte.SIZE != 0) {
            return whole;
        }
        List<Constant> lanes = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            Constant lane = partAt(contents, address.offset() + layout.offset(type, i), type.scalar());
            if (lane == null) {
                return null;
            }
            lanes.add(lane);
        }
        return constants.aggregate(type, lanes);
    }

    private @Nullable Constant partAt(Constant contents, long start, Type type) {
        Constant part = contents;
        long offset = start;
        while (part != null && offset >= 0 && offset + layout.storeSize(type) <= layout.storeSize(part.type())) {
            Type whole = part.type();
            if (whole == type || part.isZero()) {
                return whole == type ? part : constants.zero(type);
            }
            if (offset == 0 && whole.bits() == type.bits() && type.bits() > 0) {
                return bitcast(part, type);
            }
            int index = elementAt(whole, offset);
            if (index < 0) {
                return null;
            }
            offset -= layout.offset(whole, index);
            part = constants.element(part, index);
        }
        return null;
    }

    private int elementAt(Type type, long offset) {
        if (type instanceof StructType) {
            int index = (int) type.elementCount() - 1;
            while (index >= 0 && layout.offset(type, index) > offset) {
                index--;
            }
            return index;
        }
        boolean packedLanes = type.isVector() && layout.bits(type.scalar()) != layout.stride(type) * Byte.SIZE;
        return type.elementCount() == 0 || packedLanes || layout.stride(type) == 0
                ? -1
                : (int) (offset / layout.stride(type));
    }
}
