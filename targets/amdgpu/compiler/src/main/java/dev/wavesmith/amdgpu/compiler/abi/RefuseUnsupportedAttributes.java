package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses the attributes that change what code is right and that the compiler cannot honour, or cannot make sense of. */
public final class RefuseUnsupportedAttributes implements ModulePass {
    private static final String DENORMALS = "(ieee|preserve-sign|positive-zero|dynamic)";

    /** The values that an attribute may have. */
    private static final List<Allowed> ALLOWED = List.of(
            new Allowed("amdgpu-dynamic-vgpr-block-size", "0"),
            new Allowed("amdgpu-cluster-dims", "0,0,0|1,1,1"),
            new Allowed("patchable-function-entry", "0"),
            new Allowed("patchable-function-prefix", "0"),
            new Allowed(FunctionAttribute.IEEE.key(), "true|false"),
            new Allowed(FunctionAttribute.DX10_CLAMP.key(), "true|false"),
            new Allowed("denormal-fp-math", DENORMALS + "(," + DENORMALS + ")?"),
            new Allowed("denormal-fp-math-f32", DENORMALS + "(," + DENORMALS + ")?"));

    /** The attributes behind a {@link FloatMode}. */
    private static final List<String> MODES = List.of(
            FunctionAttribute.IEEE.key(),
            FunctionAttribute.DX10_CLAMP.key(),
            "denormal-fp-math",
            "denormal-fp-math-f32");

    /** Only LLVM's own back end adds such arguments, to preload them. */
    private static final String HIDDEN_ARGUMENT = "amdgpu-hidden-argument";

    private record Allowed(String attribute, Pattern values) {
        Allowed(String attribute, String values) {
            this(attribute, Pattern.compile(values));
        }
    }

    @Override
    public void run(IrModule module) {
        Map<String, String> stated = new HashMap<>();
        boolean statesDifferentModes = false;
        for (Function function : module.definitions()) {
            for (Allowed allowed : ALLOWED) {
                String value = function.attributes().value(allowed.attribute);
                if (value != null
                        && !value.isEmpty()
                        && !allowed.values.matcher(value).matches()) {
                    throw refusal(function, "the attribute \"" + allowed.attribute + "\"=\"" + value + '"');
                }
            }
            for (Argument argument : function.arguments()) {
                if (argument.attributes().has(HIDDEN_ARGUMENT)) {
                    throw refusal(function, "an argument with the attribute \"" + HIDDEN_ARGUMENT + '"');
                }
            }
            for (String mode : MODES) {
                statesDifferentModes |= function.attributes().value(mode) instanceof String value
                        && !value.contains("dynamic")
                        && !stated.computeIfAbsent(mode, _ -> value).equals(value);
            }
        }
        for (Function function : statesDifferentModes ? module.definitions() : List.<Function>of()) {
            for (Instruction instruction : function.instructions()) {
                if (instruction.is(Opcode.CALL) && instruction.callee() instanceof Function callee) {
                    requireModeOfCaller(callee, instruction);
                }
            }
        }
    }

    /** Only an entry point sets the MODE register, so a callee cannot have a mode other than its caller's. */
    private static void requireModeOfCaller(Function callee, Instruction call) {
        for (String mode : MODES) {
            String own = callee.attributes().value(mode);
            String callers = call.function().attributes().value(mode);
            if (own != null
                    && callers != null
                    && !(own + callers).contains("dynamic")
                    && !withBothParts(own).equals(withBothParts(callers))) {
                throw call.error("'" + callee.name() + "' has \"" + mode + "\"=\"" + own
                        + "\", but runs in its caller's mode, \"" + callers + '"');
            }
        }
    }

    private static String withBothParts(String mode) {
        return mode.contains(",") ? mode : mode + "," + mode;
    }

    private static RuntimeException refusal(Function function, String what) {
        return function.error("'" + function.name() + "' has " + what + ", which is not supported");
    }
}
