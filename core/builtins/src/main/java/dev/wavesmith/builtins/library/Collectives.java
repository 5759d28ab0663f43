package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The functions that a sub-group or a work-group calls together. Sub-groups read each other's lanes, and exchange their
 * partial results through work-group memory.
 */
final class Collectives {

    /** No target runs a larger work-group. */
    private static final int MAX_GROUP_SIZE = 1024;

    private static final String SLOTS = "wavesmith.collective.slots";

    private final Call call;
    private final Code code;
    private final WorkItems items;
    private final boolean isWorkGroup;

    /** How two values become one. {@code identity} changes none. */
    private record Operator(Overload.Combiner combiner, boolean unsigned) {
        Term apply(Term a, Term b) {
            return switch (combiner) {
                case MUL -> a.times(b);
                case MIN -> ScalarFunctions.min(a, b, unsigned);
                case MAX -> ScalarFunctions.max(a, b, unsigned);
                case AND, LOGICAL_AND -> a.and(b);
                case OR, LOGICAL_OR -> a.or(b);
                case XOR, LOGICAL_XOR -> a.xor(b);
                case ADD, NONE -> a.plus(b);
            };
        }

        Term identity(Term like) {
            long largest = unsigned ? -1 : (1L << (like.type().bits() - 1)) - 1;
            return switch (combiner) {
                case MUL, LOGICAL_AND -> like.of(1);
                case AND -> like.of(-1);
                case MIN -> like.type().isFloat() ? like.of(Double.POSITIVE_INFINITY) : like.ofBits(largest);
                case MAX -> like.type().isFloat() ? like.of(Double.NEGATIVE_INFINITY) : like.ofBits(~largest);
                default -> like.of(0);
            };
        }

        Term operand(Term x) {
            return switch (combiner) {
                case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> x.is(0).not().resized(x.type(), true);
                default -> x;
            };
        }
    }

    Collectives(Call call) {
        this.call = call;
        this.code = call.code();
        this.items = new WorkItems(code);
        this.isWorkGroup = call.overload().group() == Overload.Group.WORK_GROUP;
    }

    /** One lane of the result, for a function that moves or combines values. */
    Term of(List<Term> arguments) {
        Term x = arguments.getFirst();
        // A lane, a distance or a size, which SPIR-V allows in any width.
        Term y = arguments.size() == 1 ? x : arguments.getLast().resized(Type.I32, true);
        return switch (call.builtin()) {
            case GROUP_ALL, GROUP_ANY -> vote(x.is(0).not(), call.builtin() == Builtin.GROUP_ALL);

            case GROUP_BROADCAST -> isWorkGroup ? broadcast(x, arguments.subList(1, arguments.size())) : read(x, y);
            case GROUP_BROADCAST_FIRST -> first(x);
            case GROUP_SHUFFLE -> shuffle(x, y);
            case GROUP_SHUFFLE_XOR -> shuffle(x, items.lane().xor(y));
            case GROUP_SHUFFLE_UP -> shuffle(x, items.lane().minus(y));
            case GROUP_SHUFFLE_DOWN -> shuffle(x, items.lane().plus(y));
            case GROUP_ROTATE -> rotate(x, y, items.width());
            case GROUP_CLUSTERED_ROTATE -> rotate(x, arguments.get(1).resized(Type.I32, true), y);
            default -> {
                Operator operator =
                        new Operator(call.overload().combiner(), call.overload().isUnsigned(0));
                boolean isPartial = call.overload().group() == Overload.Group.ACTIVE_LANES
                        || call.builtin() == Builtin.GROUP_CLUSTERED_REDUCE;
                yield isPartial
                        ? combineActive(operator.operand(x), operator, y)
                        : combine(operator.operand(x), operator, call.builtin());
            }
        };
    }

    Term allEqual() {
        Term isEqual = call.lanes(0).stream()
                .map(x -> x.is(first(x)))
                .reduce(Term::and)
                .orElseThrow();
        return vote(isEqual, true);
    }

    Term elect() {
        return items.lane().is(Ballots.lowest(Ballots.active(code))).resized(call.type(), true);
    }

    private Term vote(Term condition, boolean needsAll) {
        Term own = (needsAll
                        ? Ballots.where(condition.not()).is(0)
                        : Ballots.where(condition).is(0).not())
                .resized(call.type(), true);
        return isWorkGroup
                ? acrossSubGroups(
                        own,
                        new Operator(needsAll ? Overload.Combiner.LOGICAL_AND : Overload.Combiner.LOGICAL_OR, true),
                        items.subGroupCount())
                : own;
    }

    /** Scans a sub-group in a logarithmic number of steps (Hillis and Steele). */
    private Term combine(Term x, Operator operator, Builtin kind) {
        Term lane = items.lane();
        Term scan = x;
        for (int distance = 1; distance < code.primitives.subGroupSize(); distance *= 2) {
            scan = operator.apply(shuffle(scan, lane.minus(distance).max(code.i32(0))), scan)
                    .unless(lane.below(distance), scan);
        }
        Term total = read(scan, Ballots.highest(Ballots.active(code)));
        if (kind == Builtin.GROUP_REDUCE) {
            return isWorkGroup ? acrossSubGroups(total, operator, items.subGroupCount()) : total;
        }
        Term own = kind == Builtin.GROUP_SCAN_INCLUSIVE
                ? scan
                : shuffle(scan, lane.minus(1).max(code.i32(0))).unless(lane.is(0), operator.identity(x));
        return isWorkGroup ? operator.apply(acrossSubGroups(total, operator, items.subGroup()), own) : own;
    }

    /** Where lanes may be missing, visits those that are there. */
    private Term combineActive(Term x, Operator operator, Term clusterSize) {
        Term lane = items.lane();
        return code.repeat(
                        List.of(operator.identity(x), Ballots.active(code)),
                        state -> state.getLast().is(0).not(),
                        state -> {
                            Term other = Ballots.lowest(state.getLast());
                            Term counts = switch (call.builtin()) {
                                case GROUP_SCAN_INCLUSIVE -> other.test(Predicate.SLE, lane);
                                case GROUP_SCAN_EXCLUSIVE -> other.below(lane);
                                case GROUP_CLUSTERED_REDUCE -> other.xor(lane).below(clusterSize);
                                default -> code.term(code.b.bool(true));
                            };
                            return List.of(
                                    state.getFirst().unless(counts, operator.apply(state.getFirst(), read(x, other))),
                                    state.getLast().and(state.getLast().minus(1)));
                        })
                .getFirst();
    }

    /** Combines the totals of the first {@code count} sub-groups. */
    private Term acrossSubGroups(Term total, Operator operator, Term count) {
        code.onlyWhen(items.lane().is(0), () -> code.b.store(total.value(), slot(items.subGroup())));
        Synchronization.barrier(code);
        Term result = code.repeat(
                        List.of(operator.identity(total), code.i32(0)),
                        state -> state.getLast().below(count),
                        state -> List.of(
                                operator.apply(
                                        state.getFirst(), code.term(code.b.load(total.type(), slot(state.getLast())))),
                                state.getLast().plus(1)))
                .getFirst();
        Synchronization.barrier(code);
        return result;
    }

    /** The ids that are left out are those of dimensions that the group does not have. */
    private Term broadcast(Term x, List<Term> ids) {
        Term isSource = code.term(code.b.bool(true));
        for (int dimension = 0; dimension < 3; dimension++) {
            Term id = dimension < ids.size() ? ids.get(dimension).resized(Type.I32, true) : code.i32(0);
            isSource = isSource.and(items.word(Builtin.GET_LOCAL_ID, dimension).is(id));
        }
        code.onlyWhen(isSource, () -> code.b.store(x.value(), slot(code.i32(0))));
        Synchronization.barrier(code);
        Term result = code.term(code.b.load(x.type(), slot(code.i32(0))));
        Synchronization.barrier(code);
        return result;
    }

    private Value slot(Term index) {
        IrModule module = code.b.module();
        GlobalVariable slots = module.variable(SLOTS);
        if (slots == null) {
            slots = module.addVariable(
                    SLOTS,
                    module.types().array(Type.I64, MAX_GROUP_SIZE / code.primitives.leastSubGroupSize()),
                    SpirSpace.LOCAL);
            slots.setLinkage(Linkage.INTERNAL);
            slots.setAlignment(Long.BYTES);
            slots.setInitializer(module.constants().poison(slots.valueType()));
        }
        return code.b.gep(Type.I64, slots, index.value());
    }

    private Term rotate(Term x, Term distance, Term clusterSize) {
        Term lane = items.lane();
        return shuffle(x, lane.and(clusterSize.negated()).or(lane.plus(distance).and(clusterSize.minus(1))));
    }

    private Term first(Term x) {
        return read(x, Ballots.lowest(Ballots.active(code)));
    }

    private Term read(Term x, Term lane) {
        return wordByWord(x, word -> code.term(code.primitives.readLane(code.b, word.value(), lane.value())));
    }

    private Term shuffle(Term x, Term lane) {
        return wordByWord(x, word -> {
            Value direct = code.primitives.shuffle(code.b, word.value(), lane.value());
            return direct != null ? code.term(direct) : shuffleByReading(word, lane);
        });
    }

    private Term shuffleByReading(Term word, Term lane) {
        return code.repeat(
                        List.of(word, Ballots.active(code)),
                        state -> state.getLast().is(0).not(),
                        state -> {
                            Term other = Ballots.lowest(state.getLast());
                            return List.of(
                                    state.getFirst().unless(other.is(lane), read(word, other)),
                                    state.getLast().and(state.getLast().minus(1)));
                        })
                .getFirst();
    }

    private static Term wordByWord(Term x, UnaryOperator<Term> move) {
        Term bits = x.bits();
        Term moved = move.apply(bits.resized(Type.I32, true)).resized(bits.type(), true);
        if (bits.type() == Type.I64) {
            moved = move.apply(bits.shiftedRight(Integer.SIZE).resized(Type.I32, true))
                    .resized(Type.I64, true)
                    .shiftedLeft(Integer.SIZE)
                    .or(moved);
        }
        return moved.cast(Opcode.BITCAST, x.type());
    }
}
