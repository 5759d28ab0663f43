package dev.wavesmith.optimizer.fold;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.optimizer.analysis.BitFacts;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates scalar operations whose first operand is a float no wider than {@code double}. Arithmetic is done in
 * {@code double} and rounded again, which for the basic operations on narrower formats gives the correctly rounded
 * result. What reads or gives a subnormal number is left to the GPU, whose mode may flush it.
 */
final class FloatFolding {
    private static final int NEGATIVE_ZERO_CLASS = 5;

    private FloatFolding() {}

    static @Nullable Constant fold(Instruction instruction, Type type, Constant[] operands, Constants constants) {
        ConstantFloat first = (ConstantFloat) operands[0];
        if (first.type().bits() > Double.SIZE || (type.isFloat() && type.bits() > Double.SIZE)) {
            return null;
        }
        long sign = 1L << (first.type().bits() - 1);
        Intrinsic intrinsic = instruction.intrinsic();
        if (instruction.opcode() == Opcode.FNEG || intrinsic == Intrinsic.FABS) {
            return constants.floatBits(type, intrinsic == Intrinsic.FABS ? first.bits() & ~sign : first.bits() ^ sign);
        }
        if (intrinsic == Intrinsic.COPYSIGN && operands[1] instanceof ConstantFloat second) {
            return constants.floatBits(type, (first.bits() & ~sign) | (second.bits() & sign));
        }
        if (intrinsic == Intrinsic.IS_FPCLASS && operands[1] instanceof ConstantInt test) {
            return constants.bool((test.signedValue() >>> classOf(first) & 1) != 0);
        }
        double[] inputs =
                new double[instruction.opcode() == Opcode.CALL ? instruction.argumentCount() : operands.length];
        for (int i = 0; i < inputs.length; i++) {
            if (!(operands[i] instanceof ConstantFloat input) || isSubnormal(input)) {
                return null;
            }
            inputs[i] = input.value();
        }
        return switch (instruction.opcode()) {
            case FCMP -> constants.bool(instruction.predicate().holdsFor(inputs[0], inputs[1]));
            case FPTOSI, FPTOUI -> Math.abs(inputs[0]) < 0x1p63 ? constants.integer(type, (long) inputs[0]) : null;
            default -> {
                double exact = instruction.opcode() == Opcode.CALL
                        ? intrinsic(intrinsic, type, inputs)
                        : arithmetic(instruction.opcode(), inputs);
                ConstantFloat result = Double.isNaN(exact) ? null : constants.floating(type, exact);
                yield result == null || isSubnormal(result) ? null : result;
            }
        };
    }

    /** The bit of {@code llvm.is.fpclass}: two for NaNs, and then the other classes in their order on the number line. */
    private static int classOf(ConstantFloat number) {
        double value = number.value();
        if (Double.isNaN(value)) {
            return (int) (number.bits() >>> (((FloatType) number.type()).fractionBits() - 1)) & 1;
        }
        int distance = value == 0 ? 0 : isSubnormal(number) ? 1 : Double.isFinite(value) ? 2 : 3;
        boolean isNegative = (number.bits() >>> (number.type().bits() - 1) & 1) != 0;
        return isNegative ? NEGATIVE_ZERO_CLASS - distance : NEGATIVE_ZERO_CLASS + 1 + distance;
    }

    private static boolean isSubnormal(ConstantFloat value) {
        FloatType type = (FloatType) value.type();
        long magnitude = value.bits() & BitFacts.mask(type.bits() - 1);
        return magnitude != 0 && magnitude >>> type.fractionBits() == 0;
    }

    /** NaN for no answer: which NaN an operation gives is for the GPU to say. */
    private static double arithmetic(Opcode opcode, double[] inputs) {
        return switch (opcode) {
            case FADD -> inputs[0] + inputs[1];
            case FSUB -> inputs[0] - inputs[1];
            case FMUL -> inputs[0] * inputs[1];
            case FDIV -> inputs[0] / inputs[1];
            case FREM -> inputs[0] % inputs[1];
            case FPEXT, FPTRUNC -> inputs[0];
            default -> Double.NaN;
        };
    }

    private static double intrinsic(Intrinsic intrinsic, Type type, double[] inputs) {
        return switch (intrinsic) {
            case FLOOR -> Math.floor(inputs[0]);
            case CEIL -> Math.ceil(inputs[0]);
            case TRUNC -> inputs[0] < 0 ? Math.ceil(inputs[0]) : Math.floor(inputs[0]);
            case RINT, NEARBYINT, ROUNDEVEN -> Math.rint(inputs[0]);
            case SQRT -> Math.sqrt(inputs[0]);
            case CANONICALIZE -> inputs[0];
            case MINNUM, MINIMUM, MINIMUMNUM -> Math.min(inputs[0], inputs[1]);
            case MAXNUM, MAXIMUM, MAXIMUMNUM -> Math.max(inputs[0], inputs[1]);
            case FMA, FMULADD -> fusedMultiplyAdd(type, inputs);
            default -> Double.NaN;
        };
    }

    private static double fusedMultiplyAdd(Type type, double[] inputs) {
        if (type == Type.FLOAT) {
            return Math.fma((float) inputs[0], (float) inputs[1], (float) inputs[2]);
        }
        return type == Type.DOUBLE ? Math.fma(inputs[0], inputs[1], inputs[2]) : Double.NaN;
    }
}
