package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the intrinsics that work across the lanes of a vector, or give a pair of vectors, lane by lane. */
public final class VectorIntrinsics implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case VECTOR_REDUCE_ADD -> reduce(b, call, b::add);
            case VECTOR_REDUCE_MUL -> reduce(b, call, b::mul);
            case VECTOR_REDUCE_AND -> reduce(b, call, b::and);
            case VECTOR_REDUCE_OR -> reduce(b, call, b::or);
            case VECTOR_REDUCE_XOR -> reduce(b, call, b::xor);
            case VECTOR_REDUCE_SMAX -> reduce(b, call, Intrinsic.SMAX);
            case VECTOR_REDUCE_SMIN -> reduce(b, call, Intrinsic.SMIN);
            case VECTOR_REDUCE_UMAX -> reduce(b, call, Intrinsic.UMAX);
            case VECTOR_REDUCE_UMIN -> reduce(b, call, Intrinsic.UMIN);
            case VECTOR_REDUCE_FMAX -> reduce(b, call, Intrinsic.MAXNUM);
            case VECTOR_REDUCE_FMIN -> reduce(b, call, Intrinsic.MINNUM);
            case VECTOR_REDUCE_FMAXIMUM -> reduce(b, call, Intrinsic.MAXIMUM);
            case VECTOR_REDUCE_FMINIMUM -> reduce(b, call, Intrinsic.MINIMUM);
            case VECTOR_REDUCE_FADD -> reduce(b, call, b::fadd);
            case VECTOR_REDUCE_FMUL -> reduce(b, call, b::fmul);
            case VECTOR_REVERSE ->
                b.vector(Arrays.asList(Words.lanes(b, call.operand(0))).reversed());
            case VECTOR_EXTRACT -> extract(b, call);
            case VECTOR_INSERT -> insert(b, call);
            case MASKED_LOAD, MASKED_GATHER -> maskedLoad(b, call);
            case MASKED_STORE, MASKED_SCATTER -> maskedStore(b, call);
            case SADD_WITH_OVERFLOW,
                    UADD_WITH_OVERFLOW,
                    SSUB_WITH_OVERFLOW,
                    USUB_WITH_OVERFLOW,
                    SMUL_WITH_OVERFLOW,
                    UMUL_WITH_OVERFLOW,
                    FREXP,
                    MODF,
                    SINCOS -> call.operand(0).type().isVector() ? pairs(b, call) : null;
            default -> null;
        };
    }

    private static Value reduce(Builder b, Instruction call, Intrinsic step) {
        return reduce(b, call, (left, right) -> b.intrinsic(step, call.type(), left, right));
    }

    /** In lane order, from the start value if there is one: floating-point sums depend on that. */
    private static Value reduce(Builder b, Instruction call, BinaryOperator<Value> step) {
        b.setFastMath(call.flags());
        Value vector = call.operand(call.argumentCount() - 1);
        if (call.argumentCount() == 1) {
            return Arrays.stream(Words.lanes(b, vector)).reduce(step).orElseThrow();
        }
        Value result = call.operand(0);
        for (int i = 0; i < vector.type().lanes(); i++) {
            result = step.apply(result, Words.lane(b, vector, i));
        }
        return result;
    }

    private static int constant(Instruction call, int argument) {
        if (call.operand(argument) instanceof ConstantInt value) {
            return (int) value.unsignedValue();
        }
        throw call.error(
                "argument " + (argument + 1) + " of " + call.intrinsic().baseName() + " must be a constant");
    }

    private static Value extract(Builder b, Instruction call) {
        int first = constant(call, 1);
        Value[] lanes = new Value[call.type().lanes()];
        Arrays.setAll(lanes, i -> b.extractElement(call.operand(0), first + i));
        return b.vector(Arrays.asList(lanes));
    }

    private static Value insert(Builder b, Instruction call) {
        int position = constant(call, 2);
        Value result = call.operand(0);
        for (Value lane : Words.lanes(b, call.operand(1))) {
            result = b.insertElement(result, lane, position++);
        }
        return result;
    }

    private static Value pairs(Builder b, Instruction call) {
        Type firstType = call.type().elementType(0);
        Type pair =
                b.types().struct(firstType.scalar(), call.type().elementType(1).scalar());
        List<Value> firsts = new ArrayList<>();
        List<Value> seconds = new ArrayList<>();
        for (int lane = 0; lane < firstType.lanes(); lane++) {
            Value[] arguments = new Value[call.argumentCount()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = Words.lane(b, call.operand(i), lane);
            }
            Value result = b.intrinsic(call.intrinsic(), pair, arguments);
            firsts.add(b.extractValue(result, 0));
            seconds.add(b.extractValue(result, 1));
        }
        return Scalars.pair(b, call.type(), b.vector(firsts), b.vector(seconds));
    }

    private static Value maskedLoad(Builder b, Instruction call) {
        Value mask = call.operand(call.argumentCount() - 2);
        Value[] lanes = Words.lanes(b, call.operand(call.argumentCount() - 1));
        Type element = call.type().scalar();
        for (int lane = 0; lane < lanes.length; lane++) {
            int index = lane;
            lanes[lane] = Flow.valueIf(
                    b,
                    call,
                    Words.lane(b, mask, lane),
                    "masked",
                    lanes[lane],
                    () -> b.load(element, address(b, call, 0, element, index), alignment(b, call, 0, element, index)));
        }
        return b.vector(Arrays.asList(lanes));
    }

    private static Value maskedStore(Builder b, Instruction call) {
        Value mask = call.operand(call.argumentCount() - 1);
        Value[] lanes = Words.lanes(b, call.operand(0));
        Type element = lanes[0].type();
        for (int lane = 0; lane < lanes.length; lane++) {
            Flow.ifThen(b, call, Words.lane(b, mask, lane), "masked");
            b.store(lanes[lane], address(b, call, 1, element, lane), alignment(b, call, 1, element, lane));
            b.placeBefore(call);
        }
        return call;
    }

    private static Value address(Builder b, Instruction call, int argument, Type element, int lane) {
        Value pointer = call.operand(argument);
        if (pointer.type().isVector()) {
            return Words.lane(b, pointer, lane);
        }
        if (b.dataLayout().bits(element) % Byte.SIZE != 0) {
            throw call.error("the lanes of a masked access must be whole bytes, which " + element + " is not");
        }
        return b.pointerAdd(pointer, lane * b.dataLayout().storeSize(element));
    }

    /** Up to LLVM 21 the alignment is the argument after the address; since then it is an attribute. */
    private static long alignment(Builder b, Instruction call, int argument, Type element, int lane) {
        long stated = call.argumentCount() == 4
                ? Math.max(1, constant(call, argument + 1))
                : call.attributeList().parameter(argument).alignment();
        return call.operand(argument).type().isVector()
                ? stated
                : DataLayout.alignmentAt(stated, lane * b.dataLayout().storeSize(element));
    }
}
