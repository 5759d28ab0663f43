package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns LLVM's mathematical intrinsics and {@code frem} into the OpenCL builtins, unless an estimate may do. */
public final class CallMathLibrary implements ModulePass {
    private static final Set<Intrinsic> ESTIMATED = Set.of(
            Intrinsic.SIN,
            Intrinsic.COS,
            Intrinsic.EXP,
            Intrinsic.EXP2,
            Intrinsic.EXP10,
            Intrinsic.LOG,
            Intrinsic.LOG2,
            Intrinsic.LOG10);
    private static final Set<Intrinsic> OTHERS = Set.of(
            Intrinsic.TAN,
            Intrinsic.ASIN,
            Intrinsic.ACOS,
            Intrinsic.ATAN,
            Intrinsic.ATAN2,
            Intrinsic.SINH,
            Intrinsic.COSH,
            Intrinsic.TANH,
            Intrinsic.POW);
    private static final Map<Type, String> MANGLED = Map.of(Type.HALF, "Dh", Type.FLOAT, "f", Type.DOUBLE, "d");

    @Override
    public void run(IrModule module) {
        for (Function function : module.definitions()) {
            for (Instruction instruction : function.instructions(Opcode.FREM)) {
                replace(instruction, "fmod", instruction.operands());
            }
            for (Instruction call : function.instructions(Opcode.CALL)) {
                boolean mayEstimate = call.has(Flags.AFN) && call.type().scalar() != Type.DOUBLE;
                if (OTHERS.contains(call.intrinsic()) || (ESTIMATED.contains(call.intrinsic()) && !mayEstimate)) {
                    replace(call, call.intrinsic().name().toLowerCase(Locale.ROOT), call.arguments());
                }
            }
        }
    }

    private static void replace(Instruction operation, String name, List<Value> arguments) {
        Type type = operation.type();
        Type computed = type.scalar() == Type.BFLOAT ? Type.FLOAT : type.scalar();
        if (!MANGLED.containsKey(computed)) {
            return;
        }
        Builder b = Builder.before(operation);
        String symbol = "_Z" + name.length() + name + MANGLED.get(computed).repeat(arguments.size());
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
