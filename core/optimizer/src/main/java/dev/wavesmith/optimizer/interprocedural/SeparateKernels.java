package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** OpenCL lets one kernel call another, but SPIR-V forbids calling an entry point. Moves such a kernel's body out. */
public final class SeparateKernels implements ModulePass {
    @Override
    public void run(IrModule module) {
        List<Instruction> calls = new ArrayList<>();
        for (Function function : module.definitions()) {
            addKernelCalls(function, calls);
        }
        IdentityHashMap<Value, Function> bodies = new IdentityHashMap<>();
        for (Instruction call : calls) {
            Function body = bodies.computeIfAbsent(call.callee(), kernel -> separate((Function) kernel));
            call.setOperand(call.operandCount() - 1, body);
            call.setCallingConvention(CallingConvention.SPIR_FUNC);
        }
    }

    private static void addKernelCalls(Function function, List<Instruction> calls) {
        for (Instruction call : function.instructions(Opcode.CALL)) {
            Function callee = call.calledFunction();
            if (callee != null && callee.isKernel() && callee.returnType().isVoid() && !callee.isDeclaration()) {
                calls.add(call);
            }
        }
    }

    /** Leaves the kernel a call of a new function with its body, and returns that. */
    static Function separate(Function kernel) {
        Function body = kernel.module().addFunction(kernel.name() + ".body", kernel.functionType());
        body.setLinkage(Linkage.INTERNAL);
        body.setCallingConvention(CallingConvention.SPIR_FUNC);
        body.setAttributeList(kernel.attributeList());
        body.setPosition(kernel.position());
        body.setMetadata("dbg", kernel.metadata("dbg"));
        kernel.setMetadata("dbg", null);
        body.takeBody(kernel);
        for (Argument argument : kernel.arguments()) {
            argument.replaceAllUsesWith(body.argument(argument.index()));
        }
        Builder b = Builder.atEnd(kernel.addBlock(""));
        b.call(body, kernel.arguments().toArray(new Value[0]));
        b.ret();
        return body;
    }
}
