package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;

/** Where a work-item is, from the few things that a target tells. Sub-groups are filled in the order of local ids. */
record WorkItems(Code code) {
    private static final int DIMENSIONS = 3;

    Term of(Call call) {
        Builtin query = call.builtin();
        if (call.argumentCount() == 0) {
            return call.type().isVector()
                    ? Ballots.toVector(laneMask(query))
                    : withoutDimension(query).resized(call.type(), true);
        }
        Term dimension = call.argument(0);
        Term result = code.term(code.b.constant(call.type(), query.valueBeyondGrid()));
        for (int i = 0; i < DIMENSIONS; i++) {
            if (call.option(0, i) == i) {
                result = result.unless(dimension.is(i), along(query, i).resized(call.type(), true));
            }
        }
        return result;
    }

    private Term along(Builtin query, int dimension) {
        return query == Builtin.GET_GLOBAL_ID
                ? wide(Builtin.GET_GLOBAL_OFFSET, dimension).plus(fromOffset(dimension))
                : wide(query, dimension);
    }

    /** A grid has fewer than 2^32 work-items in each dimension. */
    private Term fromOffset(int dimension) {
        return word(Builtin.GET_GROUP_ID, dimension)
                .times(word(Builtin.GET_ENQUEUED_LOCAL_SIZE, dimension))
                .plus(word(Builtin.GET_LOCAL_ID, dimension))
                .resized(Type.I64, true);
    }

    private Term withoutDimension(Builtin query) {
        return switch (query) {
            case GET_GLOBAL_LINEAR_ID ->
                fromOffset(2)
                        .times(wide(Builtin.GET_GLOBAL_SIZE, 1))
                        .plus(fromOffset(1))
                        .times(wide(Builtin.GET_GLOBAL_SIZE, 0))
                        .plus(fromOffset(0));
            case GET_LOCAL_LINEAR_ID -> localIndex();
            case GET_SUB_GROUP_ID -> subGroup();
            case GET_SUB_GROUP_SIZE -> subGroupSize();
            case GET_MAX_SUB_GROUP_SIZE ->
                code.primitives.clipsSubGroups()
                        ? volume(Builtin.GET_ENQUEUED_LOCAL_SIZE).min(width())
                        : width();
            case GET_NUM_SUB_GROUPS -> subGroupCount();
            case GET_ENQUEUED_NUM_SUB_GROUPS ->
                volume(Builtin.GET_ENQUEUED_LOCAL_SIZE).plus(width().minus(1)).over(width());
            default -> word(query, 0);
        };
    }

    /** As an {@code i64}. */
    Term laneMask(Builtin query) {
        Term own = code.term(code.b.i64(1)).apply(Opcode.SHL, lane().resized(Type.I64, true));
        Term lower = own.minus(1);
        return switch (query) {
            case GET_SUB_GROUP_EQ_MASK -> own;
            case GET_SUB_GROUP_LT_MASK -> lower;
            case GET_SUB_GROUP_LE_MASK -> lower.or(own);
            case GET_SUB_GROUP_GE_MASK -> lower.not().and(allLanes());
            default -> lower.or(own).not().and(allLanes());
        };
    }

    Term allLanes() {
        return code.term(code.b.i64(-1))
                .apply(Opcode.LSHR, code.i32(Long.SIZE).minus(subGroupSize()).resized(Type.I64, true));
    }

    Term localIndex() {
        return word(Builtin.GET_LOCAL_ID, 2)
                .times(word(Builtin.GET_LOCAL_SIZE, 1))
                .plus(word(Builtin.GET_LOCAL_ID, 1))
                .times(word(Builtin.GET_LOCAL_SIZE, 0))
                .plus(word(Builtin.GET_LOCAL_ID, 0));
    }

    Term groupSize() {
        return volume(Builtin.GET_LOCAL_SIZE);
    }

    Term lane() {
        return word(Builtin.GET_SUB_GROUP_LOCAL_ID, 0);
    }

    Term subGroup() {
        return localIndex().over(width());
    }

    Term subGroupCount() {
        return groupSize().plus(width().minus(1)).over(width());
    }

    Term subGroupSize() {
        return groupSize().minus(subGroup().times(width())).min(width());
    }

    Term word(Builtin query, int dimension) {
        return code.term(code.primitives.query(code.b, query, dimension)).resized(Type.I32, true);
    }

    private Term wide(Builtin query, int dimension) {
        return code.term(code.primitives.query(code.b, query, dimension)).resized(Type.I64, true);
    }

    private Term volume(Builtin size) {
        return word(size, 0).times(word(size, 1)).times(word(size, 2));
    }

    /** The number of lanes in a full sub-group. */
    Term width() {
        int most = code.primitives.subGroupSize();
        return code.primitives.leastSubGroupSize() == most ? code.i32(most) : word(Builtin.GET_MAX_SUB_GROUP_SIZE, 0);
    }
}
