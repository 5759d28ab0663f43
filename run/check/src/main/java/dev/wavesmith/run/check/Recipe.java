package dev.wavesmith.run.check;

import dev.wavesmith.ir.Constant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How to make up a launch. No one choice gets past every kernel's bounds checks and keeps its loops short, so there are
 * several to start from, and {@link Steering} changes them.
 *
 * @param chosen values for some of the scalars that are passed, by the position of their parameter and their offset in it
 * @param planted constants of the kernel that stand among the buffers' contents
 */
record Recipe(
        Integers integers,
        Data data,
        LaunchShapes.Shape shape,
        long seed,
        Map<Slot, Number> chosen,
        List<Constant> planted) {
    /** One scalar among the arguments. */
    record Slot(int parameter, long offset) {}

    /** What the integer arguments are. Most are sizes, so the first recipes make them match the grid. */
    enum Integers {
        GRID_WIDTH,
        NEARLY_GRID_WIDTH,
        GRID_WIDTH_OR_SMALL,
        SMALL,
        ONE,
        /** A few of the tiles that a group of a machine-learning kernel works on. */
        TILES,
        /** Enough rows for those that such a group takes. */
        MANY_TILES,
        ANY
    }

    /** What the buffers hold. */
    enum Data {
        /** Floats from 0 to 1, and integers of any size. */
        UNIT,
        /** Floats from -2 to 2, and small integers. */
        SIGNED,
        /** Small integers whatever the type, for buffers of structures that hold sizes. */
        COUNTS,
        /** Floats of all sizes with some zeros, infinities and NaNs, and small integers of both signs. */
        EXTREME
    }

    private Recipe(Integers integers, Data data, LaunchShapes.Shape shape) {
        this(integers, data, shape, 0, Map.of(), List.of());
    }

    private Recipe(Integers integers, Data data) {
        this(integers, data, LaunchShapes.Shape.SQUARE);
    }

    /** For kernels in which each work-item takes an element. */
    static final List<Recipe> FOR_ELEMENTS = List.of(
            new Recipe(Integers.GRID_WIDTH, Data.UNIT),
            new Recipe(Integers.NEARLY_GRID_WIDTH, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH, Data.SIGNED, LaunchShapes.Shape.TILE),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT),
            new Recipe(Integers.SMALL, Data.UNIT),
            new Recipe(Integers.GRID_WIDTH, Data.COUNTS),
            new Recipe(Integers.ONE, Data.SIGNED),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.COUNTS),
            new Recipe(Integers.ANY, Data.UNIT),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.ROW),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.COLUMN),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.SIGNED, LaunchShapes.Shape.LARGE),
            new Recipe(Integers.GRID_WIDTH_OR_SMALL, Data.UNIT, LaunchShapes.Shape.LARGE));

    /** For kernels in which a whole group of the largest size takes a tile. */
    static final List<Recipe> FOR_TILES = List.of(
            new Recipe(Integers.TILES, Data.SIGNED, LaunchShapes.Shape.FULL_GROUP),
            new Recipe(Integers.MANY_TILES, Data.SIGNED, LaunchShapes.Shape.FULL_GROUP),
            new Recipe(Integers.TILES, Data.UNIT, LaunchShapes.Shape.FULL_GROUP),
            new Recipe(Integers.SMALL, Data.SIGNED, LaunchShapes.Shape.FULL_GROUP));

    /** For a kernel that none of the others could judge, as when its work-items race. */
    static final Recipe LAST_RESORT = new Recipe(Integers.SMALL, Data.SIGNED, LaunchShapes.Shape.ALONE);

    Recipe withSeed(long other) {
        return new Recipe(integers, data, shape, other, chosen, planted);
    }

    Recipe withShape(LaunchShapes.Shape other) {
        return new Recipe(integers, data, other, seed, chosen, planted);
    }

    Recipe withData(Data other, List<Constant> constants) {
        return new Recipe(integers, other, shape, seed, chosen, constants);
    }

    Recipe with(Slot slot, Number value) {
        Map<Slot, Number> values = new HashMap<>(chosen);
        values.put(slot, value);
        return new Recipe(integers, data, shape, seed, values, planted);
    }
}
