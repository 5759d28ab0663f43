package dev.wavesmith.run.device;

/** A size or a position in three dimensions. */
public record Extent(int x, int y, int z) {
    public static final Extent ZERO = new Extent(0, 0, 0);

    /** The component along an axis: 0 is x, 1 is y and 2 is z. */
    public int along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public long volume() {
        return (long) x * y * z;
    }

    /** The position of the point with this number inside this size, x varying fastest. */
    public Extent positionOf(long index) {
        return new Extent((int) (index % x), (int) (index / x % y), (int) (index / x / y));
    }

    @Override
    public String toString() {
        return x + "," + y + "," + z;
    }
}
