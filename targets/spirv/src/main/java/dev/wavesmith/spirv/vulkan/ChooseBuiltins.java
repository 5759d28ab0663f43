package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs before builtins are expanded. A barrier that orders only local memory becomes Vulkan's, which is cheaper than a
 * pair of fences. {@code frem}, which Vulkan does too roughly, becomes a call of the library's {@code fmod}.
 */
public final class ChooseBuiltins implements Expansion {
    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (isLocalBarrier(instruction)) {
            Primitive.LOCAL_BARRIER.call(b, Type.VOID);
            return instruction;
        }
        Type type = instruction.type();
        // A shader's stack never grows.
        if (instruction.is(Intrinsic.STACKSAVE) || instruction.is(Intrinsic.STACKRESTORE)) {
            return type.isVoid() ? instruction : b.poison(type);
        }
        if (!instruction.is(Opcode.FREM) || type.scalar().bits() > Double.SIZE) {
            return null;
        }
        Type computed = type.scalar() == Type.DOUBLE ? Type.DOUBLE : Type.FLOAT;
        Value[] dividends = Words.lanes(b, instruction.operand(0));
        Value[] divisors = Words.lanes(b, instruction.operand(1));
        Value[] lanes = new Value[type.lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            Value x = b.fpext(dividends[lane], computed);
            Value y = b.fpext(divisors[lane], computed);
            lanes[lane] = b.fptrunc(
                    b.call(computed == Type.DOUBLE ? "_Z4fmoddd" : "_Z4fmodff", computed, x, y), type.scalar());
        }
        return type.isVector() ? b.vector(Arrays.asList(lanes)) : lanes[0];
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
}
