package dev.wavesmith.ir.verify;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The types that each instruction takes and gives. */
public final class TypeRules {
    private TypeRules() {}

    /** The {@link Flags} that an opcode may have. */
    public static int allowedFlags(Opcode opcode) {
        return switch (opcode) {
            case ADD, SUB, MUL, SHL, TRUNC -> Flags.NUW | Flags.NSW;
            case UDIV, SDIV, LSHR, ASHR -> Flags.EXACT;
            case OR -> Flags.DISJOINT;
            case ZEXT, UITOFP -> Flags.NNEG;
            case ICMP -> Flags.SAMESIGN;
            case GETELEMENTPTR -> Flags.INBOUNDS | Flags.NUSW | Flags.NUW;
            case FNEG, FADD, FSUB, FMUL, FDIV, FREM, FCMP, FPTRUNC, FPEXT, PHI, SELECT -> Flags.FAST;
            case CALL -> Flags.FAST | Flags.TAIL | Flags.MUSTTAIL | Flags.NOTAIL;
            case LOAD, STORE, ATOMICRMW -> Flags.VOLATILE;
            case CMPXCHG -> Flags.VOLATILE | Flags.WEAK;
            default -> 0;
        };
    }

    /** Whether a constant expression may have this opcode. */
    public static boolean hasConstantForm(Opcode opcode) {
        return switch (opcode) {
            case GETELEMENTPTR, SELECT, FNEG, EXTRACTELEMENT, INSERTELEMENT -> true;
            default -> opcode.isBinary() || opcode.isCast() || opcode.isCompare();
        };
    }

    /** The type of a getelementptr with these operands; an error at {@code position} if they are wrong. */
    public static Type addressType(
            IrModule module, Type sourceType, Value[] operands, @Nullable SourcePosition position) {
        Type base = operands[0].type();
        if (!base.scalar().isPointer() || (operands.length > 1 && !sourceType.isSized())) {
            throw new CompileException(position, "'getelementptr' takes a type with a size, and a pointer");
        }
        Type shape = base;
        Type element = sourceType;
        for (int i = 1; i < operands.length; i++) {
            Type index = operands[i].type();
            if (!index.scalar().isInteger()
                    || (index.isVector() && shape.isVector() && index.lanes() != shape.lanes())) {
                throw new CompileException(position, "an index of 'getelementptr' cannot have type '" + index + "'");
            }
            shape = index.isVector() ? index : shape;
            element = i == 1 ? element : step(module, element, operands[i], position);
        }
        return shape.withScalar(
                module.hasTypedPointers() ? module.pointerTo(element, base.addressSpace()) : base.scalar());
    }

    private static Type step(IrModule module, Type aggregate, Value index, @Nullable SourcePosition position) {
        if (aggregate.isVector() || aggregate instanceof ArrayType) {
            return aggregate.elementType(0);
        }
        if (!(aggregate instanceof StructType)) {
            throw new CompileException(position, "'getelementptr' cannot index into '" + aggregate + "'");
        }
        Value scalar = index instanceof ConstantAggregate vector ? vector.splat() : index;
        scalar = index instanceof ConstantZero
                ? module.constants().zero(index.type().scalar())
                : scalar;
        if (!(scalar instanceof ConstantInt field)
                || field.type() != Type.I32
                || field.unsignedValue() >= aggregate.elementCount()) {
            throw new CompileException(
                    position,
                    "an index into '" + aggregate + "' must be an 'i32' constant below " + aggregate.elementCount());
        }
        return aggregate.elementType((int) field.signedValue());
    }

    /** The type at a path into an aggregate; an error at {@code position} if there is none. */
    public static Type elementAt(Type aggregate, int[] path, @Nullable SourcePosition position) {
        if (path.length == 0) {
            throw new CompileException(position, "expected an index into '" + aggregate + "'");
        }
        Type type = aggregate;
        for (int index : path) {
            if (!type.isAggregate() || index < 0 || index >= type.elementCount()) {
                throw new CompileException(
                        position, "'" + type + "' is not a struct or array with an element " + index);
            }
            type = type.elementType(index);
        }
        return type;
    }

    /** Throws an error at an instruction whose types are wrong. */
    public static void check(Instruction instruction, IrModule module) {
        int wanted = operandCount(instruction.opcode());
        if (wanted >= 0 && instruction.operandCount() != wanted) {
            throw instruction.error("'" + instruction.opcode().keyword() + "' takes " + wanted + " operands");
        }
        String requirement = brokenRequirement(instruction, module);
        if (requirement != null) {
            throw instruction.error(
                    "'" + instruction.opcode().keyword() + "' " + requirement + ", but has " + describe(instruction));
        }
    }

    private static String describe(Instruction instruction) {
        StringJoiner types = new StringJoiner(", ", "(", ")");
        int count = instruction.is(Opcode.CALL) ? instruction.argumentCount() : instruction.operandCount();
        for (int i = 0; i < count; i++) {
            types.add(instruction.operand(i).type().toString());
        }
        return instruction.type().isVoid() ? types.toString() : types + " -> " + instruction.type();
    }

    /** -1 where it varies. */
    private static int operandCount(Opcode opcode) {
        return switch (opcode) {
            case RET, SWITCH, PHI, CALL, GETELEMENTPTR -> -1;
            case UNREACHABLE, FENCE -> 0;
            case BR, FNEG, FREEZE, EXTRACTVALUE, ALLOCA, LOAD, VA_ARG -> 1;
            case COND_BR, SELECT, INSERTELEMENT, CMPXCHG -> 3;
            default -> opcode.isCast() ? 1 : 2;
        };
    }

    private static @Nullable String require(boolean holds, String requirement) {
        return holds ? null : requirement;
    }

    private static @Nullable String brokenRequirement(Instruction instruction, IrModule module) {
        Opcode opcode = instruction.opcode();
        Type result = instruction.type();
        Type first = operandType(instruction, 0);
        Type second = operandType(instruction, 1);
        Type third = operandType(instruction, 2);
        if (opcode.isIntegerBinary()) {
            return require(
                    result.scalar().isInteger() && first == result && second == result,
                    "takes two integers of one type");
        }
        if (opcode.isFloatBinary()) {
            return require(
                    result.scalar().isFloat() && first == result && second == result, "takes two floats of one type");
        }
        if (opcode.isCast()) {
            return cast(opcode, first, result);
        }
        return switch (opcode) {
            case FNEG -> require(result.scalar().isFloat() && first == result, "takes a float");
            case FREEZE -> require(first == result && result.isSized(), "gives the type that it takes");
            case ICMP ->
                require(
                        (first.scalar().isInteger() || first.scalar().isPointer())
                                && compares(instruction)
                                && !instruction.predicate().isFloat(),
                        "takes two integers or pointers of one type");
            case FCMP ->
                require(
                        first.scalar().isFloat()
                                && compares(instruction)
                                && instruction.predicate().isFloat(),
                        "takes two floats of one type");
            case SELECT ->
                require(
                        (first == Type.I1 || first == result.withScalar(Type.I1))
                                && second == result
                                && third == result
                                && result.isSized(),
                        "takes a condition and two values of one type");
            case EXTRACTELEMENT ->
                require(
                        first.isVector() && second.isInteger() && result == first.scalar(),
                        "takes a vector and an index");
            case INSERTELEMENT ->
                require(
                        first.isVector() && result == first && second == first.scalar() && third.isInteger(),
                        "takes a vector, an element of it and an index");
            case SHUFFLEVECTOR ->
                require(
                        first.isVector() && second == first && shuffles(instruction),
                        "takes two vectors of one type, and a mask that stays within them");
            case EXTRACTVALUE ->
                require(
                        result == elementAt(first, instruction.indices(), instruction.position()),
                        "gives the element's type");
            case INSERTVALUE ->
                require(
                        result == first && second == elementAt(first, instruction.indices(), instruction.position()),
                        "takes a value of the element's type");
            case GETELEMENTPTR ->
                require(
                        result
                                == addressType(
                                        module,
                                        instruction.sourceType(),
                                        instruction.operands().toArray(new Value[instruction.operandCount()]),
                                        instruction.position()),
                        "gives a pointer like its base");
            case ALLOCA ->
                require(
                        first.isInteger()
                                && result.isPointer()
                                && instruction.sourceType().isSized(),
                        "takes a type with a size, and a count");
            case LOAD, STORE, ATOMICRMW, CMPXCHG -> access(instruction);
            case FENCE ->
                require(
                        instruction.ordering().acquires()
                                || instruction.ordering().releases(),
                        "must acquire or release");
            case PHI -> require(result.isSized() && allHaveType(instruction, result), "takes values of its own type");
            case CALL -> matchesSignature(instruction) ? null : "must match '" + instruction.functionType() + "'";
            case RET ->
                first == instruction.function().returnType()
                        ? null
                        : "must give the function's '" + instruction.function().returnType() + "'";
            case BR -> require(first == Type.LABEL, "takes a label");
            case COND_BR ->
                require(
                        first == Type.I1 && second == Type.LABEL && third == Type.LABEL,
                        "takes an 'i1' and two labels");
            case SWITCH ->
                require(
                        first.isInteger() && hasValidCases(instruction),
                        "takes an integer, and different cases of its type");
            case VA_ARG -> require(first.isPointer(), "takes a pointer");
            default -> null;
        };
    }

    private static Type operandType(Instruction instruction, int index) {
        return index < instruction.operandCount() ? instruction.operand(index).type() : Type.VOID;
    }

    private static @Nullable String cast(Opcode opcode, Type fromType, Type toType) {
        Type from = fromType.scalar();
        Type to = toType.scalar();
        if (opcode == Opcode.BITCAST) {
            boolean pointers = from.isPointer()
                    && to.isPointer()
                    && from.addressSpace() == to.addressSpace()
                    && fromType.lanes() == toType.lanes();
            return require(
                    pointers || (fromType.bits() > 0 && fromType.bits() == toType.bits()),
                    "needs types of one size, or pointers into one address space");
        }
        if (fromType.isVector() != toType.isVector() || fromType.lanes() != toType.lanes()) {
            return "keeps the number of lanes";
        }
        return switch (opcode) {
            case TRUNC -> require(from.isInteger() && to.isInteger() && to.bits() < from.bits(), "narrows an integer");
            case ZEXT, SEXT ->
                require(from.isInteger() && to.isInteger() && to.bits() > from.bits(), "widens an integer");
            case FPTRUNC -> require(from.isFloat() && to.isFloat() && to.bits() < from.bits(), "narrows a float");
            case FPEXT -> require(from.isFloat() && to.isFloat() && to.bits() > from.bits(), "widens a float");
            case FPTOUI, FPTOSI -> require(from.isFloat() && to.isInteger(), "turns a float into an integer");
            case UITOFP, SITOFP -> require(from.isInteger() && to.isFloat(), "turns an integer into a float");
            case PTRTOINT, PTRTOADDR -> require(from.isPointer() && to.isInteger(), "turns a pointer into an integer");
            case INTTOPTR -> require(from.isInteger() && to.isPointer(), "turns an integer into a pointer");
            default ->
                require(
                        from.isPointer() && to.isPointer() && from.addressSpace() != to.addressSpace(),
                        "changes a pointer's address space");
        };
    }

    private static @Nullable String access(Instruction access) {
        Type type = access.accessType();
        if (!access.pointer().type().isPointer() || !type.isSized()) {
            return "takes a pointer, and a type with a size";
        }
        AtomicOrdering ordering = access.ordering();
        boolean ordered = access.isAtomic() && ordering != AtomicOrdering.UNORDERED;
        if (access.isAtomic()
                && (type.isAggregate()
                        || (type.bits() != 0 && (type.bits() < Byte.SIZE || Integer.bitCount(type.bits()) != 1)))) {
            return "is atomic only on a power of two of bytes";
        }
        return switch (access.opcode()) {
            case LOAD -> require(ordering == AtomicOrdering.SEQ_CST || !ordering.releases(), "cannot release");
            case STORE -> require(ordering == AtomicOrdering.SEQ_CST || !ordering.acquires(), "cannot acquire");
            case CMPXCHG ->
                require(
                        ordered
                                && isFailureOrdering(access.failureOrdering())
                                && (type.isInteger() || type.isPointer())
                                && access.operand(2).type() == type,
                        "takes two integers or pointers of one type, and two orderings, of which the second cannot release");
            default -> {
                AtomicOperation operation = access.atomicOperation();
                boolean fits = operation == AtomicOperation.XCHG
                        || (operation.isFloat() ? type.scalar().isFloat() : type.isInteger());
                yield require(
                        ordered && fits && access.type() == type,
                        "takes a value that suits its operation, and an ordering");
            }
        };
    }

    private static boolean isFailureOrdering(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.MONOTONIC
                || ordering == AtomicOrdering.ACQUIRE
                || ordering == AtomicOrdering.SEQ_CST;
    }

    private static boolean compares(Instruction comparison) {
        Type type = comparison.operand(0).type();
        Type result = comparison.type();
        return comparison.operand(1).type() == type
                && result.scalar() == Type.I1
                && result.isVector() == type.isVector()
                && result.lanes() == type.lanes();
    }

    private static boolean shuffles(Instruction shuffle) {
        Type source = shuffle.operand(0).type();
        boolean valid =
                shuffle.type().scalar() == source.scalar() && shuffle.type().lanes() == shuffle.indices().length;
        for (int lane : shuffle.indices()) {
            valid &= lane < 2 * source.lanes();
        }
        return valid;
    }

    private static boolean allHaveType(Instruction instruction, Type type) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i).type() != type) {
                return false;
            }
        }
        return true;
    }

    private static boolean matchesSignature(Instruction call) {
        FunctionType type = call.functionType();
        List<Type> parameters = type.parameters();
        int count = call.argumentCount();
        boolean matches = call.type() == type.returnType()
                && call.callee().type().isPointer()
                && (type.isVariadic() ? count >= parameters.size() : count == parameters.size());
        for (int i = 0; matches && i < parameters.size(); i++) {
            matches = call.operand(i).type() == parameters.get(i);
        }
        return matches;
    }

    private static boolean hasValidCases(Instruction instruction) {
        Set<ConstantInt> seen = new HashSet<>();
        for (int i = 0; i < instruction.caseCount(); i++) {
            if (instruction.caseValue(i).type() != instruction.operand(0).type()
                    || !seen.add(instruction.caseValue(i))) {
                return false;
            }
        }
        return true;
    }
}
