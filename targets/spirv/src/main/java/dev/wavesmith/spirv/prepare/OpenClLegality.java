package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.TargetLegality;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import dev.wavesmith.spirv.translate.IntrinsicTable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What SPIR-V for OpenCL can say. Few functions have odd widths or vector lengths, and such types remain only at calls
 * and returns, where the translator carries them in a wider integer or an array.
 */
public final class OpenClLegality implements TargetLegality {
    private final List<Expansion> rules = List.of(
            new Hints().when(call -> !isKeptHint(call)),
            new OverlappingCopies(),
            (Expansion.OfCalls) OpenClLegality::canonicalize,
            new AtomicLoops().when(OpenClLegality::needsLoop));

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            case ACROSS_LANES, INTEGER_INTRINSIC, FLOAT_INTRINSIC ->
                instruction.intrinsic() != Intrinsic.NONE && lacksIntrinsic(instruction);
            case BOOLEAN_ARITHMETIC ->
                instruction.opcode().isIntegerBinary()
                        || (instruction.is(Opcode.ICMP)
                                && !instruction.predicate().isEquality());
            case POINTER_CAST -> instruction.is(Opcode.CALL) || !Legality.hasLegalTypes(instruction);
            case ACCESS, INTRINSIC_WIDTH, FLOAT_FORMAT -> !Legality.hasLegalTypes(instruction);
            case DIVISION, WIDE_CONVERSION -> isWide(instruction);
        };
    }

    @Override
    public boolean holdsScalar(Type type) {
        return Legality.isLegal(type);
    }

    @Override
    public boolean hasVectors() {
        return true;
    }

    @Override
    public boolean holdsVector(Type type) {
        return Legality.isLegal(type) && type.scalar() != Type.I1;
    }

    @Override
    public boolean holdsAggregates(Function function) {
        return !any(function, OpenClLegality::accessesIrregularAggregate);
    }

    @Override
    public boolean needsOtherTypes(Function function) {
        return function.mayHaveType(OpenClLegality::isUnusual) && any(function, OpenClLegality::hasOtherTypes);
    }

    @Override
    public boolean hasCarries() {
        return false;
    }

    @Override
    public int widestAccess(int addressSpace, long alignment) {
        return Long.BYTES;
    }

    @Override
    public List<Expansion> rulesForWholeValues() {
        return rules;
    }

    @Override
    public List<Expansion> rulesForScalars(SignificantBits significantBits) {
        return rules;
    }

    private static boolean needsLoop(Instruction atomic) {
        return atomic.is(Opcode.ATOMICRMW)
                && (AtomicAccesses.instruction(atomic.atomicOperation()) == null
                        || atomic.type().isVector());
    }

    private static boolean isKeptHint(Instruction call) {
        return switch (call.intrinsic()) {
            case LIFETIME_START, LIFETIME_END, PTR_ANNOTATION, VAR_ANNOTATION -> true;
            default -> false;
        };
    }

    /** On vectors of an odd length an intrinsic is kept until its lanes are apart, unless it gives two of them. */
    private static boolean lacksIntrinsic(Instruction call) {
        if (!IntrinsicTable.translates(call) || call.argumentCount() == 0) {
            return true;
        }
        Type operand = call.operand(0).type();
        return operand.scalar() == Type.I1
                || !Legality.isLegal(call.type().isAggregate() ? operand : operand.scalar())
                || !Legality.isLegal(call.type().scalar());
    }

    private static @Nullable Value canonicalize(Builder b, Instruction call) {
        return call.is(Intrinsic.CANONICALIZE) ? b.fmul(call.operand(0), b.floating(call.type(), 1)) : null;
    }

    /** An instruction that {@link #hasOtherTypes} has such a type. */
    private static boolean isUnusual(Type type) {
        return !Legality.isLegal(type) || type.isAggregate() || (type.isVector() && type.scalar() == Type.I1);
    }

    private static boolean hasOtherTypes(Instruction instruction) {
        return !Legality.hasLegalTypes(instruction)
                || packsBooleans(instruction)
                || accessesIrregularAggregate(instruction);
    }

    private static boolean packsBooleans(Instruction instruction) {
        return instruction.is(Opcode.BITCAST)
                && (instruction.type().scalar() == Type.I1)
                        != (instruction.operand(0).type().scalar() == Type.I1);
    }

    private static boolean accessesIrregularAggregate(Instruction instruction) {
        return instruction.opcode().isMemoryAccess()
                && instruction.accessType().isAggregate()
                && !Legality.keepsLayout(instruction.accessType());
    }

    private static boolean isWide(Instruction instruction) {
        return instruction.type().bits() > Long.SIZE
                || (instruction.operandCount() > 0
                        && instruction.operand(0).type().bits() > Long.SIZE);
    }

    private static boolean any(Function function, Predicate<Instruction> test) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                if (test.test(instruction)) {
                    return true;
                }
            }
        }
        return false;
    }
}
