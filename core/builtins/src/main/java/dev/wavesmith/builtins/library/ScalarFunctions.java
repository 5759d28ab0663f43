package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import java.util.List;

/** One lane of the integer, common and relational functions. */
final class ScalarFunctions {
    private static final int NARROW_PRODUCT_BITS = 24;

    private ScalarFunctions() {}

    static Term integer(Call call, List<Term> arguments) {
        boolean unsigned = call.overload().isUnsigned(0);
        Term x = arguments.getFirst();
        Term y = arguments.get(Math.min(1, arguments.size() - 1));
        Term z = arguments.getLast();
        Term no = call.code().term(call.code().b.bool(false));
        Opcode shiftRight = unsigned ? Opcode.LSHR : Opcode.ASHR;
        return switch (call.builtin()) {
            case ABS -> unsigned ? x : x.max(x.negated());
            case ABS_DIFF -> max(x, y, unsigned).minus(min(x, y, unsigned));
            case CLZ -> x.call(Intrinsic.CTLZ, no);
            case CTZ -> x.call(Intrinsic.CTTZ, no);
            case POPCOUNT -> x.call(Intrinsic.CTPOP);
            case ADD_SAT -> x.call(unsigned ? Intrinsic.UADD_SAT : Intrinsic.SADD_SAT, y);
            case SUB_SAT -> x.call(unsigned ? Intrinsic.USUB_SAT : Intrinsic.SSUB_SAT, y);
            case HADD -> x.and(y).plus(x.xor(y).apply(shiftRight, x.of(1)));
            case RHADD -> x.or(y).minus(x.xor(y).apply(shiftRight, x.of(1)));
            case ROTATE -> x.call(Intrinsic.FSHL, x, y);
            case UPSAMPLE ->
                x.resized(call.type().scalar(), true)
                        .shiftedLeft(x.type().bits())
                        .or(y.resized(call.type().scalar(), true));
            case MUL24 -> narrow(x, shiftRight).times(narrow(y, shiftRight));
            case MAD24 -> narrow(x, shiftRight).times(narrow(y, shiftRight)).plus(z);
            case MUL_HI -> highProduct(x, y, unsigned);
            case MAD_HI -> highProduct(x, y, unsigned).plus(z);
            default -> saturatedMultiplyAdd(x, y, z, unsigned);
        };
    }

    private static Term narrow(Term x, Opcode shiftRight) {
        int unused = x.type().bits() - NARROW_PRODUCT_BITS;
        return x.shiftedLeft(unused).apply(shiftRight, x.of(unused));
    }

    /** Needs no integer wider than 64 bits. */
    private static Term highProduct(Term x, Term y, boolean unsigned) {
        int bits = x.type().bits();
        if (bits < Long.SIZE) {
            Type wide = bits < Integer.SIZE ? Type.I32 : Type.I64;
            return x.resized(wide, unsigned)
                    .times(y.resized(wide, unsigned))
                    .shiftedRight(bits)
                    .resized(x.type(), true);
        }
        int half = bits / 2;
        long mask = (1L << half) - 1;
        Term first = x.shiftedRight(half)
                .times(y.and(mask))
                .plus(x.and(mask).times(y.and(mask)).shiftedRight(half));
        Term second = x.and(mask).times(y.shiftedRight(half)).plus(first.and(mask));
        Term high = x.shiftedRight(half)
                .times(y.shiftedRight(half))
                .plus(first.shiftedRight(half))
                .plus(second.shiftedRight(half));
        return unsigned ? high : high.minus(signOf(x).and(y)).minus(signOf(y).and(x));
    }

    private static Term saturatedMultiplyAdd(Term x, Term y, Term z, boolean unsigned) {
        Term low = x.times(y).plus(z);
        Term high = highProduct(x, y, unsigned).plus(low.test(Predicate.ULT, z).resized(x.type(), true));
        if (unsigned) {
            return high.is(0).choose(low, x.of(-1));
        }
        Term signedHigh = high.plus(signOf(z));
        return signedHigh
                .is(signOf(low))
                .choose(low, signOf(signedHigh).xor(x.of(-1).shiftedRight(1)));
    }

    private static Term signOf(Term x) {
        return x.apply(Opcode.ASHR, x.of(x.type().bits() - 1));
    }

    static Term min(Term x, Term y, boolean unsigned) {
        return unsigned ? x.call(Intrinsic.UMIN, y) : x.min(y);
    }

    static Term max(Term x, Term y, boolean unsigned) {
        return unsigned ? x.call(Intrinsic.UMAX, y) : x.max(y);
    }

    static Term common(Call call, List<Term> arguments) {
        boolean unsigned = call.overload().isUnsigned(0);
        Term x = arguments.getFirst();
        Term y = arguments.get(Math.min(1, arguments.size() - 1));
        Term z = arguments.getLast();
        return switch (call.builtin()) {
            case MIN -> min(x, y, unsigned);
            case MAX -> max(x, y, unsigned);
            case CLAMP -> min(max(x, y, unsigned), z, unsigned);
            case DEGREES -> x.times(180 / Math.PI);
            case RADIANS -> x.times(Math.PI / 180);
            case MIX -> y.minus(x).call(Intrinsic.FMULADD, z, x);
            case STEP -> x.of(1).unless(y.below(x), 0);
            case SIGN -> x.of(1).withSignOf(x).unless(x.is(0), x).unless(x.isNan(), 0);
            default -> {
                Term t = z.minus(x).over(y.minus(x)).max(x.of(0)).min(x.of(1));
                yield t.times(t).times(t.fma(-2, x.of(3)));
            }
        };
    }

    static Term comparison(Call call, List<Term> arguments) {
        Term x = arguments.getFirst();
        Term y = arguments.getLast();
        Term holds = switch (call.builtin()) {
            case ISEQUAL -> x.is(y);
            case ISNOTEQUAL -> x.test(Predicate.FUNE, y);
            case ISGREATER -> x.above(y);
            case ISGREATEREQUAL -> x.test(Predicate.FOGE, y);
            case ISLESS -> x.below(y);
            case ISLESSEQUAL -> x.test(Predicate.FOLE, y);
            case ISLESSGREATER -> x.test(Predicate.FONE, y);
            case ISORDERED -> x.test(Predicate.FORD, y);
            case ISUNORDERED, ISNAN -> x.test(Predicate.FUNO, y);
            case ISFINITE -> x.isFinite();
            case ISINF -> x.isInfinite();
            case ISNORMAL ->
                x.isFinite().and(x.abs().test(Predicate.FOGE, x.of(Math.scalb(1.0, 2 - x.exponentLimit()))));
            default -> x.hasSignBit();
        };
        return holds.resized(call.type().scalar(), !call.type().isVector());
    }

    static Term select(Call call, List<Term> arguments) {
        Term x = arguments.getFirst();
        Term y = arguments.get(1);
        Term mask = arguments.getLast();
        if (call.builtin() == Builtin.BITSELECT) {
            return x.bits().and(mask.bits().not()).or(y.bits().and(mask.bits())).cast(Opcode.BITCAST, x.type());
        }
        return call.type().isVector() ? mask.below(0).choose(y, x) : mask.is(0).choose(x, y);
    }
}
