package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.DenormalMode;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Type;

/**
 * The floating-point settings of the MODE register while a function runs. Rounding is always to nearest even.
 *
 * @param singleDenormals for {@code float}
 * @param otherDenormals for {@code half} and {@code double}
 * @param ieee whether signalling NaNs are quieted, which also turns output modifiers off
 * @param dx10Clamp whether clamping turns a NaN into zero
 */
public record FloatMode(Denormals singleDenormals, Denormals otherDenormals, boolean ieee, boolean dx10Clamp) {
    /**
     * What happens to denormal numbers.
     *
     * @param isDynamic whether a caller may have chosen otherwise; an entry point then keeps them
     */
    public record Denormals(boolean keepsInputs, boolean keepsResults, boolean isDynamic) {
        /** The hardware flushes with the sign kept, so it cannot do "positive-zero". */
        private static Denormals of(DenormalMode mode) {
            return new Denormals(
                    mode.inputs() != DenormalMode.Handling.PRESERVE_SIGN,
                    mode.results() != DenormalMode.Handling.PRESERVE_SIGN,
                    mode.inputs() == DenormalMode.Handling.DYNAMIC || mode.results() == DenormalMode.Handling.DYNAMIC);
        }

        /** Whether both inputs and results are certain to be flushed to zero. */
        public boolean flushes() {
            return !keepsInputs && !keepsResults;
        }

        /** The two bits in the MODE register and in a kernel descriptor. */
        public int encoding() {
            return (keepsInputs ? 1 : 0) | (keepsResults ? 2 : 0);
        }
    }

    public static FloatMode of(Function function) {
        AttributeSet attributes = function.attributes();
        boolean ieeeByDefault = !function.callingConvention().isShader()
                && !function.callingConvention().isChain();
        return new FloatMode(
                Denormals.of(attributes.denormalMode(Float.SIZE)),
                Denormals.of(attributes.denormalMode(Double.SIZE)),
                FunctionAttribute.IEEE.flag(function, ieeeByDefault),
                FunctionAttribute.DX10_CLAMP.flag(function, true));
    }

    /** The setting for a floating-point type, or a vector of one. */
    public Denormals denormals(Type type) {
        return type.scalar().bits() == Float.SIZE ? singleDenormals : otherDenormals;
    }
}
