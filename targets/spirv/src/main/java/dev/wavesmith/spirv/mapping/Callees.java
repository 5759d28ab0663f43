package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The builtins that a module declares. A function with a body is never one, whatever its name. */
public final class Callees {
    private final IdentityHashMap<Function, Callee> builtins = new IdentityHashMap<>();

    public Callees(IrModule module) {
        for (Function function : module.functions()) {
            if (function.isDeclaration() && !function.isIntrinsic()) {
                Callee callee = Callee.of(function);
                if (callee.isBuiltin()) {
                    builtins.put(function, callee);
                }
            }
        }
    }

    /** The builtin that an instruction calls, or null. */
    public @Nullable Callee of(Instruction instruction) {
        Function function = instruction.calledFunction();
        return function == null ? null : builtins.get(function);
    }
}
