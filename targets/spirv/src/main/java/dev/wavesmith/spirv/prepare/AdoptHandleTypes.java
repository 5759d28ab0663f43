package dev.wavesmith.spirv.prepare;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.spirv.assemble.ImageShape;
import dev.wavesmith.spirv.grammar.Enumerants.AccessQualifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a kernel's parameters the types that SPIR 1.2 states elsewhere: an image's access is in metadata, and a
 * sampler is an {@code i32}. Only parameters that go straight to image builtins can change.
 */
public final class AdoptHandleTypes implements FunctionPass {
    @Override
    public void run(Function function) {
        if (!function.isKernel()) {
            return;
        }
        Types types = function.module().types();
        List<Type> parameters = new ArrayList<>(function.functionType().parameters());
        List<Instruction> calls = new ArrayList<>();
        boolean changed = false;
        for (Argument argument : function.arguments()) {
            Type adopted = argument.type() == Type.I32 ? sampler(argument, types) : image(argument, types);
            if (adopted != argument.type() && argument.users().stream().allMatch(user -> imageBuiltin(user) != null)) {
                parameters.set(argument.index(), adopted);
                calls.addAll(argument.users());
                changed = true;
            }
        }
        if (changed) {
            function.setValueType(types.function(function.returnType(), parameters, false));
            for (Instruction call : calls) {
                call.setSourceType(types.function(
                        call.type(), call.arguments().stream().map(Value::type).toList(), false));
            }
        }
    }

    private static Type sampler(Argument argument, Types types) {
        boolean isPassed = argument.hasUses() && argument.user(0).is(Opcode.CALL);
        Overload overload = isPassed && argument.user(0).callee().name().contains("ocl_sampler")
                ? imageBuiltin(argument.user(0))
                : null;
        boolean isSampler = overload != null
                && overload.signature().parameter(argument.user(0).arguments().indexOf(argument))
                        instanceof SourceType.Named named
                && named.name().equals("ocl_sampler");
        return isSampler ? types.target("spirv.Sampler", List.of(), List.of()) : argument.type();
    }

    private static Type image(Argument argument, Types types) {
        MetadataNode qualifiers = argument.function().metadata("kernel_arg_access_qual");
        if (!(argument.type() instanceof TargetType image
                && image.integerParameters().size() == ImageShape.LITERALS
                && qualifiers != null
                && argument.index() < qualifiers.operandCount())) {
            return argument.type();
        }
        int stated = image.integerParameters().getLast();
        int access = switch (qualifiers.string(argument.index())) {
            case "write_only" -> AccessQualifier.WriteOnly.value();
            case "read_write" -> AccessQualifier.ReadWrite.value();
            default -> stated;
        };
        if (access == stated) {
            return image;
        }
        List<Integer> literals = new ArrayList<>(image.integerParameters());
        literals.set(ImageShape.LITERALS - 1, access);
        return types.target(image.name(), image.typeParameters(), literals);
    }

    private static @Nullable Overload imageBuiltin(Instruction user) {
        Function callee = user.calledFunction();
        Overload overload = callee != null && callee.isDeclaration() ? Overload.of(callee.name()) : null;
        return overload != null
                        && overload.builtin().family() == Builtin.Family.IMAGE
                        && overload.builtin().accepts(user.argumentCount())
                ? overload
                : null;
    }
}
