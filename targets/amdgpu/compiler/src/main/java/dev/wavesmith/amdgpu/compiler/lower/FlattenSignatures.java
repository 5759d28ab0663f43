package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Leaf;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives every function but the kernels, and every call of one, a signature in {@link RegisterForm}. A result is
 * nothing, one scalar, or a flat struct; one that needs too many registers is returned through a new first parameter.
 */
public final class FlattenSignatures implements ModulePass {
    /** The VGPRs that hold the result of an ordinary function, and of an {@code amdgpu_gfx} one. */
    private static final int RESULT_REGISTERS = 32;

    private static final int GRAPHICS_RESULT_REGISTERS = 136;

    private final RegisterForm form;

    public FlattenSignatures(Target target) {
        form = new RegisterForm(target);
    }

    /** A signature before and after. {@code parts} has the number of new parameters for each old one. */
    private record Flattened(FunctionType original, FunctionType type, List<Integer> parts, boolean returnsInMemory) {}

    @Override
    public void run(IrModule module) {
        for (Function function : module.functions()) {
            if (!function.isIntrinsic() && !function.isKernel()) {
                flattenFunction(function);
            }
            for (Instruction call : function.ordinaryCalls()) {
                if (isOrdinaryCall(call)) {
                    flattenCall(call);
                }
            }
        }
    }

    private static boolean isOrdinaryCall(Instruction instruction) {
        return instruction.intrinsic() == Intrinsic.NONE && !(instruction.callee() instanceof InlineAsm);
    }

    private Flattened flatten(FunctionType original, CallingConvention convention, IrModule module) {
        DataLayout layout = module.dataLayout();
        List<Type> results = form.partTypes(original.returnType(), layout);
        int registers = 0;
        for (Type result : results) {
            registers += Words.count(layout.bits(result));
        }
        int limit = convention.isGraphicsCallee() ? GRAPHICS_RESULT_REGISTERS : RESULT_REGISTERS;
        boolean inMemory = registers > limit && !convention.isShader();
        List<Type> parameters = new ArrayList<>();
        if (inMemory) {
            parameters.add(module.types().pointer(AmdgpuSpace.PRIVATE));
        }
        List<Integer> parts = new ArrayList<>();
        for (Type parameter : original.parameters()) {
            boolean isExec = parts.isEmpty() && convention == CallingConvention.AMDGPU_GFX_WHOLE_WAVE;
            List<Type> types = isExec ? List.of(parameter) : form.partTypes(parameter, layout);
            parameters.addAll(types);
            parts.add(types.size());
        }
        Type result = Type.VOID;
        if (!inMemory && !results.isEmpty()) {
            result = results.size() == 1 ? results.getFirst() : module.types().struct(results, false);
        }
        return new Flattened(
                original, module.types().function(result, parameters, original.isVariadic()), parts, inMemory);
    }

    /** Of a changed parameter's attributes, only {@code inreg} still means something. */
    private static AttributeList attributes(AttributeList old, Flattened signature) {
        List<AttributeSet> parameters = new ArrayList<>();
        if (signature.returnsInMemory()) {
            parameters.add(
                    AttributeSet.of(Attribute.of("sret", signature.original().returnType())));
        }
        for (int i = 0; i < signature.parts().size(); i++) {
            for (int part = 0; part < signature.parts().get(i); part++) {
                Type type = signature.type().parameters().get(parameters.size());
                parameters.add(
                        type == signature.original().parameters().get(i)
                                ? old.parameter(i)
                                : placement(old.parameter(i)));
            }
        }
        boolean sameResult =
                signature.type().returnType() == signature.original().returnType();
        AttributeSet function = signature.returnsInMemory()
                ? old.function()
                        .without("memory")
                        .without("readnone")
                        .without("readonly")
                        .without("speculatable")
                : old.function();
        return new AttributeList(function, sameResult ? old.result() : placement(old.result()), parameters);
    }

    private static AttributeSet placement(AttributeSet attributes) {
        return attributes.has(Marker.INREG) ? AttributeSet.of(Attribute.of("inreg")) : AttributeSet.EMPTY;
    }

    private void flattenFunction(Function function) {
        Flattened signature = flatten(function.functionType(), function.callingConvention(), function.module());
        if (signature.type() == signature.original()) {
            return;
        }
        AttributeList old = function.attributeList();
        List<Argument> oldArguments = function.arguments();
        function.replaceSignature(signature.type());
        function.setAttributeList(attributes(old, signature));
        if (function.isDeclaration()) {
            return;
        }
        Builder b = Builder.before(function.entry().first());
        int next = signature.returnsInMemory() ? 1 : 0;
        for (Argument argument : oldArguments) {
            int count = signature.parts().get(argument.index());
            argument.replaceAllUsesWith(
                    form.decode(b, function.arguments().subList(next, next + count), argument.type()));
            next += count;
        }
        if (signature.type().returnType() != signature.original().returnType()) {
            for (Block block : function.blocks()) {
                if (block.terminator().is(Opcode.RET)) {
                    flattenReturn(block.terminator(), signature, old.result().has(Marker.SIGNEXT));
                }
            }
        }
    }

    private void flattenReturn(Instruction ret, Flattened signature, boolean signed) {
        Builder b = Builder.before(ret);
        Type type = signature.type().returnType();
        if (signature.returnsInMemory()) {
            b.store(ret.operand(0), ret.function().argument(0));
        }
        if (type.isVoid()) {
            b.ret();
        } else {
            b.ret(Leaf.insertAll(b, form.encode(b, ret.operand(0), signed), type));
        }
        ret.erase();
    }

    private void flattenCall(Instruction call) {
        Flattened signature = flatten(call.functionType(), call.callingConvention(), call.module());
        if (signature.type() == signature.original()) {
            return;
        }
        Builder b = Builder.before(call);
        List<Value> arguments = new ArrayList<>();
        if (signature.returnsInMemory()) {
            arguments.add(Builder.before(call.function().entry().first()).alloca(call.type()));
        }
        for (int i = 0; i < call.argumentCount(); i++) {
            if (i == 0 && call.callingConvention() == CallingConvention.AMDGPU_GFX_WHOLE_WAVE) {
                arguments.add(call.operand(i));
                continue;
            }
            arguments.addAll(form.encode(
                    b, call.operand(i), call.attributeList().parameter(i).has(Marker.SIGNEXT)));
        }
        Instruction flat = b.call(signature.type(), call.callee(), arguments.toArray(new Value[0]))
                .setCallingConvention(call.callingConvention())
                .setAttributeList(attributes(call.attributeList(), signature))
                .setFlags(signature.returnsInMemory() ? 0 : call.flags() & Flags.TAIL);
        if (call.type().isVoid()) {
            call.erase();
        } else if (signature.returnsInMemory()) {
            call.replaceWith(b.load(call.type(), arguments.getFirst()));
        } else {
            List<Value> results = flat.type().isVoid() ? List.of() : Arrays.asList(Leaf.extractAll(b, flat));
            call.replaceWith(form.decode(b, results, call.type()));
        }
    }
}
