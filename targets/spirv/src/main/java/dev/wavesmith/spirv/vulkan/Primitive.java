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
    INPUT(Effect.NONE),
    /** The specialization constant with an id. */
    SPECIALIZATION(Effect.NONE),
    /** A word of the push constants. */
    PUSHED_WORD(Effect.NONE),
    /** The address of a local argument, given the id of its size. None is left once memory is pooled. */
    LOCAL_ARGUMENT(Effect.NONE),
    /** The place of an access: the number of a pool, and an index into it. */
    ELEMENT(Effect.ON_MEMORY),
    /** Waits for the invocations in a {@code Scope}, and orders no memory. */
    BARRIER(Effect.ON_OTHERS),
    /** Waits for the work-group, and orders local memory. */
    LOCAL_BARRIER(Effect.ON_OTHERS),
    /** An estimate of one over the square root. */
    INVERSE_ROOT(Effect.NONE),
    BALLOT(Effect.ON_OTHERS),
    SHUFFLE(Effect.ON_OTHERS),
    /** The size of an image along an axis. This and the next three have the operands of {@link ImageOperation}. */
    IMAGE_SIZE(Effect.NONE),
    /** The bits of a texel that cannot change. */
    IMAGE_FETCH(Effect.MAY_FAULT),
    IMAGE_READ(Effect.ON_MEMORY),
    IMAGE_WRITE(Effect.ON_MEMORY);

    private static final String PREFIX = "wavesmith.vulkan.";

    private final String stem = PREFIX + name() + ".";
    private final Effect effect;

    private enum Effect {
        NONE,
        MAY_FAULT,
        ON_MEMORY,
        ON_OTHERS
    }

    Primitive(Effect effect) {
        this.effect = effect;
    }

    /** The primitive that a value is a call of, or null. */
    public static @Nullable Primitive of(Value value) {
        if (value instanceof Instruction call
                && call.calledFunction() instanceof Function callee
                && callee.name().startsWith(PREFIX)) {
            for (Primitive primitive : values()) {
                if (callee.name().startsWith(primitive.stem)) {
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
        AttributeSet ends = AttributeSet.of(Attribute.of("nounwind"), Attribute.of("willreturn"));
        AttributeSet attributes = switch (effect) {
            case NONE -> ends.with(Attribute.of("memory", "none")).with(Attribute.of("speculatable"));
            case MAY_FAULT -> ends.with(Attribute.of("memory", "none"));
            case ON_MEMORY -> ends;
            case ON_OTHERS -> AttributeSet.of(Attribute.of("convergent"));
        };
        return b.call(stem + result, result, arguments).setAttributeList(AttributeList.EMPTY.withFunction(attributes));
    }
}
