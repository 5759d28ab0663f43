package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Runs before builtins are expanded. A barrier that orders only local memory becomes Vulkan's, which is cheaper than a
 * pair of fences. Maths that Vulkan does too roughly, or not at all, becomes a call of the library's function.
 */
public final class ChooseBuiltins implements Expansion {
    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (isLocalBarrier(instruction)) {
            Primitive.LOCAL_BARRIER.call(b, Type.VOID);
            return instruction;
        }
        String name = libraryFunction(instruction);
        Type type = instruction.type();
        if (name == null
                || !(type.scalar() == Type.HALF || type.scalar() == Type.FLOAT || type.scalar() == Type.DOUBLE)) {
            return null;
        }
        List<Value> operands = instruction.is(Opcode.CALL) ? instruction.arguments() : instruction.operands();
        String mangledType = type.scalar() == Type.HALF ? "Dh" : type.scalar() == Type.FLOAT ? "f" : "d";
        String symbol = "_Z" + name.length() + name + mangledType.repeat(operands.size());
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            Value[] arguments = new Value[operands.size()];
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = type.isVector() ? b.extractElement(operands.get(index), lane) : operands.get(index);
            }
            lanes.add(b.call(symbol, type.scalar(), arguments));
        }
        return type.isVector() ? b.vector(lanes) : lanes.getFirst();
    }

    private static boolean isLocalBarrier(Instruction call) {
        return call.calledFunction() instanceof Function callee
                && callee.isDeclaration()
                && call.type().isVoid()
                && call.argumentCount() == 1
                && call.operand(0) instanceof ConstantInt flags
                && flags.signedValue() == MemoryArguments.LOCAL_FENCE
                && Overload.of(callee.name()) instanceof Overload overload
                && overload.builtin() == Builtin.BARRIER
                && overload.group() == Overload.Group.WORK_GROUP;
    }

    private static @Nullable String libraryFunction(Instruction instruction) {
        return switch (instruction.intrinsic()) {
            case SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, SINH, COSH, TANH, EXP, EXP2, EXP10, LOG, LOG2, LOG10, POW ->
                instruction.intrinsic().name().toLowerCase(Locale.ROOT);
            default -> instruction.is(Opcode.FREM) ? "fmod" : null;
        };
    }
}
