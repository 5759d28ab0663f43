package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.FloatClasses;
import java.util.function.UnaryOperator;

/** Square roots, correctly rounded unless flags or {@code !fpmath} allow the hardware's estimate. */
final class SquareRoot {
    private static final int ITS_OWN_ROOT =
            FloatClasses.NEGATIVE_ZERO | FloatClasses.POSITIVE_ZERO | FloatClasses.POSITIVE_INFINITY;

    // Below these, the residuals of the refinement would underflow.
    private static final double LEAST_UNSCALED_FLOAT = 0x1p-96;
    private static final double LEAST_UNSCALED_DOUBLE = 0x1p-767;

    // Even exponents that lift the least number above those.
    private static final int DENORMAL_SCALE = 32;
    private static final int FLOAT_SCALE = 64;
    private static final int DOUBLE_SCALE = 256;

    private SquareRoot() {}

    static Value of(FloatCode code) {
        Value x = code.original.operand(0);
        if (code.type == Type.DOUBLE) {
            return scaled(code, x, LEAST_UNSCALED_DOUBLE, DOUBLE_SCALE, y -> byNewton(code, y, 2));
        }
        boolean estimates = code.allowedUlps() >= 1;
        if (code.type == Type.HALF || code.allows(Flags.AFN) || (estimates && !code.mayBeDenormal(x))) {
            return code.call(Intrinsic.AMDGCN_SQRT, x);
        }
        if (estimates) {
            return scaled(code, x, Float.MIN_NORMAL, DENORMAL_SCALE, y -> code.call(Intrinsic.AMDGCN_SQRT, y));
        }
        return scaled(code, x, LEAST_UNSCALED_FLOAT, FLOAT_SCALE, y -> byNewton(code, y, 1));
    }

    private static Value scaled(FloatCode code, Value x, double least, int exponent, UnaryOperator<Value> root) {
        Value isTiny = code.isBelow(x, least);
        Value result = root.apply(code.scale(x, code.exponentOrZero(isTiny, exponent)));
        return code.scale(result, code.exponentOrZero(isTiny, -exponent / 2));
    }

    /** One step of Goldschmidt's iteration on the root and half its reciprocal, then Newton steps on the root. */
    private static Value byNewton(FloatCode code, Value x, int steps) {
        Value estimate = code.call(Intrinsic.AMDGCN_RSQ, x);
        Value root = code.b.fmul(x, estimate);
        Value halfReciprocal = code.times(estimate, 0.5);
        Value error = code.residual(code.constant(0.5), halfReciprocal, root);
        root = code.fma(root, error, root);
        halfReciprocal = code.fma(halfReciprocal, error, halfReciprocal);
        for (int step = 0; step < steps; step++) {
            root = code.fma(code.residual(x, root, root), halfReciprocal, root);
        }
        return code.b.select(code.isOfClass(x, ITS_OWN_ROOT), x, root);
    }
}
