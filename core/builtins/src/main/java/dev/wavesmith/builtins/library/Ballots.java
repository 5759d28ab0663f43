package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.util.List;

/** The functions on masks of lanes. OpenCL keeps a mask in a {@code uint4}; here it is an {@code i64}. */
final class Ballots {
    private Ballots() {}

    static Term of(Call call) {
        WorkItems items = new WorkItems(call.code());
        if (call.builtin() == Builtin.GROUP_BALLOT) {
            return toVector(where(call.argument(0).is(0).not()));
        }
        Term mask = call.argument(0)
                .lane(1)
                .resized(Type.I64, true)
                .shiftedLeft(Integer.SIZE)
                .or(call.argument(0).lane(0).resized(Type.I64, true));
        Term result = switch (call.builtin()) {
            case GROUP_INVERSE_BALLOT -> bit(mask, items.lane());
            case GROUP_BALLOT_BIT_EXTRACT -> bit(mask, call.argument(1));
            case GROUP_BALLOT_BIT_COUNT -> mask.and(items.allLanes()).call(Intrinsic.CTPOP);
            case GROUP_BALLOT_INCLUSIVE_SCAN ->
                mask.and(items.laneMask(Builtin.GET_SUB_GROUP_LE_MASK)).call(Intrinsic.CTPOP);
            case GROUP_BALLOT_EXCLUSIVE_SCAN ->
                mask.and(items.laneMask(Builtin.GET_SUB_GROUP_LT_MASK)).call(Intrinsic.CTPOP);
            case GROUP_BALLOT_FIND_LSB -> lowest(mask);
            default -> highest(mask.and(items.allLanes()));
        };
        return result.resized(call.type(), true);
    }

    static Term where(Term condition) {
        return condition.code().term(condition.code().primitives.ballot(condition.code().b, condition.value()));
    }

    static Term active(Code code) {
        return where(code.term(code.b.bool(true)));
    }

    static Term lowest(Term mask) {
        return mask.call(Intrinsic.CTTZ, mask.code().term(mask.code().b.bool(false)))
                .resized(Type.I32, true);
    }

    static Term highest(Term mask) {
        return mask.of(Long.SIZE - 1)
                .minus(mask.call(Intrinsic.CTLZ, mask.code().term(mask.code().b.bool(false))))
                .resized(Type.I32, true);
    }

    static Term toVector(Term mask) {
        Term zero = mask.code().i32(0);
        return mask.code()
                .vector(List.of(
                        mask.resized(Type.I32, true),
                        mask.shiftedRight(Integer.SIZE).resized(Type.I32, true),
                        zero,
                        zero));
    }

    private static Term bit(Term mask, Term index) {
        return mask.apply(Opcode.LSHR, index.and(Long.SIZE - 1).resized(Type.I64, true))
                .and(1);
    }
}
