package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.BooleanArithmetic;
import dev.wavesmith.optimizer.legalize.Division;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.IntegerIntrinsics;
import dev.wavesmith.optimizer.legalize.IntrinsicsOnWords;
import dev.wavesmith.optimizer.legalize.LegalizeIntegers;
import dev.wavesmith.optimizer.legalize.PointerCasts;
import dev.wavesmith.optimizer.legalize.PromoteFloats;
import dev.wavesmith.optimizer.legalize.Scalarize;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.legalize.VectorIntrinsics;
import dev.wavesmith.optimizer.legalize.WideConversions;
import dev.wavesmith.optimizer.legalize.WordAccesses;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import dev.wavesmith.spirv.translate.IntrinsicTable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies the shared legalizations to what SPIR-V lacks: first operations, then, in the few functions that have them,
 * odd widths and vector lengths. Such types remain only at calls and returns, where the translator carries them in a
 * wider integer or an array.
 */
public final class Legalize implements FunctionPass {
    private final Expansion[] onIntrinsics = {
        new Hints().when(call -> !isKeptHint(call)), new OverlappingCopies(), new PointerCasts(), Legalize::canonicalize
    };
    private final Expansion[] onLackingIntrinsics = {
        new VectorIntrinsics(), new IntegerIntrinsics(), new FloatIntrinsics()
    };
    private final Expansion booleans = new BooleanArithmetic();
    private final Expansion atomics = new AtomicLoops();

    @Override
    public void run(Function function) {
        ExpandOperations.expandAll(function, this::expandOperation);
        if (function.mayHaveType(Legalize::isUnusual) && any(function, Legalize::needsOtherTypes)) {
            if (any(function, Legalize::accessesIrregularAggregate)) {
                new SplitAggregates().run(function);
            }
            legalizeTypes(function);
        }
    }

    private @Nullable Value expandOperation(Builder b, Instruction instruction) {
        if (instruction.intrinsic() != Intrinsic.NONE) {
            Value result = firstOf(onIntrinsics, b, instruction);
            return result == null && lacksIntrinsic(instruction)
                    ? firstOf(onLackingIntrinsics, b, instruction)
                    : result;
        }
        if (instruction.is(Opcode.ATOMICRMW)) {
            boolean needsLoop = AtomicAccesses.instruction(instruction.atomicOperation()) == null
                    || instruction.type().isVector();
            return needsLoop ? atomics.expand(b, instruction) : null;
        }
        boolean isArithmetic = instruction.opcode().isIntegerBinary()
                || (instruction.is(Opcode.ICMP) && !instruction.predicate().isEquality());
        return isArithmetic ? booleans.expand(b, instruction) : null;
    }

    private static @Nullable Value firstOf(Expansion[] expansions, Builder b, Instruction instruction) {
        for (Expansion expansion : expansions) {
            Value result = expansion.expand(b, instruction);
            if (result != null) {
                return result;
            }
        }
        return null;
    }

    private void legalizeTypes(Function function) {
        Predicate<Instruction> isIllegal = instruction -> !Legality.hasLegalTypes(instruction);
        SignificantBits significantBits = new SignificantBits();
        PromoteFloats promoteFloats = new PromoteFloats(true);
        ExpandOperations.expandAll(function, new WordAccesses((_, _) -> Long.BYTES).when(isIllegal));
        new Scalarize(type -> !Legality.isLegal(type) || type.scalar() == Type.I1, false).run(function);
        ExpandOperations.expandAll(
                function,
                new IntrinsicsOnWords().when(isIllegal),
                new PointerCasts().when(isIllegal),
                new Division(significantBits).when(Legalize::isWide),
                new WideConversions(significantBits).when(Legalize::isWide),
                promoteFloats.when(isIllegal),
                this::expandOperation);
        new LegalizeIntegers(type -> !type.isVector() && !Legality.isLegal(type)).run(function);
        new InstructionSimplify().run(function);
        ExpandOperations.expandAll(function, this::expandOperation);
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

    /** An instruction that {@link #needsOtherTypes} has such a type. */
    private static boolean isUnusual(Type type) {
        return !Legality.isLegal(type) || type.isAggregate() || (type.isVector() && type.scalar() == Type.I1);
    }

    private static boolean needsOtherTypes(Instruction instruction) {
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
