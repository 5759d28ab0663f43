package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.fold.InstructionSimplify;
import dev.wavesmith.optimizer.legalize.TargetLegality.Family;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves only the types and operations that a target has. Values get smaller step by step, from aggregates over vectors
 * to scalars and words, and each step expects those before it. Dead code and redundant masks stay behind.
 */
public final class Legalize implements FunctionPass {
    private final TargetLegality target;
    private final PromoteFloats promoteFloats;
    private final List<FunctionPass> steps;

    public Legalize(TargetLegality target) {
        this.target = target;
        this.promoteFloats = new PromoteFloats(target.hasHalfArithmetic());
        this.steps = List.of(
                expanding("expand-whole-values", target.rulesForWholeValues(), rulesForVectors()),
                FunctionPass.of("split-remaining-aggregates", this::splitAggregates),
                expanding(
                        "legalize-accesses",
                        target.rulesForAccesses(),
                        List.of(where(Family.ACCESS, new WordAccesses(target::widestAccess)))),
                new Scalarize(type -> !target.holdsVector(type), target.packsLanes(), target::worksOnPairs),
                FunctionPass.of("expand-arithmetic", this::expandArithmetic),
                FunctionPass.of("legalize-integers", this::legalizeIntegers));
    }

    /** The steps one by one, for a pipeline that lists them. */
    public List<FunctionPass> steps() {
        return steps;
    }

    @Override
    public void run(Function function) {
        steps.getFirst().run(function);
        if (target.needsOtherTypes(function)) {
            for (FunctionPass step : steps.subList(1, steps.size())) {
                step.run(function);
            }
        }
    }

    private List<Expansion> rulesForVectors() {
        Expansion acrossLanes = where(Family.ACROSS_LANES, new VectorIntrinsics());
        if (!target.hasVectors()) {
            return List.of(acrossLanes);
        }
        return List.of(
                acrossLanes,
                where(Family.BOOLEAN_ARITHMETIC, new BooleanArithmetic()),
                where(Family.POINTER_CAST, new PointerCasts()),
                where(Family.INTEGER_INTRINSIC, new IntegerIntrinsics()),
                where(Family.FLOAT_INTRINSIC, new FloatIntrinsics()));
    }

    private void splitAggregates(Function function) {
        if (!target.holdsAggregates(function)) {
            new SplitAggregates().run(function);
        }
    }

    private void expandArithmetic(Function function) {
        SignificantBits significantBits = new SignificantBits();
        List<Expansion> rules = new ArrayList<>();
        rules.add(where(Family.BOOLEAN_ARITHMETIC, new BooleanArithmetic()));
        rules.add(where(Family.POINTER_CAST, new PointerCasts()));
        rules.add(where(Family.INTRINSIC_WIDTH, new IntrinsicsOnWords()));
        rules.add(where(Family.DIVISION, new Division(significantBits)));
        rules.addAll(target.rulesForScalars(significantBits));
        rules.add(where(Family.FLOAT_FORMAT, promoteFloats));
        rules.add(where(Family.INTEGER_INTRINSIC, new IntegerIntrinsics()));
        rules.add(where(Family.FLOAT_INTRINSIC, new FloatIntrinsics()));
        rules.add(where(Family.WIDE_CONVERSION, new WideConversions(significantBits)));
        ExpandOperations.expandAll(function, rules.toArray(new Expansion[0]));
    }

    private void legalizeIntegers(Function function) {
        int before = function.valueIdBound();
        new LegalizeIntegers(this::isHeldAsInteger).run(function);
        if (!target.hasCarries() && function.valueIdBound() != before) {
            new InstructionSimplify().run(function);
            expandArithmetic(function);
        }
    }

    private boolean isHeldAsInteger(Type type) {
        return !type.isVector() && (!target.holdsScalar(type) || promoteFloats.isStorageOnly(type));
    }

    private Expansion where(Family family, Expansion rule) {
        return rule.when(instruction -> target.lacks(family, instruction));
    }

    private static FunctionPass expanding(String name, List<Expansion> own, List<Expansion> shared) {
        List<Expansion> rules = new ArrayList<>(own);
        rules.addAll(shared);
        return new ExpandOperations(name, rules.toArray(new Expansion[0]));
    }
}
