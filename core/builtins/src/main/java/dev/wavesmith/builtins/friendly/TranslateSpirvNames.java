package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.BuiltinSignature;
import dev.wavesmith.builtins.Demangler;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the functions and variables named {@code __spirv_*} as calls of OpenCL C's builtins, or as plain instructions.
 * A function that has no counterpart stays undefined.
 */
public final class TranslateSpirvNames implements ModulePass {
    private static final String PREFIX = "__spirv_";

    @Override
    public void run(IrModule module) {
        Map<Function, BuiltinSignature> functions = new HashMap<>();
        for (Function function : module.functions()) {
            if (function.isDeclaration() && function.name().contains(PREFIX)) {
                BuiltinSignature signature = Objects.requireNonNullElse(
                        Demangler.demangle(function.name()), new BuiltinSignature(function.name(), List.of()));
                if (signature.name().startsWith(PREFIX)) {
                    functions.put(function, signature);
                }
            }
        }
        Map<GlobalVariable, Builtin> variables = new HashMap<>();
        for (GlobalVariable variable : module.variables()) {
            if (variable.name().startsWith(PREFIX)
                    && variable.initializer() == null
                    && BuiltInVariables.named(variable.name().substring(PREFIX.length())) instanceof Builtin query) {
                variables.put(variable, query);
            }
        }
        if (functions.isEmpty() && variables.isEmpty()) {
            return;
        }
        for (Function function : module.definitions()) {
            BuiltInVariables.replaceLoads(function, variables);
            for (Instruction instruction : function.ordinaryCalls()) {
                if (functions.get(instruction.calledFunction()) instanceof BuiltinSignature signature) {
                    replace(new FriendlyCall(
                            instruction, signature, signature.name().substring(PREFIX.length())));
                }
            }
        }
        variables.keySet().forEach(module::remove);
    }

    private static void replace(FriendlyCall call) {
        Value result = translate(call);
        if (result == null) {
            return;
        }
        if (call.type().isVoid()) {
            call.instruction.erase();
        } else {
            call.expect(result.type() == call.type());
            call.instruction.replaceWith(result);
        }
    }

    private static @Nullable Value translate(FriendlyCall call) {
        String name = call.name;
        if (BuiltInVariables.named(name) instanceof Builtin query) {
            return BuiltInVariables.read(
                    call.b, query, call.type(), call.count() == 0 ? call.b.i32(0) : call.integer(0));
        }
        if (name.startsWith("ocl_")) {
            return FriendlyArithmetic.extended(call);
        }
        if (name.startsWith("Atomic") || name.contains("Barrier") || name.startsWith("Generic")) {
            return FriendlyMemory.of(call);
        }
        if (name.startsWith("Group") || name.startsWith("Subgroup")) {
            return FriendlyGroups.of(call);
        }
        return name.startsWith("Image") || name.equals("SampledImage")
                ? FriendlyImages.of(call)
                : FriendlyArithmetic.of(call);
    }
}
