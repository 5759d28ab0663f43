package dev.wavesmith.run.check;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.interpreter.machine.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Changes a launch so that it may reach code that has not run. It takes a branch at the edge of what has, and changes what
 * decides it: a scalar argument by the distance between two values that were compared, or to a constant of the condition;
 * the contents of the buffers; or the grid. Using the compared values is from REDQUEEN (Aschermann et al., NDSS 2019).
 */
final class Steering {
    /** A launch that the interpreter ran to its end, and what it carried out. */
    record Trial(MadeUpInputs inputs, Map<Instruction, Run.Compared> path) {}

    /** Sizes that are a power of two are tried up to this one. */
    private static final int LARGEST_SIZE_LOG = 12;

    /** Only the first few constants and comparisons on the way back from a branch say much about it. */
    private static final int NEAREST = 4;

    private final SplittableRandom random;

    Steering(SplittableRandom random) {
        this.random = random;
    }

    Recipe next(List<Trial> trials, List<Instruction> frontier) {
        Instruction goal = any(frontier);
        List<Trial> reaching = trials.stream()
                .filter(trial -> trial.path.containsKey(goal.block().terminator()))
                .toList();
        Trial base = any(reaching.isEmpty() ? trials : reaching);
        Influences influences = Influences.of(goal);
        Recipe recipe = base.inputs.recipe();
        List<Recipe.Slot> slots = base.inputs.scalars().keySet().stream()
                .filter(slot -> influences.parameters().contains(slot.parameter()))
                .toList();
        if (influences.readsMemory() && (slots.isEmpty() || random.nextInt(3) == 0)) {
            List<Constant> planted = random.nextBoolean() ? nearest(influences.constants()) : List.of();
            return recipe.withData(
                            random.nextBoolean() ? Recipe.Data.EXTREME : any(List.of(Recipe.Data.values())), planted)
                    .withSeed(random.nextLong());
        }
        if (slots.isEmpty()) {
            return scattered(base.inputs);
        }
        boolean isShared = random.nextInt(3) == 0;
        Recipe.Slot slot = any(slots);
        Number value = suggest(base, slot, influences);
        // Sizes and strides often have to agree.
        for (Map.Entry<Recipe.Slot, Number> other : base.inputs.scalars().entrySet()) {
            if (other.getKey().equals(slot)
                    || (isShared
                            && other.getValue().equals(base.inputs.scalars().get(slot)))) {
                recipe = recipe.with(other.getKey(), value);
            }
        }
        return recipe;
    }

    /** Another launch, where nothing says what to change: another grid, or some of the integers. */
    Recipe scattered(MadeUpInputs inputs) {
        Recipe recipe = inputs.recipe().withSeed(random.nextLong());
        if (random.nextInt(3) == 0) {
            boolean isFull = recipe.shape().isFull();
            return recipe.withShape(any(Arrays.stream(LaunchShapes.Shape.values())
                    .filter(shape -> shape != LaunchShapes.Shape.ALONE && shape.isFull() == isFull)
                    .toList()));
        }
        for (Map.Entry<Recipe.Slot, Number> scalar : inputs.scalars().entrySet()) {
            if (scalar.getValue() instanceof Long && random.nextInt(3) == 0) {
                recipe = recipe.with(scalar.getKey(), random.nextBoolean() ? random.nextLong(3) : size());
            }
        }
        return recipe;
    }

    private Number suggest(Trial base, Recipe.Slot slot, Influences influences) {
        Number current = Objects.requireNonNull(base.inputs.scalars().get(slot));
        Constant constant = influences.constants().isEmpty() ? null : any(nearest(influences.constants()));
        if (current instanceof Double) {
            if (constant instanceof ConstantFloat real && real.type().bits() <= Double.SIZE && random.nextInt(3) > 0) {
                return real.value() + random.nextInt(-1, 2) * Math.max(Math.abs(real.value()) / 2, 0.5);
            }
            return Contents.number(Recipe.Data.EXTREME, random);
        }
        long step = random.nextBoolean() ? 0 : random.nextBoolean() ? 1 : -1;
        int way = random.nextInt(3);
        if (way == 0
                && !influences.comparisons().isEmpty()
                && base.path.get(any(nearest(influences.comparisons()))) instanceof Run.Compared compared) {
            long distance = compared.right() - compared.left();
            return current.longValue() + (random.nextBoolean() ? distance : -distance) + step;
        }
        return way <= 1 && constant instanceof ConstantInt integer ? integer.signedValue() + step : size() + step;
    }

    private long size() {
        return 1L << random.nextInt(LARGEST_SIZE_LOG + 1);
    }

    private static <T> List<T> nearest(List<T> items) {
        return items.subList(0, Math.min(items.size(), NEAREST));
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
