package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.RelaxConstrainedFloats;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.TargetLegality;
import dev.wavesmith.optimizer.legalize.UncontendedAtomics;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.mapping.AccessPath;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import dev.wavesmith.spirv.translate.IntrinsicTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What SPIR-V for OpenCL can say. Few functions have odd widths or vector lengths, and such types remain only at calls
 * and returns, where the translator carries them in a wider integer or an array.
 */
public final class OpenClLegality implements TargetLegality {
    private final SpirvEnvironment environment;
    private final Legality legality;
    private final List<Expansion> rules = new ArrayList<>();

    public OpenClLegality(SpirvEnvironment environment) {
        this.environment = environment;
        this.legality = Legality.of(environment);
        rules.add(new Hints().when(call -> !isKeptHint(call) && !IntrinsicTable.isInExtension(call, environment)));
        rules.add(new OverlappingCopies());
        rules.add((Expansion.OfCalls) RelaxConstrainedFloats::inFixedMode);
        rules.add((Expansion.OfCalls) OpenClLegality::canonicalize);
        if (!environment.followsLlc()) {
            rules.add(new UncontendedAtomics()
                    .when(access -> access.pointer().type().addressSpace() == 0
                            && !(AccessPath.withoutCasts(access.pointer()) instanceof GlobalVariable)));
            rules.add(new CorrectRounding().when(operation -> operation.type().scalar() == Type.FLOAT));
            rules.add(OpenClLegality::boundLane);
        }
        rules.add(new AtomicLoops().when(this::needsLoop));
    }

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            case ACROSS_LANES, INTEGER_INTRINSIC, FLOAT_INTRINSIC ->
                instruction.intrinsic() != Intrinsic.NONE && lacksIntrinsic(instruction);
            case BOOLEAN_ARITHMETIC ->
                instruction.opcode().isIntegerBinary()
                        || (instruction.is(Opcode.ICMP)
                                && !instruction.predicate().isEquality());
            case POINTER_CAST -> instruction.is(Opcode.CALL) || !hasLegalTypes(instruction);
            case ACCESS, INTRINSIC_WIDTH, FLOAT_FORMAT -> !hasLegalTypes(instruction);
            case DIVISION, WIDE_CONVERSION -> isWide(instruction);
        };
    }

    @Override
    public boolean holdsScalar(Type type) {
        return legality.isLegal(type);
    }

    @Override
    public boolean hasVectors() {
        return true;
    }

    @Override
    public boolean holdsVector(Type type) {
        return Legality.CORE.isLegal(type) && type.scalar() != Type.I1;
    }

    @Override
    public boolean holdsAggregates(Function function) {
        return !any(function, OpenClLegality::accessesIrregularAggregate);
    }

    @Override
    public boolean needsOtherTypes(Function function) {
        return function.mayHaveType(OpenClLegality::isUnusual) && any(function, this::hasOtherTypes);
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

    /** OpenCL has no atomics on integers of less than 32 bits. */
    private boolean needsLoop(Instruction atomic) {
        if (!atomic.opcode().isMemoryAccess() || !atomic.isAtomic()) {
            return false;
        }
        Type type = atomic.accessType();
        if (atomic.is(Opcode.ATOMICRMW)) {
            AtomicOperation operation = atomic.atomicOperation();
            if (AtomicAccesses.instruction(operation) == null) {
                return true;
            }
            if (type.isVector()) {
                return !(operation.isFloat()
                        && type.scalar() == Type.HALF
                        && (type.lanes() == 2 || type.lanes() == 4)
                        && environment.has(Extension.SPV_NV_shader_atomic_fp16_vector));
            }
            if (type == Type.BFLOAT) {
                return !(operation.isFloat()
                        && legality.hasBfloat()
                        && environment.has(Extension.SPV_INTEL_16bit_atomics));
            }
        }
        return !environment.followsLlc() && !type.isPointer() && type.bits() < Integer.SIZE;
    }

    /** A lane that the vector lacks gives poison in the IR, which may go unused, but is undefined behaviour in SPIR-V. */
    private static @Nullable Value boundLane(Builder b, Instruction access) {
        if (!access.is(Opcode.EXTRACTELEMENT) && !access.is(Opcode.INSERTELEMENT)) {
            return null;
        }
        int last = access.operandCount() - 1;
        Value lane = access.operand(last);
        Value highest = b.i32(access.operand(0).type().lanes() - 1);
        if (lane instanceof Constant
                || (lane instanceof Instruction bound && bound.is(Intrinsic.UMIN) && bound.operand(1) == highest)) {
            return null;
        }
        Instruction bounded = access.copy();
        bounded.setOperand(last, b.intrinsic(Intrinsic.UMIN, Type.I32, b.zextOrTrunc(lane, Type.I32), highest));
        return b.insert(bounded);
    }

    private static boolean isKeptHint(Instruction call) {
        return switch (call.intrinsic()) {
            case LIFETIME_START, LIFETIME_END, PTR_ANNOTATION, VAR_ANNOTATION -> true;
            default -> false;
        };
    }

    /** On vectors of an odd length an intrinsic is kept until its lanes are apart, unless it gives two of them. */
    private boolean lacksIntrinsic(Instruction call) {
        // OpenCL's fmin and fmax leave open which zero is the smaller.
        if (!environment.followsLlc() && (call.is(Intrinsic.MINIMUMNUM) || call.is(Intrinsic.MAXIMUMNUM))) {
            return true;
        }
        if (!IntrinsicTable.translates(call) || call.argumentCount() == 0) {
            return !IntrinsicTable.isInExtension(call, environment);
        }
        Type operand = call.operand(0).type();
        return operand.scalar() == Type.I1
                || !Legality.CORE.isLegal(call.type().isAggregate() ? operand : operand.scalar())
                || !Legality.CORE.isLegal(call.type().scalar());
    }

    private static @Nullable Value canonicalize(Builder b, Instruction call) {
        return call.is(Intrinsic.CANONICALIZE) ? b.fmul(call.operand(0), b.floating(call.type(), 1)) : null;
    }

    /** An instruction that {@link #hasOtherTypes} has such a type. */
    private static boolean isUnusual(Type type) {
        return !Legality.CORE.isLegal(type) || type.isAggregate() || (type.isVector() && type.scalar() == Type.I1);
    }

    /** The types of extensions have no extended instructions, and {@code bfloat} has arithmetic only by a second one. */
    private boolean hasLegalTypes(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        boolean computes = opcode.isFloatBinary() || opcode == Opcode.FNEG || opcode == Opcode.FCMP;
        boolean needsCore = instruction.intrinsic() != Intrinsic.NONE
                || (computes && !environment.has(Extension.SPV_INTEL_bfloat16_arithmetic));
        return (needsCore ? Legality.CORE : legality).hasLegalTypes(instruction);
    }

    private boolean hasOtherTypes(Instruction instruction) {
        return !hasLegalTypes(instruction) || packsBooleans(instruction) || accessesIrregularAggregate(instruction);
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
        return instruction.type().scalar().bits() > Long.SIZE
                || (instruction.operandCount() > 0
                        && instruction.operand(0).type().scalar().bits() > Long.SIZE);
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
