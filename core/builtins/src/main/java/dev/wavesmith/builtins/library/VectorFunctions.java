package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The functions whose result mixes the lanes of their arguments. */
final class VectorFunctions {
    private VectorFunctions() {}

    static Term geometric(Call call) {
        List<Term> x = call.lanes(0).stream().map(MathFunctions::widened).toList();
        List<Term> y = call.lanes(call.argumentCount() - 1).stream()
                .map(MathFunctions::widened)
                .toList();
        boolean isFast = call.overload().precision() == Overload.Precision.FAST;
        if (isFast) {
            call.code().b.setFastMath(Flags.AFN | Flags.ARCP);
        }
        List<Term> result = switch (call.builtin()) {
            case DOT -> List.of(dot(x, y));
            case CROSS -> cross(x, y);
            case LENGTH -> List.of(length(x, isFast));
            case DISTANCE -> List.of(length(difference(x, y), isFast));
            default -> normalize(isFast ? x : inSafeRange(x));
        };
        return call.code()
                .vector(result.stream()
                        .map(lane -> MathFunctions.narrowed(lane, call.type().scalar()))
                        .toList());
    }

    private static Term dot(List<Term> x, List<Term> y) {
        Term sum = x.getFirst().times(y.getFirst());
        for (int i = 1; i < x.size(); i++) {
            sum = x.get(i).call(Intrinsic.FMULADD, y.get(i), sum);
        }
        return sum;
    }

    private static List<Term> cross(List<Term> x, List<Term> y) {
        List<Term> product =
                new ArrayList<>(Collections.nCopies(x.size(), x.getFirst().of(0)));
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            product.set(
                    i,
                    x.get(j)
                            .call(
                                    Intrinsic.FMULADD,
                                    y.get(k),
                                    x.get(k).times(y.get(j)).negated()));
        }
        return product;
    }

    private static List<Term> difference(List<Term> x, List<Term> y) {
        List<Term> difference = new ArrayList<>();
        for (int i = 0; i < x.size(); i++) {
            difference.add(x.get(i).minus(y.get(i)));
        }
        return difference;
    }

    private static Term length(List<Term> x, boolean isFast) {
        return x.size() == 1
                ? x.getFirst().abs()
                : isFast ? Powers.sumOfSquares(x).sqrt() : Powers.length(x);
    }

    /** The same direction with a length near 1. Infinite components count as 1, and the others then as 0. */
    private static List<Term> inSafeRange(List<Term> x) {
        Term largest = Powers.largestMagnitude(x);
        Term isInfinite = largest.isInfinite();
        List<Term> finite = x.stream()
                .map(lane -> lane.unless(
                        isInfinite,
                        lane.times(0).unless(lane.isInfinite(), lane.of(1).withSignOf(lane))))
                .toList();
        return Powers.scaledDown(finite, largest.exponent().unless(isInfinite, 0));
    }

    private static List<Term> normalize(List<Term> x) {
        Term square = Powers.sumOfSquares(x);
        Term factor = square.of(1).over(square.sqrt()).unless(square.is(0), 1);
        return x.stream().map(lane -> lane.times(factor)).toList();
    }

    static Term anyOrAll(Call call) {
        return call.lanes(0).stream()
                .reduce(call.builtin() == Builtin.ALL ? Term::and : Term::or)
                .orElseThrow()
                .below(0)
                .resized(call.type(), true);
    }

    static Term shuffle(Call call) {
        List<Term> choices = call.lanes(0);
        if (call.builtin() == Builtin.SHUFFLE2) {
            choices.addAll(call.lanes(1));
        }
        return call.code()
                .vector(call.lanes(call.argumentCount() - 1).stream()
                        .map(mask -> pick(choices, mask.resized(Type.I32, true)))
                        .toList());
    }

    /** One select for each bit of the index that counts. */
    private static Term pick(List<Term> choices, Term index) {
        if (choices.size() == 1) {
            return choices.getFirst();
        }
        int half = Integer.highestOneBit(choices.size() - 1);
        return index.hasAny(half)
                .choose(pick(choices.subList(half, choices.size()), index), pick(choices.subList(0, half), index));
    }

    /** {@code vload} and {@code vstore}. Only the {@code a} forms know more of the alignment than an element's. */
    static Term access(Call call) {
        Code code = call.code();
        Builtin builtin = call.builtin();
        boolean isStore = call.type().isVoid();
        boolean isAligned = builtin == Builtin.VLOADA_HALF || builtin == Builtin.VSTOREA_HALF;
        Type type = isStore ? call.argument(0).type() : call.type();
        Type element = builtin == Builtin.VLOAD || builtin == Builtin.VSTORE ? type.scalar() : Type.HALF;
        int stride = isAligned && type.lanes() == 3 ? 4 : type.lanes();
        long alignment = (long) (isAligned ? stride : 1) * element.bits() / Byte.SIZE;
        Value address = code.b
                .gep(
                        code.b.types().array(element, stride),
                        call.argument(call.argumentCount() - 1).value(),
                        call.argument(call.argumentCount() - 2).value())
                .setFlags(Flags.INBOUNDS);
        if (!isStore) {
            return code.term(code.b.load(type.withScalar(element), address, alignment))
                    .cast(Opcode.FPEXT, type);
        }
        Term data = element == type.scalar()
                ? call.argument(0)
                : code.vector(call.lanes(0).stream()
                        .map(lane -> Conversions.toFloat(
                                lane, element, call.overload().rounding()))
                        .toList());
        return code.term(code.b.store(data.value(), address, alignment));
    }
}
