package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;

/** Applies a function of up to three sources to every lane. A source that the instruction lacks has no defined value. */
final class LaneWise {
    @FunctionalInterface
    interface OfIntegers {
        long apply(long a, long b, long c);
    }

    @FunctionalInterface
    interface OfNumbers {
        double apply(double a, double b, double c);
    }

    private LaneWise() {}

    /** Sources are zero-extended, and a clamp saturates the result as unsigned. */
    static WaveAction unsigned(WaveOperands operands, OfIntegers function) {
        return integers(operands, false, function);
    }

    /** Sources are sign-extended, and a clamp saturates the result as signed. */
    static WaveAction signed(WaveOperands operands, OfIntegers function) {
        return integers(operands, true, function);
    }

    private static WaveAction integers(WaveOperands operands, boolean signed, OfIntegers function) {
        int count = operands.sourceCount();
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource third = operands.source(2);
        VectorResult result = operands.result();
        return wave -> {
            long[] a = signed ? first.signed(wave) : first.unsigned(wave);
            long[] b = count < 2 ? a : signed ? second.signed(wave) : second.unsigned(wave);
            long[] c = count < 3 ? a : signed ? third.signed(wave) : third.unsigned(wave);
            long[] lanes = wave.buffers().integers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = function.apply(a[lane], b[lane], c[lane]);
            }
            result.writeIntegers(wave, lanes, signed);
        };
    }

    /** Sources and result are floats of any format. The function's value is rounded once more, to the result's. */
    static WaveAction numbers(WaveOperands operands, OfNumbers function) {
        int count = operands.sourceCount();
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        VectorSource third = operands.source(2);
        VectorResult result = operands.result();
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = count < 2 ? a : second.numbers(wave);
            double[] c = count < 3 ? a : third.numbers(wave);
            double[] lanes = wave.buffers().numbers(LaneBuffers.RESULT);
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = function.apply(a[lane], b[lane], c[lane]);
            }
            result.writeNumbers(wave, lanes);
        };
    }
}
