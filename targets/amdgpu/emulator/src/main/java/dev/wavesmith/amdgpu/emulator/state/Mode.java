package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;
import java.util.List;

/** The MODE register. Single precision has settings of its own, and half and double precision share theirs. */
public record Mode(int bits) {
    public static final int ROUNDING_SHIFT = 0;
    public static final int DENORMAL_SHIFT = 4;

    /** The width of the rounding and of the denormal settings. */
    public static final int SETTING_BITS = 4;

    private static final int DX10_CLAMP = 1 << 8;
    private static final int IEEE = 1 << 9;
    private static final int FP16_OVERFLOW = 1 << 23;
    private static final List<Rounding> ROUNDINGS = List.of(Rounding.values());

    public static Mode of(int rounding, int denormals, boolean dx10Clamp, boolean ieee) {
        return new Mode(rounding | denormals << DENORMAL_SHIFT | (dx10Clamp ? DX10_CLAMP : 0) | (ieee ? IEEE : 0));
    }

    public Mode withField(int shift, int width, int value) {
        int mask = (int) ((1L << width) - 1) << shift;
        return new Mode((bits & ~mask) | (value << shift & mask));
    }

    public Rounding rounding(FloatFormat format) {
        return ROUNDINGS.get(setting(ROUNDING_SHIFT, format));
    }

    public boolean flushesInputs(FloatFormat format) {
        return (setting(DENORMAL_SHIFT, format) & 1) == 0;
    }

    public boolean flushesResults(FloatFormat format) {
        return (setting(DENORMAL_SHIFT, format) & 2) == 0;
    }

    /** Whether the clamp modifier turns NaN into zero. */
    public boolean clampsNanToZero() {
        return (bits & DX10_CLAMP) != 0;
    }

    /** Whether signalling NaNs are quieted and propagated, which also turns the output modifier off. */
    public boolean isIeee() {
        return (bits & IEEE) != 0;
    }

    /** Whether a scaled conversion to 8 bits gives the largest number for what is too large. */
    public boolean saturates() {
        return (bits & FP16_OVERFLOW) != 0;
    }

    private int setting(int shift, FloatFormat format) {
        return bits >> (format == FloatFormat.SINGLE ? shift : shift + 2) & 3;
    }
}
