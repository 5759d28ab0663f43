package dev.wavesmith.run.arithmetic;

/**
 * Which lane and register hold each element of a matrix product: {@code blocks} products of a {@code side} by {@code depth}
 * and a {@code depth} by {@code side} matrix. Both factors are spread alike, the first by rows and the second by columns.
 */
public record MatrixLayout(Family family, int side, int depth, int blocks, int waveSize) {
    private static final int WMMA_SIDE = 16;

    /** The ways in which AMD's GPUs spread a matrix. */
    public enum Family {
        /** gfx11's WMMA: a lane holds a whole row or column, and the other groups of 16 lanes hold copies. */
        COPIED,
        /** gfx12's WMMA. */
        SPLIT,
        /** MFMA with 32-bit sums, whose rows come in runs of four registers. */
        MFMA,
        MFMA_DOUBLE
    }

    /** The number of an element among those in one lane's registers. */
    public record Position(int lane, int item) {}

    /** Element k of row or column {@code index} of a factor that has so many elements in a lane. */
    public Position inFactor(int block, int index, int k, int itemsInLane) {
        return new Position(index + side * (block + blocks * (k / itemsInLane)), k % itemsInLane);
    }

    public Position inSum(int block, int row, int column) {
        int groups = waveSize / side;
        return switch (family) {
            case COPIED -> new Position(column + side * (row % groups), row / groups);
            case SPLIT -> {
                int run = WMMA_SIDE / groups;
                yield new Position(column + side * (row / 8) + 2 * side * (row % 8 / run), row % run);
            }
            case MFMA_DOUBLE ->
                blocks == 1
                        ? new Position(column + side * (row % groups), row / groups)
                        : new Position(column + side * (block + blocks * row), 0);
            case MFMA -> {
                int run = (block * side + row) / 4;
                yield new Position(column + side * (run % groups), 4 * (run / groups) + row % 4);
            }
        };
    }
}
