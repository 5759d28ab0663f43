package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.WorkItem;
import dev.wavesmith.run.interpreter.semantics.Casts;
import dev.wavesmith.run.interpreter.semantics.CrossLaneActions;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** OpenCL's collectives, over a work-group or a sub-group. */
final class GroupFunctions {
    private GroupFunctions() {}

    static Action of(Instruction call, Overload overload) {
        return switch (overload.builtin()) {
            case GROUP_INVERSE_BALLOT ->
                Action.whole(x -> x.set(mask(x) >>> x.item().lane() & 1));
            case GROUP_BALLOT_BIT_EXTRACT -> Action.whole(x -> x.set(mask(x) >>> x.bits(1) & 1));
            case GROUP_BALLOT_BIT_COUNT -> Action.whole(x -> x.set(Long.bitCount(mask(x))));
            case GROUP_BALLOT_INCLUSIVE_SCAN ->
                Action.whole(x -> x.set(Long.bitCount(mask(x) & ((2L << x.item().lane()) - 1))));
            case GROUP_BALLOT_EXCLUSIVE_SCAN ->
                Action.whole(x -> x.set(Long.bitCount(mask(x) & ((1L << x.item().lane()) - 1))));
            case GROUP_BALLOT_FIND_LSB -> Action.whole(x -> x.set(Long.numberOfTrailingZeros(mask(x))));
            case GROUP_BALLOT_FIND_MSB -> Action.whole(x -> x.set(Long.SIZE - 1 - Long.numberOfLeadingZeros(mask(x))));
            default -> meeting(overload, exchange(call, overload));
        };
    }

    static Action meeting(Overload overload, WorkItem.Collective exchange) {
        if (overload.group() == Overload.Group.WORK_GROUP) {
            return Action.raw(x -> x.item().meetGroup(exchange));
        }
        return Action.raw(x -> x.item().meetSubGroup(exchange));
    }

    private static WorkItem.Collective exchange(Instruction call, Overload overload) {
        return switch (overload.builtin()) {
            case GROUP_ALL -> members -> share(members, members.stream().allMatch(x -> x.bits(0) != 0));
            case GROUP_ANY -> members -> share(members, members.stream().anyMatch(x -> x.bits(0) != 0));
            case GROUP_ALL_EQUAL ->
                members -> share(members, members.stream().allMatch(x -> isEqual(x, members.getFirst())));
            case GROUP_ELECT ->
                members -> members.forEach(x -> {
                    x.clear(false);
                    x.set(x == members.getFirst());
                });
            case GROUP_BALLOT ->
                members -> {
                    long mask = members.stream()
                            .filter(x -> x.defined(0, "a vote") != 0)
                            .mapToLong(x -> 1L << x.item().lane())
                            .sum();
                    members.forEach(x -> setMask(x, mask));
                };
            case GROUP_BROADCAST_FIRST -> members -> members.forEach(x -> x.copyFrom(members.getFirst(), 0));
            case GROUP_BROADCAST ->
                overload.group() == Overload.Group.WORK_GROUP
                        ? GroupFunctions::broadcast
                        : CrossLaneActions.gather(0, x -> x.bits(1));
            case GROUP_SHUFFLE -> CrossLaneActions.gather(0, x -> x.bits(1));
            case GROUP_SHUFFLE_XOR -> CrossLaneActions.gather(0, x -> x.item().lane() ^ x.bits(1));
            case GROUP_SHUFFLE_UP -> CrossLaneActions.gather(0, x -> x.item().lane() - x.bits(1));
            case GROUP_SHUFFLE_DOWN -> CrossLaneActions.gather(0, x -> x.item().lane() + x.bits(1));
            case GROUP_ROTATE ->
                CrossLaneActions.gather(0, x -> rotated(x, x.item().run().subGroupSize()));
            case GROUP_CLUSTERED_ROTATE -> CrossLaneActions.gather(0, x -> rotated(x, Math.max(1, x.bits(2))));
            default -> members -> combine(members, overload, call.type());
        };
    }

    /** Floats are compared as numbers, so the two zeros are equal and a NaN equals nothing. */
    private static boolean isEqual(Operands x, Operands other) {
        boolean isFloat = x.register(0).type().scalar().isFloat();
        boolean isEqual = true;
        // Downwards, which leaves both at the first lane.
        for (int lane = x.lanes(0) - 1; lane >= 0; lane--) {
            x.atLane(lane);
            other.atLane(lane);
            isEqual &= isFloat ? x.number(0) == other.number(0) : x.bits(0) == other.bits(0);
        }
        return isEqual;
    }

    private static long rotated(Operands x, long cluster) {
        int lane = x.item().lane();
        return lane - lane % cluster + Math.floorMod(lane + x.signed(1), cluster);
    }

    private static void broadcast(List<Operands> members) {
        Operands first = members.getFirst();
        long source = 0;
        for (int axis = first.count() - 2; axis >= 0; axis--) {
            source = source * first.item().group().size().along(axis) + first.defined(axis + 1, "a local id");
        }
        for (Operands x : members) {
            if (source >= 0 && source < members.size()) {
                x.copyFrom(members.get((int) source), 0);
            } else {
                x.clear(true);
            }
        }
    }

    private static void share(List<Operands> members, boolean answer) {
        CrossLaneActions.share(members, answer ? BigInteger.ONE : BigInteger.ZERO);
    }

    /** The lanes of the sub-group in a {@code uint4}. */
    private static long mask(Operands x) {
        long mask = x.atLane(1).bits(0) << Integer.SIZE | x.atLane(0).bits(0);
        return mask & -1L >>> -WorkItemFunctions.subGroupSize(x.item());
    }

    static void setMask(Operands x, long mask) {
        x.clear(false);
        x.atLane(0).set(mask);
        x.atLane(1).set(mask >>> Integer.SIZE);
    }

    /** Reductions and scans. A clustered reduction is one for each cluster. */
    private static void combine(List<Operands> members, Overload overload, Type type) {
        Builtin builtin = overload.builtin();
        long cluster = builtin == Builtin.GROUP_CLUSTERED_REDUCE
                ? Math.max(1, members.getFirst().bits(1))
                : Long.MAX_VALUE;
        Map<Long, Long> totals = new HashMap<>();
        boolean undefined = members.stream().anyMatch(x -> x.isUndefined(0));
        for (Operands x : members) {
            long before = totals.getOrDefault(x.item().lane() / cluster, identity(overload, type));
            long after = type.isFloat()
                    ? x.latitude().encode(type, combineFloats(x, overload, ((FloatType) type).decode(before)))
                    : combineIntegers(x, overload, before);
            totals.put(x.item().lane() / cluster, after);
            x.set(builtin == Builtin.GROUP_SCAN_EXCLUSIVE ? before : after);
            x.mark(undefined);
        }
        if (builtin == Builtin.GROUP_REDUCE || builtin == Builtin.GROUP_CLUSTERED_REDUCE) {
            members.forEach(x -> x.set(totals.getOrDefault(x.item().lane() / cluster, 0L)));
        }
    }

    private static long identity(Overload overload, Type type) {
        double identity = switch (overload.combiner()) {
            case MUL, LOGICAL_AND -> 1;
            case MIN -> Double.POSITIVE_INFINITY;
            case MAX -> Double.NEGATIVE_INFINITY;
            default -> 0;
        };
        if (type instanceof FloatType format) {
            return format.encode(identity);
        }
        return overload.combiner() == Overload.Combiner.AND
                ? -1
                : Casts.saturated(identity, type.bits(), !overload.isUnsigned(0))
                        .longValue();
    }

    /** The order of a sum or a product is the implementation's. */
    private static double combineFloats(Operands x, Overload overload, double total) {
        return switch (overload.combiner()) {
            case MIN -> FloatFunctions.minimumNumber(total, x.number(0));
            case MAX -> FloatFunctions.maximumNumber(total, x.number(0));
            case MUL -> x.latitude().blurUlps(x.result().type(), total * x.number(0), 1);
            default -> x.latitude().blurUlps(x.result().type(), total + x.number(0), 1);
        };
    }

    private static long combineIntegers(Operands x, Overload overload, long total) {
        boolean unsigned = overload.isUnsigned(0);
        long value = unsigned ? x.bits(0) : x.signed(0);
        boolean isLess = unsigned ? Long.compareUnsigned(value, total) < 0 : value < total;
        return switch (overload.combiner()) {
            case MUL -> total * value;
            case MIN -> isLess ? value : total;
            case MAX -> isLess ? total : value;
            case AND -> total & value;
            case OR -> total | value;
            case XOR -> total ^ value;
            case LOGICAL_AND -> value != 0 ? total : 0;
            case LOGICAL_OR -> value != 0 ? 1 : total;
            case LOGICAL_XOR -> value != 0 ? total ^ 1 : total;
            default -> total + value;
        };
    }
}
