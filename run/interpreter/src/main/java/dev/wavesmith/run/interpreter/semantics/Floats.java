package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Latitude;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.ValueCell;

/**
 * The floating-point instructions. They are computed in double precision and then rounded, which for the narrower
 * formats gives the correctly rounded result.
 */
public final class Floats {
    /** The error that a fast-math flag is taken to allow where it permits another algorithm. */
    static final double FAST_MATH_ULPS = 3;

    private Floats() {}

    static Action of(Instruction instruction, Routine routine) {
        double ulps = allowedUlps(instruction);
        Action.Body body = switch (instruction.opcode()) {
            case FADD -> sum(instruction, routine, 1);
            case FSUB -> sum(instruction, routine, -1);
            case FMUL -> x -> x.setApproximately(x.number(0) * x.number(1), instruction.has(Flags.REASSOC) ? ulps : 0);
            case FDIV -> x -> x.setApproximately(x.number(0) / x.number(1), ulps);
            case FREM -> x -> x.setNumber(x.number(0) % x.number(1));
            case FNEG -> x -> x.set(x.bits(0) ^ signBit(x));
            default -> x -> x.set(instruction.predicate().holdsFor(x.number(0), x.number(1)));
        };
        return withFastMath(instruction, body);
    }

    /** The error that {@code !fpmath} or fast-math flags allow in an operation that is otherwise correctly rounded. */
    static double allowedUlps(Instruction instruction) {
        MetadataNode accuracy = instruction.metadata("fpmath");
        double stated =
                accuracy != null && accuracy.operandCount() > 0 && accuracy.value(0) instanceof ConstantFloat ulps
                        ? ulps.value()
                        : 0;
        boolean isFast = (instruction.flags() & (Flags.AFN | Flags.ARCP | Flags.REASSOC | Flags.CONTRACT)) != 0;
        return Math.max(stated, isFast ? FAST_MATH_ULPS : 0);
    }

    /** A lane-wise action that also honours {@code nnan}, {@code ninf} and {@code nsz}. */
    static Action withFastMath(Instruction instruction, Action.Body body) {
        int flags = instruction.flags();
        if ((flags & (Flags.NNAN | Flags.NINF | Flags.NSZ)) == 0) {
            return Action.laneWise(body);
        }
        return Action.laneWise(x -> {
            body.run(x);
            for (int index = 0; index < x.count(); index++) {
                x.poisonIf(isExcluded(x, x.register(index), flags));
            }
            x.poisonIf(isExcluded(x, x.result(), flags));
            boolean isZero = x.result().type().scalar().isFloat() && x.frame().number(x.result(), x.lane()) == 0;
            if (isZero && (flags & Flags.NSZ) != 0 && !x.latitude().takesUsualChoice()) {
                x.setNumber(-x.frame().number(x.result(), x.lane()));
            }
        });
    }

    private static boolean isExcluded(Operands x, ValueCell register, int flags) {
        double value = register.type().scalar().isFloat() ? x.frame().number(register, x.lane()) : 0;
        return (Double.isNaN(value) && (flags & Flags.NNAN) != 0)
                || (Double.isInfinite(value) && (flags & Flags.NINF) != 0);
    }

    private static Action.Body sum(Instruction sum, Routine routine, int sign) {
        Type type = sum.type().scalar();
        Action.Body separate = x -> {
            double left = x.number(0);
            double right = sign * x.number(1);
            double total = left + right;
            x.setNumber(
                    sum.has(Flags.REASSOC)
                            ? x.latitude()
                                    .blur(total, FAST_MATH_ULPS * Latitude.ulp(type, Math.abs(left) + Math.abs(right)))
                            : total);
        };
        return orFused(orFused(separate, sum, 0, routine, sign), sum, 1, routine, sign);
    }

    /** With {@code contract} on both, a sum may take an operand that is a product before that is rounded. */
    private static Action.Body orFused(Action.Body otherwise, Instruction sum, int side, Routine routine, int sign) {
        if (!(sum.operand(side) instanceof Instruction product
                && product.is(Opcode.FMUL)
                && product.has(Flags.CONTRACT)
                && sum.has(Flags.CONTRACT))) {
            return otherwise;
        }
        ValueCell left = routine.register(product.operand(0));
        ValueCell right = routine.register(product.operand(1));
        int productSign = side == 0 ? 1 : sign;
        int addendSign = side == 0 ? sign : 1;
        return x -> {
            if (x.latitude().takesUsualChoice()) {
                x.setNumber(fma(
                        sum.type().scalar(),
                        productSign * x.number(left),
                        x.number(right),
                        addendSign * x.number(1 - side)));
            } else {
                otherwise.run(x);
            }
        };
    }

    /** {@code a * b + c}, such that rounding it to the type is the only rounding. */
    public static double fma(Type type, double a, double b, double c) {
        return type == Type.BFLOAT
                ? FloatFormat.sumToOdd(a * b, c)
                : format(type).fma(a, b, c, Rounding.NEAREST_EVEN);
    }

    /** Sets {@code a * b + c}, fused or not. */
    public static void multiplyAdd(Operands x) {
        Type type = x.result().type().scalar();
        if (x.latitude().takesUsualChoice()) {
            x.setNumber(fma(type, x.number(0), x.number(1), x.number(2)));
        } else {
            x.setNumber(x.latitude().flush(type, Latitude.round(type, x.number(0) * x.number(1))) + x.number(2));
        }
    }

    public static FloatFormat format(Type type) {
        if (type == Type.FLOAT || type == Type.DOUBLE || type == Type.HALF) {
            return type == Type.FLOAT
                    ? FloatFormat.SINGLE
                    : type == Type.DOUBLE ? FloatFormat.DOUBLE : FloatFormat.HALF;
        }
        throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter cannot do this with " + type);
    }

    /** The sign bit of the first operand. */
    public static long signBit(Operands x) {
        if (x.width(0) > Double.SIZE) {
            format(x.register(0).type().scalar());
        }
        return 1L << (x.width(0) - 1);
    }

    /** Rounds to the nearest integer, and halves away from zero. */
    public static double roundAwayFromZero(double value) {
        double whole = Math.floor(Math.abs(value));
        return Math.copySign(Math.abs(value) - whole >= 0.5 ? whole + 1 : whole, value);
    }

    /** C's {@code pow}, which differs from Java's for a base of 1 and for -1 to an infinite power. */
    public static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    /** Exact for powers of two. */
    public static double log2(double value) {
        if (!Double.isFinite(value) || value <= 0) {
            return StrictMath.log(value);
        }
        int exponent = FloatFunctions.exponent(value * Math.sqrt(0.5));
        return exponent + StrictMath.log(Math.scalb(value, -exponent)) / StrictMath.log(2);
    }
}
