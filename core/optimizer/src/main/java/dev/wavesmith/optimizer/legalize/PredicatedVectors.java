package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.verify.IntrinsicRules;
import org.jspecify.annotations.Nullable;

/** The bodies of {@code llvm.vp.*}, whose last two arguments are a mask and a number of lanes, both of which limit it. */
final class PredicatedVectors {
    private PredicatedVectors() {}

    /** What follows {@code vp.} in the name. */
    private static String operation(Instruction call) {
        String name = call.callee().name();
        return name.substring(Math.min(name.length(), name.indexOf(".vp") + ".vp.".length()));
    }

    private static Value length(Instruction call) {
        return call.operand(call.argumentCount() - 1);
    }

    private static Value activeLanes(Builder b, Instruction call) {
        return limited(b, call, call.operand(call.argumentCount() - 2));
    }

    private static Value limited(Builder b, Instruction call, Value mask) {
        return LaneMoves.vector(
                b,
                mask.type().lanes(),
                i -> b.select(b.icmp(Predicate.UGT, length(call), i), Words.lane(b, mask, i), b.bool(false)));
    }

    /** The lanes that are off give poison, so they may as well be computed, unless that could divide by zero. */
    static @Nullable Value laneWise(Builder b, Instruction call) {
        String name = operation(call);
        Value[] operands = call.arguments()
                .subList(0, Math.max(0, call.argumentCount() - 2))
                .toArray(new Value[0]);
        FunctionType type = call.functionType();
        b.setFastMath(call.flags());
        if (name.startsWith("cmp", 1)) {
            boolean ofFloats = name.startsWith("f");
            return IntrinsicRules.matches(ofFloats ? "kFFmkw" : "kEEmkw", type)
                    ? RelaxConstrainedFloats.compare(b, call, operands, ofFloats)
                    : null;
        }
        if (name.startsWith("fneg")) {
            return IntrinsicRules.matches("FFkw", type) ? b.fneg(operands[0]) : null;
        }
        if (name.matches("[su](div|rem).*") && IntrinsicRules.matches("IIIkw", type)) {
            operands[0] = b.freeze(operands[0]);
            operands[1] = b.select(activeLanes(b, call), operands[1], b.constant(call.type(), 1));
        }
        return RelaxConstrainedFloats.plain(b, name.replace("roundtozero", "trunc"), call.type(), operands);
    }

    static Value choose(Builder b, Instruction call) {
        Value mask = call.operand(0);
        return b.select(
                operation(call).startsWith("merge") ? limited(b, call, mask) : mask, call.operand(1), call.operand(2));
    }

    static Value splice(Builder b, Instruction call) {
        Value offset = call.operand(2);
        Value firstLength = call.operand(4);
        return LaneMoves.window(
                b,
                call.operand(0),
                firstLength,
                call.operand(1),
                b.select(b.icmp(Predicate.SLT, offset, 0), b.add(firstLength, offset), offset));
    }

    static Value reverse(Builder b, Instruction call) {
        return LaneMoves.vector(
                b, call.type().lanes(), i -> b.extractElement(call.operand(0), b.add(length(call), -1 - i)));
    }

    static Value firstSet(Builder b, Instruction call) {
        Value lanes = b.select(
                activeLanes(b, call), call.operand(0), b.zero(call.operand(0).type()));
        return LaneMoves.firstSet(b, lanes, b.zextOrTrunc(length(call), call.type()));
    }

    static @Nullable Value reduce(Builder b, Instruction call) {
        String step = operation(call)
                .replaceFirst("reduce\\.?(\\w*).*", "$1")
                .replaceFirst("^f(max|min)$", "$1num")
                .replaceFirst("^f(max|min)", "$1");
        Value mask = activeLanes(b, call);
        Value result = call.operand(0);
        b.setFastMath(call.flags());
        for (int i = 0; i < call.operand(1).type().lanes(); i++) {
            Value next = RelaxConstrainedFloats.plain(b, step, call.type(), result, Words.lane(b, call.operand(1), i));
            if (next == null) {
                return null;
            }
            result = b.select(Words.lane(b, mask, i), next, result);
        }
        return result;
    }

    static Value load(Builder b, Instruction call) {
        return load(b, call, call.type().scalar());
    }

    /** Only the first lane is sure to exist, and to stop after it is allowed. */
    static @Nullable Value loadUntilFault(Builder b, Instruction call) {
        if (!(call.type() instanceof StructType pair
                && pair.fields().size() == 2
                && pair.elementType(0).isVector())) {
            return null;
        }
        call.setOperand(2, b.intrinsic(Intrinsic.UMIN, Type.I32, length(call), b.i32(1)));
        return Scalars.pair(b, pair, load(b, call, pair.elementType(0).scalar()), length(call));
    }

    private static Value load(Builder b, Instruction call, Type element) {
        Value mask = activeLanes(b, call);
        return LaneMoves.vector(
                b,
                mask.type().lanes(),
                i -> Flow.valueIf(
                        b,
                        call,
                        Words.lane(b, mask, i),
                        "masked",
                        b.poison(element),
                        () -> b.load(element, address(b, call, 0, element, i), alignment(b, call, 0, element))));
    }

    static Value store(Builder b, Instruction call) {
        Value mask = activeLanes(b, call);
        Type element = call.operand(0).type().scalar();
        for (int i = 0; i < mask.type().lanes(); i++) {
            Flow.ifThen(b, call, Words.lane(b, mask, i), "masked");
            b.store(Words.lane(b, call.operand(0), i), address(b, call, 1, element, i), alignment(b, call, 1, element));
            b.placeBefore(call);
        }
        return call;
    }

    private static Value address(Builder b, Instruction call, int argument, Type element, int lane) {
        Value pointer = call.operand(argument);
        if (operation(call).startsWith("strided")) {
            return b.pointerAdd(
                    pointer, b.mul(b.sextOrTrunc(call.operand(argument + 1), b.indexType(pointer.type())), lane));
        }
        return pointer.type().isVector() ? Words.lane(b, pointer, lane) : b.gep(element, pointer, b.i32(lane));
    }

    private static long alignment(Builder b, Instruction call, int argument, Type element) {
        return CompoundAccesses.elementAlignment(
                b, call, argument, element, b.dataLayout().alignment(element));
    }
}
