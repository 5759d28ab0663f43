package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.FloatFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a constant or an existing value that can stand for an instruction. It never makes or changes one. */
public final class Simplifier {
    /** How far to look down a chain of insertions. */
    private static final int MAX_CHAIN = 64;

    private final Constants constants;
    private final ConstantFolder folder;
    private final IntegerIdentities integers;

    public Simplifier(IrModule module, KnownBits known) {
        this.constants = module.constants();
        this.folder = new ConstantFolder(module);
        this.integers = new IntegerIdentities(constants, known);
    }

    /** Expects the instruction to be reachable. */
    public @Nullable Value simplify(Instruction instruction) {
        if (instruction.type().isVoid() || instruction.operandCount() == 0) {
            return null;
        }
        Opcode opcode = instruction.opcode();
        Constant folded = folder.fold(instruction);
        if (folded != null) {
            return folded;
        }
        if (opcode.isIntegerBinary()) {
            return integers.binary(instruction);
        }
        if (opcode.isFloatBinary()) {
            return floatBinary(instruction);
        }
        if (opcode.isCast()) {
            return cast(instruction);
        }
        Value first = instruction.operand(0);
        return switch (opcode) {
            case ICMP -> integers.compare(instruction);
            case FCMP -> floatCompare(instruction);
            case FNEG -> Patterns.negated(first);
            case SELECT -> select(first, instruction.operand(1), instruction.operand(2));
            case PHI -> phi(instruction);
            case FREEZE -> isDefined(first) ? first : null;
            case GETELEMENTPTR -> addsNothing(instruction) ? first : null;
            case LOAD ->
                instruction.isSimple() && Address.underlyingObject(first) instanceof GlobalVariable
                        ? folder.load(first, instruction.type())
                        : null;
            case EXTRACTELEMENT ->
                lane(
                        first,
                        Patterns.indexBelow(instruction.operand(1), first.type().lanes()));
            case INSERTELEMENT -> insertElement(instruction);
            case SHUFFLEVECTOR -> isIdentity(instruction) ? first : null;
            case EXTRACTVALUE -> field(first, instruction.indices());
            case CALL -> call(instruction);
            default -> null;
        };
    }

    /** The scalar that was put into a lane of a vector, if it can be traced. */
    public @Nullable Value lane(Value vector, int index) {
        Value source = vector;
        int lane = index;
        for (int step = 0; step < MAX_CHAIN && lane >= 0 && source instanceof Instruction instruction; step++) {
            if (instruction.opcode() == Opcode.INSERTELEMENT) {
                int inserted = Patterns.indexBelow(
                        instruction.operand(2), instruction.type().lanes());
                if (inserted < 0 || inserted == lane) {
                    return inserted < 0 ? null : instruction.operand(1);
                }
                source = instruction.operand(0);
            } else if (instruction.opcode() == Opcode.SHUFFLEVECTOR) {
                int count = instruction.operand(0).type().lanes();
                int picked = instruction.indices()[lane];
                if (picked < 0) {
                    return constants.poison(vector.type().scalar());
                }
                source = instruction.operand(picked / count);
                lane = picked % count;
            } else {
                return null;
            }
        }
        return lane >= 0 && source instanceof Constant constant ? constants.element(constant, lane) : null;
    }

    private static @Nullable Value insertElement(Instruction insert) {
        Instruction extract = Patterns.match(insert.operand(1), Opcode.EXTRACTELEMENT);
        boolean putsBack =
                extract != null && extract.operand(0) == insert.operand(0) && extract.operand(1) == insert.operand(2);
        return putsBack || Patterns.isPoison(insert.operand(1)) ? insert.operand(0) : null;
    }

    private static boolean isIdentity(Instruction shuffle) {
        int[] mask = shuffle.indices();
        for (int i = 0; i < mask.length; i++) {
            if (mask[i] != i && mask[i] >= 0) {
                return false;
            }
        }
        return shuffle.type() == shuffle.operand(0).type();
    }

    private static @Nullable Value field(Value aggregate, int[] path) {
        Instruction insert = Patterns.match(aggregate, Opcode.INSERTVALUE);
        for (int step = 0; step < MAX_CHAIN && insert != null; step++) {
            int difference = Arrays.mismatch(insert.indices(), path);
            if (difference < 0) {
                return insert.operand(1);
            }
            if (difference == Math.min(path.length, insert.indices().length)) {
                return null;
            }
            insert = Patterns.match(insert.operand(0), Opcode.INSERTVALUE);
        }
        return null;
    }

    private static @Nullable Value floatBinary(Instruction instruction) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        if (instruction.opcode().isCommutative() && left instanceof Constant) {
            left = right;
            right = instruction.operand(0);
        }
        if (!(right instanceof Constant)) {
            return null;
        }
        boolean anyZero = instruction.has(Flags.NSZ) && (Patterns.isFloat(right, 0.0) || Patterns.isFloat(right, -0.0));
        return switch (instruction.opcode()) {
            case FADD ->
                anyZero
                                || Patterns.isFloat(right, -0.0)
                                || (Patterns.isFloat(right, 0.0) && FloatFacts.isNeverNegativeZero(left))
                        ? left
                        : null;
            case FSUB -> anyZero || Patterns.isFloat(right, 0.0) ? left : null;
            case FMUL -> anyZero && instruction.has(Flags.NNAN) ? right : Patterns.isFloat(right, 1.0) ? left : null;
            case FDIV -> Patterns.isFloat(right, 1.0) ? left : null;
            default -> null;
        };
    }

    private @Nullable Value floatCompare(Instruction compare) {
        Predicate predicate = compare.predicate();
        Value x = compare.operand(0);
        Value y = compare.operand(1);
        boolean asksForNan = predicate == Predicate.FORD || predicate == Predicate.FUNO;
        boolean noNans =
                compare.has(Flags.NNAN) || (asksForNan && FloatFacts.isNeverNan(x) && FloatFacts.isNeverNan(y));
        if ((predicate == Predicate.FOLT && Patterns.isFloat(y, Double.NEGATIVE_INFINITY))
                || (predicate == Predicate.FOGT && Patterns.isFloat(y, Double.POSITIVE_INFINITY))) {
            return constants.zero(compare.type());
        }
        if (y instanceof ConstantFloat bound
                && bound.type().bits() <= Double.SIZE
                && bound.value() <= -1
                && predicate.holdsFor(0, -1) == predicate.holdsFor(Double.NaN, -1)
                && FloatFacts.isNeverBelowZero(x)) {
            return constants.bool(predicate.holdsFor(0, -1));
        }
        if (predicate == Predicate.FTRUE || (noNans && predicate == Predicate.FORD)) {
            return constants.splat(compare.type(), constants.bool(true));
        }
        return predicate == Predicate.FFALSE || (noNans && predicate == Predicate.FUNO)
                ? constants.zero(compare.type())
                : null;
    }

    private @Nullable Value cast(Instruction cast) {
        if (cast.operand(0).type() == cast.type()) {
            return cast.operand(0);
        }
        if (!(cast.operand(0) instanceof Instruction inner)
                || !inner.opcode().isCast()
                || inner.operand(0).type() != cast.type()) {
            return null;
        }
        Value source = inner.operand(0);
        boolean cancels = switch (cast.opcode()) {
            case TRUNC -> inner.opcode() == Opcode.ZEXT || inner.opcode() == Opcode.SEXT;
            case ZEXT, SEXT -> inner.opcode() == Opcode.TRUNC && integers.survives(inner, cast.opcode());
            case FPTRUNC -> inner.opcode() == Opcode.FPEXT;
            case BITCAST, ADDRSPACECAST -> inner.opcode() == cast.opcode();
            case PTRTOINT ->
                inner.opcode() == Opcode.INTTOPTR
                        && cast.type().scalar().bits()
                                <= cast.module()
                                        .dataLayout()
                                        .pointerBits(inner.type().addressSpace());
            default -> false;
        };
        return cancels ? source : null;
    }

    private static @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (ifTrue == ifFalse || Patterns.isAllOnes(condition) || Patterns.isPoison(ifFalse)) {
            return ifTrue;
        }
        if (Patterns.isZero(condition) || condition instanceof Undefined || Patterns.isPoison(ifTrue)) {
            return ifFalse;
        }
        if (condition.type() == ifTrue.type()
                && (ifTrue == condition || Patterns.isAllOnes(ifTrue))
                && (ifFalse == condition || Patterns.isZero(ifFalse))) {
            return condition;
        }
        Instruction compare = Patterns.match(condition, Opcode.ICMP);
        if (compare != null
                && compare.predicate().isEquality()
                && ifTrue.type().isInteger()
                && IntegerIdentities.hasOperands(compare, ifTrue, ifFalse)) {
            return compare.predicate() == Predicate.EQ ? ifFalse : ifTrue;
        }
        return null;
    }

    private @Nullable Value phi(Instruction phi) {
        Value only = null;
        Value undefined = null;
        for (int i = 0; i < phi.operandCount(); i++) {
            Value value = phi.operand(i);
            if (value instanceof Undefined) {
                undefined = undefined == null || Patterns.isPoison(undefined) ? value : undefined;
            } else if (value != phi) {
                if (only != null && only != value) {
                    return null;
                }
                only = value;
            }
        }
        if (only == null) {
            return undefined == null ? constants.poison(phi.type()) : undefined;
        }
        // An instruction need not dominate the edges that bring nothing.
        return undefined == null || only instanceof Constant ? only : null;
    }

    /** Whether a value is certainly neither undef nor poison. */
    private static boolean isDefined(Value value) {
        if (value instanceof Argument argument) {
            return argument.attributes().has(Marker.NOUNDEF);
        }
        return value instanceof GlobalValue
                || (value instanceof Instruction instruction
                        && (instruction.opcode() == Opcode.FREEZE
                                || instruction.attributeList().result().has(Marker.NOUNDEF)
                                || instruction.metadata("noundef") != null));
    }

    private static boolean addsNothing(Instruction gep) {
        for (int i = 1; i < gep.operandCount(); i++) {
            if (!Patterns.isZero(gep.operand(i))) {
                return false;
            }
        }
        return gep.type() == gep.operand(0).type();
    }

    private @Nullable Value call(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        Value first = call.operand(0);
        return switch (intrinsic) {
            case SMIN, SMAX, UMIN, UMAX -> integers.extremum(call);
            case MINNUM, MAXNUM, MINIMUM, MAXIMUM, COPYSIGN -> first == call.operand(1) ? first : null;
            case FABS, CANONICALIZE -> first.is(intrinsic) ? first : null;
            case FLOOR, CEIL, TRUNC, RINT, ROUND -> first.is(intrinsic) || FloatFacts.isWhole(first) ? first : null;
            case LDEXP -> Patterns.isZero(call.operand(1)) ? first : null;
            case FSHL, FSHR ->
                Patterns.isZero(call.operand(2)) ? call.operand(intrinsic == Intrinsic.FSHL ? 0 : 1) : null;
            case EXPECT, EXPECT_WITH_PROBABILITY, SSA_COPY -> first;
            default -> null;
        };
    }
}
