package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.LaneBuffers;
import dev.wavesmith.amdgpu.emulator.state.Mode;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.Rounding;

/** The result of a vector instruction: its output modifiers, and the part of a register that it goes to. */
final class VectorResult {
    private static final int UNUSED_SIGN_EXTEND = 1;
    private static final int UNUSED_PRESERVE = 2;
    private static final double[] OUTPUT_FACTORS = {1, 2, 4, 0.5};

    private final int vgpr;
    private final int width;
    private final FloatFormat format;
    private final SubDword part;
    private final int preservedBits;
    private final boolean extendsSign;
    private final boolean clamps;
    private final double factor;

    VectorResult(WaveOperands operands, int width, SubDword part, boolean preservesRest) {
        vgpr = operands.register(Slot.DST);
        this.width = width;
        format = WaveOperands.format(width);
        this.part = part;
        preservedBits = preservesRest ? ~part.mask() : 0;
        extendsSign = operands.get(Field.DST_UNUSED) == UNUSED_SIGN_EXTEND;
        clamps = operands.get(Field.CLAMP) != 0;
        factor = OUTPUT_FACTORS[operands.get(Field.OMOD)];
    }

    static VectorResult of(WaveOperands operands) {
        int width = operands.width(operands.opcode().operand(0).type());
        if (operands.instruction().encoding() == Encoding.SDWA) {
            SubDword part = SubDword.numbered(operands.get(Field.DST_SEL));
            if (part != SubDword.DWORD) {
                return new VectorResult(operands, width, part, operands.get(Field.DST_UNUSED) == UNUSED_PRESERVE);
            }
            return new VectorResult(operands, width, width == Short.SIZE ? SubDword.WORD_0 : part, false);
        }
        if (width != Short.SIZE) {
            return new VectorResult(operands, width, SubDword.DWORD, false);
        }
        boolean isHigh = operands.part() == WaveOperands.Part.WHOLE
                ? operands.bit(Field.OP_SEL, WaveOperands.RESULT_BIT)
                : operands.part() == WaveOperands.Part.HIGH;
        return new VectorResult(operands, width, isHigh ? SubDword.WORD_1 : SubDword.WORD_0, !clearsHighHalf(operands));
    }

    /** Up to gfx9 a 16-bit result clears the high half, except in the multiply-adds and operations that gfx9 added. */
    private static boolean clearsHighHalf(WaveOperands operands) {
        GpuOpcode opcode = operands.opcode();
        boolean isOld = opcode.hasEncoding(Encoding.E32, operands.target())
                ? operands.sourceCount() < 3
                : opcode.name().contains("_LEGACY_");
        Target target = operands.target();
        return !target.has(Feature.INSTRUCTIONS_16_BIT) || (target.has(Feature.ZEROES_HIGH_16_BITS) && isOld);
    }

    int width() {
        return width;
    }

    FloatFormat format() {
        return format;
    }

    /** Writes exact integer results, which saturate if the instruction clamps. */
    void writeIntegers(Wave wave, long[] lanes, boolean signed) {
        if (clamps && width < Long.SIZE) {
            long minimum = signed ? -(1L << (width - 1)) : 0;
            long maximum = minimum + (1L << width) - 1;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes[lane] = Math.clamp(lanes[lane], minimum, maximum);
            }
        }
        writeBits(wave, lanes);
    }

    /** Writes numbers, scaled, clamped, rounded and flushed as the instruction and the mode say. */
    void writeNumbers(Wave wave, double[] lanes) {
        writeNumbers(wave, lanes, wave.mode().flushesResults(format));
    }

    void writeNumbers(Wave wave, double[] lanes, boolean flushes) {
        Mode mode = wave.mode();
        int limit = wave.laneLimit();
        Rounding rounding = mode.rounding(format);
        if (clamps || factor != 1 || flushes || rounding != Rounding.NEAREST_EVEN) {
            double scale = mode.isIeee() || !mode.flushesResults(format) ? 1 : factor;
            for (int lane = 0; lane < limit; lane++) {
                double value = format.round(lanes[lane] * scale, rounding);
                value = flushes ? format.flush(value) : value;
                lanes[lane] = clamps ? clamped(value, mode) : value;
            }
        }
        if (width == Integer.SIZE && part == SubDword.DWORD && isContiguous(wave.enabledLanes(), limit)) {
            int[] register = wave.vector(vgpr);
            for (int lane = 0; lane < limit; lane++) {
                register[lane] = Float.floatToRawIntBits((float) lanes[lane]);
            }
            return;
        }
        long[] bits = wave.buffers().integers(LaneBuffers.RESULT);
        for (int lane = 0; lane < limit; lane++) {
            bits[lane] = format.bitsOf(lanes[lane]);
        }
        writeBits(wave, bits);
    }

    private static double clamped(double value, Mode mode) {
        return Double.isNaN(value) && mode.clampsNanToZero() ? 0 : Math.clamp(value, 0, 1);
    }

    private static boolean isContiguous(long enabled, int limit) {
        return Long.bitCount(enabled) == limit;
    }

    /** Writes the low bits of each enabled lane. */
    void writeBits(Wave wave, long[] lanes) {
        long enabled = wave.enabledLanes();
        int limit = wave.laneLimit();
        int[] low = wave.vector(vgpr);
        if (part == SubDword.DWORD && isContiguous(enabled, limit)) {
            for (int lane = 0; lane < limit; lane++) {
                low[lane] = (int) lanes[lane];
            }
        } else {
            for (int lane = 0; lane < limit; lane++) {
                if ((enabled >>> lane & 1) != 0) {
                    low[lane] = (low[lane] & preservedBits) | part.place((int) lanes[lane], extendsSign);
                }
            }
        }
        if (width == Long.SIZE) {
            int[] high = wave.vector(vgpr + 1);
            for (int lane = 0; lane < limit; lane++) {
                if ((enabled >>> lane & 1) != 0) {
                    high[lane] = (int) (lanes[lane] >>> Integer.SIZE);
                }
            }
        }
    }
}
