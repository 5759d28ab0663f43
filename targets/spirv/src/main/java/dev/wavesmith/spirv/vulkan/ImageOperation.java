package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a {@link Primitive} on an image. Its operands are the handle, the binding once it is known, the view and
 * the texel type; then an axis, or three coordinates and perhaps a texel.
 */
public record ImageOperation(Instruction call) {
    static final int HANDLE = 0;
    private static final int BINDING = 1;
    private static final int VIEW = 2;
    private static final int TEXELS = 3;
    public static final int FIRST_ARGUMENT = 4;
    public static final int COORDINATES = 3;

    /** What the channels of a texel are read or written as. */
    public enum Texels {
        FLOAT,
        SIGNED,
        UNSIGNED
    }

    static @Nullable ImageOperation of(Instruction call) {
        Primitive primitive = Primitive.of(call);
        return primitive != null && primitive.name().startsWith("IMAGE_") ? new ImageOperation(call) : null;
    }

    @SuppressWarnings("EnumOrdinal") // They do not outlive the compilation.
    static Value emit(
            Builder b,
            Primitive primitive,
            Type type,
            Value handle,
            Reflection.View view,
            Texels texels,
            List<Value> arguments) {
        List<Value> operands =
                new ArrayList<>(List.of(handle, b.i32(-1), b.i32(view.ordinal()), b.i32(texels.ordinal())));
        operands.addAll(arguments);
        return primitive.call(b, type, operands.toArray(new Value[0]));
    }

    @SuppressWarnings("EnumOrdinal")
    void bind(int binding, Texels texels) {
        Constants constants = call.module().constants();
        call.setOperand(HANDLE, constants.zero(call.operand(HANDLE).type()));
        call.setOperand(BINDING, constants.i32(binding));
        call.setOperand(TEXELS, constants.i32(texels.ordinal()));
    }

    public int binding() {
        return Primitive.literal(call, BINDING);
    }

    @SuppressWarnings("EnumOrdinal")
    public Reflection.View view() {
        return Reflection.View.values()[Primitive.literal(call, VIEW)];
    }

    @SuppressWarnings("EnumOrdinal")
    public Texels texels() {
        return Texels.values()[Primitive.literal(call, TEXELS)];
    }
}
