package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** What a shader can do and IR has no instruction for. The passes write these as calls. */
public enum Primitive {
    /** A component of an input variable, given the number of its {@code BuiltIn}. */
    INPUT(true),
    /** The specialization constant with an id. */
    SPECIALIZATION(true),
    /** A word of the push constants. */
    PUSHED_WORD(true),
    /** The address of a local argument, given the id of its size. None is left once memory is pooled. */
    LOCAL_ARGUMENT(true),
    /** The place of an access: the number of a pool, and an index into it. */
    ELEMENT(false),
    /** Waits for the invocations in a {@code Scope}, and orders no memory. */
    BARRIER(false),
    /** Waits for the work-group, and orders local memory. */
    LOCAL_BARRIER(false),
    BALLOT(false),
    SHUFFLE(false);

    private static final String PREFIX = "wavesmith.vulkan.";

    private final boolean isPure;

    Primitive(boolean isPure) {
        this.isPure = isPure;
    }

    /** The primitive that a value is a call of, or null. */
    public static @Nullable Primitive of(Value value) {
        if (value instanceof Instruction call
                && call.calledFunction() instanceof Function callee
                && callee.name().startsWith(PREFIX)) {
            for (Primitive primitive : values()) {
                if (callee.name()
                        .regionMatches(
                                PREFIX.length(),
                                primitive.name(),
                                0,
                                primitive.name().length())) {
                    return primitive;
                }
            }
        }
        return null;
    }

    /** An operand of a primitive that is always constant. */
    public static int literal(Instruction call, int operand) {
        return (int) ((ConstantInt) call.operand(operand)).signedValue();
    }

    Instruction call(Builder b, Type result, Value... arguments) {
        Instruction call = b.call(PREFIX + name(), result, arguments);
        if (isPure) {
            AttributeSet pure = AttributeSet.of(
                    Attribute.of("nounwind"),
                    Attribute.of("speculatable"),
                    Attribute.of("willreturn"),
                    Attribute.of("memory", "none"));
            return call.setAttributeList(AttributeList.EMPTY.withFunction(pure));
        }
        return call.setAttributeList(AttributeList.EMPTY.withFunction(AttributeSet.of(Attribute.of("convergent"))));
    }
}
