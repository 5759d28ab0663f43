package dev.wavesmith.run.fuzz;

import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** The random choices of one kernel. Each kernel has only some of the features, so that those meet each other often. */
final class Dice {
    enum Feature {
        NARROW_INTEGERS,
        LONG_INTEGERS,
        ODD_INTEGERS,
        FLOATS,
        HALVES,
        DOUBLES,
        VECTORS,
        DIVISION,
        INTRINSICS,
        LOOPS,
        IRREDUCIBLE_LOOPS,
        SWITCHES,
        EARLY_RETURNS,
        LOCAL_MEMORY,
        PRIVATE_MEMORY,
        FLAT_POINTERS,
        ATOMICS,
        CROSS_LANE,
        CALLS,
        PRESSURE
    }

    private static final List<Integer> ODD_WIDTHS = List.of(2, 5, 12, 24, 31, 33, 48, 65, 96, 128);
    private static final List<Integer> LANES = List.of(2, 2, 3, 4, 4, 5, 8);

    private final SplittableRandom random;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<Type> types = new ArrayList<>(List.of(Type.I32, Type.I32, Type.I32, Type.I1));

    Dice(long seed, Types table) {
        random = new SplittableRandom(seed);
        int percent = 20 + below(50);
        for (Feature feature : Feature.values()) {
            if (percent(percent)) {
                features.add(feature);
            }
        }
        addIf(Feature.NARROW_INTEGERS, Type.I8, Type.I16);
        addIf(Feature.LONG_INTEGERS, Type.I64, Type.I64);
        addIf(Feature.FLOATS, Type.FLOAT, Type.FLOAT);
        addIf(Feature.HALVES, Type.HALF);
        addIf(Feature.DOUBLES, Type.DOUBLE);
        addIf(
                Feature.VECTORS,
                table.vector(oneOf(types), oneOf(LANES)),
                table.vector(oneOf(types), oneOf(LANES)),
                table.vector(types.getLast(), 2));
        addIf(Feature.ODD_INTEGERS, table.integer(oneOf(ODD_WIDTHS)), table.integer(oneOf(ODD_WIDTHS)));
    }

    private void addIf(Feature feature, Type... added) {
        if (has(feature)) {
            types.addAll(List.of(added));
        }
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    Type type() {
        return oneOf(types);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Favours the numbers at which arithmetic and instruction encodings change. */
    BigInteger integer(int bits) {
        BigInteger power = BigInteger.ONE.shiftLeft(below(bits));
        return switch (below(6)) {
            case 0 -> BigInteger.valueOf(below(84) - 18);
            case 1 -> BigInteger.valueOf(below(4) - 1);
            case 2 -> power;
            case 3 -> power.subtract(BigInteger.ONE);
            case 4 -> power.negate();
            default -> BigInteger.valueOf(random.nextLong()).multiply(BigInteger.valueOf(random.nextLong()));
        };
    }

    double number() {
        return percent(60) ? oneOf(List.of(0.0, -0.0, 0.5, 1.0, -1.0, 2.0, -4.0, 255.0)) : random.nextDouble(-100, 100);
    }
}
