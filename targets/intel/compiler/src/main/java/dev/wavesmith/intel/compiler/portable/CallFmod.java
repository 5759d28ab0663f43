package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns {@code frem} into the OpenCL builtin. */
public final class CallFmod implements ModulePass {
    private static final Map<Type, String> MANGLED = Map.of(Type.HALF, "Dh", Type.FLOAT, "f", Type.DOUBLE, "d");

    @Override
    public void run(IrModule module) {
        for (Function function : module.definitions()) {
            for (Instruction instruction : function.instructions(Opcode.FREM)) {
                replace(instruction, instruction.operands());
            }
        }
    }

    private static void replace(Instruction operation, List<Value> arguments) {
        Type type = operation.type();
        Type computed = type.scalar() == Type.BFLOAT ? Type.FLOAT : type.scalar();
        if (!MANGLED.containsKey(computed)) {
            return;
        }
        Builder b = Builder.before(operation);
        String symbol = "_Z4fmod" + MANGLED.get(computed).repeat(arguments.size());
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            Value[] scalars = new Value[arguments.size()];
            for (int index = 0; index < scalars.length; index++) {
                scalars[index] = b.fpext(
                        type.isVector() ? b.extractElement(arguments.get(index), lane) : arguments.get(index),
                        computed);
            }
            lanes.add(b.fptrunc(b.call(symbol, computed, scalars), type.scalar()));
        }
        operation.replaceWith(type.isVector() ? b.vector(lanes) : lanes.getFirst());
    }
}
