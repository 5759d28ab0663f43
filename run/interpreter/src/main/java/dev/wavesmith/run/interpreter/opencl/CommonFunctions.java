package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Latitude;
import dev.wavesmith.run.interpreter.machine.Operands;
import java.util.Arrays;

/** OpenCL's common, geometric and relational functions. */
final class CommonFunctions {
    private static final double ULPS = 4;

    private CommonFunctions() {}

    static Action common(Builtin builtin) {
        return Action.laneWise(
                switch (builtin) {
                    case CLAMP ->
                        x -> x.setNumber(FloatFunctions.minimumNumber(
                                FloatFunctions.maximumNumber(x.number(0), x.number(1)), x.number(2)));
                    case MAX -> x -> x.setNumber(FloatFunctions.maximumNumber(x.number(0), x.number(1)));
                    case MIN -> x -> x.setNumber(FloatFunctions.minimumNumber(x.number(0), x.number(1)));
                    case DEGREES -> x -> x.setApproximately(Math.toDegrees(x.number(0)), ULPS);
                    case RADIANS -> x -> x.setApproximately(Math.toRadians(x.number(0)), ULPS);
                    case MIX -> x -> setSum(x, x.number(0), (x.number(1) - x.number(0)) * x.number(2));
                    case SIGN -> x -> x.setNumber(Double.isNaN(x.number(0)) ? 0 : Math.signum(x.number(0)));
                    case STEP -> x -> x.setNumber(x.number(1) < x.number(0) ? 0 : 1);
                    default ->
                        x -> {
                            double t = (x.number(2) - x.number(0)) / (x.number(1) - x.number(0));
                            t = FloatFunctions.minimumNumber(FloatFunctions.maximumNumber(t, 0), 1);
                            x.setApproximately(t * t * (3 - 2 * t), 2 * ULPS);
                        };
                });
    }

    /** The error of a sum is relative to its terms, not to what is left of them. A term may overflow on its own. */
    private static void setSum(Operands x, double... terms) {
        if (!x.latitude().takesUsualChoice()) {
            Arrays.setAll(terms, index -> Latitude.round(x.result().type().scalar(), terms[index]));
        }
        double magnitude = Arrays.stream(terms).map(Math::abs).sum();
        x.setNumber(x.latitude()
                .blur(
                        Arrays.stream(terms).sum(),
                        ULPS * Latitude.ulp(x.result().type().scalar(), magnitude)));
    }

    static Action geometric(Overload overload) {
        Builtin builtin = overload.builtin();
        boolean isFast = overload.precision() == Overload.Precision.FAST;
        double ulps = isFast ? MathActions.REDUCED_ULPS : ULPS;
        return Action.whole(x -> {
            double[] a = lanes(x, 0);
            double[] b = lanes(x, x.count() - 1);
            double[] terms = new double[a.length];
            Arrays.setAll(terms, lane -> builtin == Builtin.DOT ? a[lane] * b[lane] : a[lane] - b[lane]);
            switch (builtin) {
                case DOT -> setSum(x, terms);
                case LENGTH -> x.setApproximately(isFast ? fastLength(x, a) : length(a), ulps);
                case DISTANCE -> x.setApproximately(isFast ? fastLength(x, terms) : length(terms), ulps);
                case NORMALIZE -> normalize(x, a, isFast);
                default -> cross(x, a, b);
            }
        });
    }

    private static double[] lanes(Operands x, int operand) {
        double[] lanes = new double[x.lanes(operand)];
        Arrays.setAll(lanes, lane -> x.atLane(lane).number(operand));
        return lanes;
    }

    private static double length(double[] vector) {
        return Arrays.stream(vector).reduce(0, StrictMath::hypot);
    }

    /** OpenCL defines it as the root of a sum of squares, which may overflow or vanish. */
    private static double fastLength(Operands x, double[] vector) {
        return x.latitude().takesUsualChoice()
                ? length(vector)
                : Math.sqrt(
                        (float) Arrays.stream(vector).map(lane -> lane * lane).sum());
    }

    private static void normalize(Operands x, double[] vector, boolean isFast) {
        boolean isUndefined = isFast && Math.pow(length(vector), 2) > Float.MAX_VALUE;
        if (Arrays.stream(vector).anyMatch(Double::isInfinite)) {
            Arrays.setAll(
                    vector, lane -> Double.isInfinite(vector[lane]) ? Math.signum(vector[lane]) : 0 * vector[lane]);
        }
        double length = isFast ? fastLength(x, vector) : length(vector);
        double ulps = isFast ? MathActions.REDUCED_ULPS : ULPS;
        for (int lane = 0; lane < vector.length; lane++) {
            x.atLane(lane).setApproximately(length == 0 ? vector[lane] : vector[lane] / length, ulps);
            x.poisonIf(isUndefined);
        }
    }

    private static void cross(Operands x, double[] a, double[] b) {
        x.atLane(a.length - 1).setNumber(0);
        for (int lane = 0; lane < 3; lane++) {
            int next = (lane + 1) % 3;
            int last = (lane + 2) % 3;
            setSum(x.atLane(lane), a[next] * b[last], -a[last] * b[next]);
        }
    }

    static Action comparison(Instruction call, Builtin builtin) {
        long truth = call.type().isVector() ? -1 : 1;
        return Action.laneWise(x -> x.set(holds(x, builtin, x.number(0), x.number(x.count() - 1)) ? truth : 0));
    }

    private static boolean holds(Operands x, Builtin builtin, double a, double b) {
        return switch (builtin) {
            case ISEQUAL -> a == b;
            case ISNOTEQUAL -> a != b;
            case ISGREATER -> a > b;
            case ISGREATEREQUAL -> a >= b;
            case ISLESS -> a < b;
            case ISLESSEQUAL -> a <= b;
            case ISLESSGREATER -> a < b || a > b;
            case ISORDERED -> !Double.isNaN(a) && !Double.isNaN(b);
            case ISUNORDERED, ISNAN -> Double.isNaN(a) || Double.isNaN(b);
            case ISFINITE -> Double.isFinite(a);
            case ISINF -> Double.isInfinite(a);
            case ISNORMAL ->
                Double.isFinite(a)
                        && Math.abs(a)
                                >= Latitude.minimumNormal(x.register(0).type().scalar());
            default -> x.signed(0) < 0;
        };
    }

    static Action selection(Instruction call, Builtin builtin) {
        boolean isVector = call.type().isVector();
        return switch (builtin) {
            case BITSELECT -> Action.laneWise(x -> x.set((x.bits(0) & ~x.bits(2)) | (x.bits(1) & x.bits(2))));
            case SELECT ->
                Action.laneWise(x -> {
                    x.copyLane((isVector ? x.signed(2) < 0 : x.bits(2) != 0) ? 1 : 0, x.lane());
                    x.poisonIf(x.isUndefined(2));
                });
            case ALL, ANY ->
                Action.whole(x -> {
                    int negative = 0;
                    for (int lane = 0; lane < x.lanes(0); lane++) {
                        negative += x.atLane(lane).signed(0) < 0 ? 1 : 0;
                    }
                    x.set(builtin == Builtin.ANY ? negative > 0 : negative == x.lanes(0));
                });
            default ->
                Action.raw(x -> {
                    int mask = x.count() - 1;
                    for (int lane = 0; lane < x.lanes(mask); lane++) {
                        int source = (int) Long.remainderUnsigned(x.atLane(lane).bits(mask), (long) mask * x.lanes(0));
                        x.copyLane(source / x.lanes(0), source % x.lanes(0));
                        x.poisonIf(x.isUndefined(mask));
                    }
                });
        };
    }
}
