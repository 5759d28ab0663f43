package dev.wavesmith.amdgpu.emulator.state;

/** Room for the operands and the result of one vector instruction, so that running it allocates nothing. */
public final class LaneBuffers {
    /** The buffer for results. Those below it are for the sources. */
    public static final int RESULT = 3;

    private final long[][] integers;
    private final double[][] numbers;

    LaneBuffers(int lanes) {
        integers = new long[][] {new long[lanes], new long[lanes], new long[lanes], new long[lanes]};
        numbers = new double[][] {new double[lanes], new double[lanes], new double[lanes], new double[lanes]};
    }

    public long[] integers(int buffer) {
        return integers[buffer];
    }

    public double[] numbers(int buffer) {
        return numbers[buffer];
    }
}
