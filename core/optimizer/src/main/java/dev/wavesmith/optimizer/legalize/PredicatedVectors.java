package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** The bodies of {@code llvm.vp.*}, whose last two arguments are a mask and a number of lanes, both of which limit it. */
final class PredicatedVectors {
    private final Builder b;
    private final Instruction call;
    private final String operation;

    private PredicatedVectors(Builder b, Instruction call) {
        this.b = b;
        this.call = call;
        String name = call.callee().name();
        operation = name.substring(name.indexOf(".vp") + ".vp".length()) + ".";
    }

    static @Nullable Value expand(Builder b, Instruction call) {
        int count = call.argumentCount();
        return count < 3 || call.operand(count - 1).type() != Type.I32
                ? null
                : new PredicatedVectors(b.setFastMath(call.flags()), call).result();
    }

    private boolean is(String name) {
        return operation.startsWith("." + name + ".");
    }

    private @Nullable Value result() {
        int count = call.argumentCount();
        Value x = call.operand(0);
        Value length = call.operand(count - 1);
        if (is("select") || is("merge")) {
            return b.select(is("merge") ? below(length, x) : x, call.operand(1), call.operand(2));
        }
        if (is("splice")) {
            Value firstLength = call.operand(count - 2);
            Value offset = call.operand(2);
            return LaneMoves.window(
                    b,
                    x,
                    firstLength,
                    call.operand(1),
                    b.select(b.icmp(Predicate.SLT, offset, 0), b.add(firstLength, offset), offset));
        }
        if (call.operand(count - 2).type().scalar() != Type.I1) {
            return null;
        }
        if (is("reverse")) {
            return LaneMoves.vector(b, x.type().lanes(), i -> b.extractElement(x, b.add(length, -1 - i)));
        }
        Value mask = below(length, call.operand(count - 2));
        if (is("cttz.elts")) {
            return LaneMoves.firstSet(b, b.select(mask, x, b.zero(x.type())), b.zextOrTrunc(length, call.type()));
        }
        if (is("load") || is("gather") || is("strided.load")) {
            return load(mask);
        }
        if (is("store") || is("scatter") || is("strided.store")) {
            store(mask);
            return call;
        }
        return is("reduce")
                ? reduce(mask)
                : laneWise(mask, call.arguments().subList(0, count - 2).toArray(new Value[0]));
    }

    private Value below(Value length, Value mask) {
        return LaneMoves.vector(
                b,
                mask.type().lanes(),
                i -> b.select(b.icmp(Predicate.UGT, length, i), Words.lane(b, mask, i), b.bool(false)));
    }

    /** The lanes that are off give poison, so they may as well be computed, unless that could divide by zero. */
    private @Nullable Value laneWise(Value mask, Value[] operands) {
        if (is("icmp") || is("fcmp")) {
            return RelaxConstrainedFloats.compare(b, call, operands, is("fcmp"));
        }
        if (is("fneg")) {
            return b.fneg(operands[0]);
        }
        if (is("udiv") || is("sdiv") || is("urem") || is("srem")) {
            operands[1] = b.select(mask, operands[1], b.constant(call.type(), 1));
            operands[0] = b.freeze(operands[0]);
        }
        return RelaxConstrainedFloats.plain(
                b, is("roundtozero") ? "trunc" : operation.substring(1, operation.length() - 1), call.type(), operands);
    }

    private @Nullable Value reduce(Value mask) {
        String name = operation.split("\\.", -1)[2];
        String step = switch (name) {
            case "fmax", "fmin" -> name.substring(1) + "num";
            case "fmaximum", "fminimum" -> name.substring(1);
            default -> name;
        };
        Value result = call.operand(0);
        for (int i = 0; i < mask.type().lanes(); i++) {
            Value next = RelaxConstrainedFloats.plain(b, step, call.type(), result, Words.lane(b, call.operand(1), i));
            if (next == null) {
                return null;
            }
            result = b.select(Words.lane(b, mask, i), next, result);
        }
        return result;
    }

    /** No load faults early, so one that may ({@code load.ff}) reads all its lanes. */
    private Value load(Value mask) {
        Type element = (is("load.ff") ? call.type().elementType(0) : call.type()).scalar();
        Value loaded = LaneMoves.vector(
                b,
                mask.type().lanes(),
                i -> Flow.valueIf(
                        b,
                        call,
                        Words.lane(b, mask, i),
                        "masked",
                        b.poison(element),
                        () -> b.load(element, address(0, element, i), alignment(0, element))));
        return is("load.ff") ? Scalars.pair(b, call.type(), loaded, call.operand(2)) : loaded;
    }

    private void store(Value mask) {
        Type element = call.operand(0).type().scalar();
        for (int i = 0; i < mask.type().lanes(); i++) {
            Flow.ifThen(b, call, Words.lane(b, mask, i), "masked");
            b.store(Words.lane(b, call.operand(0), i), address(1, element, i), alignment(1, element));
            b.placeBefore(call);
        }
    }

    private Value address(int argument, Type element, int lane) {
        Value pointer = call.operand(argument);
        if (is("strided")) {
            return b.pointerAdd(
                    pointer, b.mul(b.sextOrTrunc(call.operand(argument + 1), b.indexType(pointer.type())), lane));
        }
        return pointer.type().isVector() ? Words.lane(b, pointer, lane) : b.gep(element, pointer, b.i32(lane));
    }

    private long alignment(int argument, Type element) {
        return CompoundAccesses.elementAlignment(
                b, call, argument, element, b.dataLayout().alignment(element));
    }
}
