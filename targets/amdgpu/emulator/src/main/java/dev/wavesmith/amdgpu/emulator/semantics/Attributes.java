package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The interpolation of a pixel's attributes. Each channel has three values for a primitive: that at the first vertex, and
 * the differences to the other two. M0 says where they are, and every fourth quad starts another primitive.
 */
final class Attributes {
    private static final int LANES_OF_PRIMITIVE = 16;
    private static final int QUAD = 4;

    // As the lanes of a quad hold them.
    private static final int P0 = 0;
    private static final int P10 = 1;
    private static final int P20 = 2;

    private final Surroundings surroundings;

    @FunctionalInterface
    private interface Formula {
        double at(Wave wave, int lane);
    }

    Attributes(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    /** Null for any other instruction. */
    @Nullable
    WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            case LDS_PARAM_LOAD -> spread(o);
            case V_INTERP_MOV_F32 -> copy(o, (o.constant(0) + 1) % 3);
            case V_INTERP_P1_F32, V_INTERP_P1LL_F16 -> sum(o, stored(o, P10), 0, stored(o, P0));
            case V_INTERP_P1LV_F16 ->
                sum(o, stored(o, P10), 0, (wave, lane) -> half(vgpr(o, 2, wave, lane), o.get(Field.HIGH) != 0));
            case V_INTERP_P2_F32, V_INTERP_P2_F16 -> sum(o, stored(o, P20), 0, source(o, 2, -1));
            case V_INTERP_P10_F32, V_INTERP_P10_F16_F32, V_INTERP_P10_RTZ_F16_F32 ->
                sum(o, source(o, 0, P10), 1, source(o, 2, P0));
            case V_INTERP_INREG_P2_F32, V_INTERP_P2_F16_F32, V_INTERP_P2_RTZ_F16_F32 ->
                sum(o, source(o, 0, P20), 1, source(o, 2, -1));
            default -> null;
        };
    }

    private int bits(WaveOperands operands, Wave wave, int lane, int value) {
        long attribute = ((Immediate) operands.instruction().operand(Slot.ATTRIBUTE)).bits();
        return Float.floatToRawIntBits(
                surroundings.number(wave.scalar(WaveRegisters.M0), attribute, lane / LANES_OF_PRIMITIVE, value));
    }

    private Formula stored(WaveOperands operands, int value) {
        boolean isHalf = operands.opcode().name().endsWith("F16");
        return (wave, lane) -> {
            int bits = bits(operands, wave, lane, value);
            return isHalf ? half(bits, operands.get(Field.HIGH) != 0) : Float.intBitsToFloat(bits);
        };
    }

    /** A source in the lane of the quad that holds {@code value}, active or not; or with -1 in the lane itself. */
    private static Formula source(WaveOperands operands, int position, int value) {
        OperandSpec spec = operands.sourceSpec(position);
        boolean isHigh = operands.bit(Field.OP_SEL, spec.sourceNumber());
        return (wave, lane) -> {
            int bits = vgpr(operands, position, wave, value < 0 ? lane : (lane & -QUAD) + value);
            double number = spec.type() == ValueType.F16 ? half(bits, isHigh) : Float.intBitsToFloat(bits);
            number = operands.bit(Field.ABS, spec.sourceNumber()) ? Math.abs(number) : number;
            return operands.bit(Field.NEG, spec.sourceNumber()) ? -number : number;
        };
    }

    private static int vgpr(WaveOperands operands, int position, Wave wave, int lane) {
        return wave.vector(((Register) operands.sourceOperand(position)).index())[lane];
    }

    private static double half(int bits, boolean isHigh) {
        return Float.float16ToFloat((short) (isHigh ? bits >>> Short.SIZE : bits));
    }

    private static WaveAction sum(WaveOperands operands, Formula difference, int weightPosition, Formula start) {
        Formula weight = source(operands, weightPosition, -1);
        VectorResult result = operands.result();
        return wave -> {
            double[] lanes = new double[wave.size()];
            Arrays.setAll(
                    lanes, lane -> Math.fma(difference.at(wave, lane), weight.at(wave, lane), start.at(wave, lane)));
            result.writeNumbers(wave, lanes);
        };
    }

    private WaveAction copy(WaveOperands operands, int value) {
        VectorResult result = operands.result();
        return wave -> {
            long[] lanes = new long[wave.size()];
            Arrays.setAll(lanes, lane -> bits(operands, wave, lane, value));
            result.writeBits(wave, lanes);
        };
    }

    /** The hardware may write whole quads by itself. Nothing is sure to, so code has to switch them on. */
    private WaveAction spread(WaveOperands operands) {
        VectorResult result = operands.result();
        return wave -> {
            long[] lanes = new long[wave.size()];
            Arrays.setAll(lanes, lane -> bits(operands, wave, lane, lane % QUAD));
            result.writeBits(wave, lanes);
        };
    }
}
