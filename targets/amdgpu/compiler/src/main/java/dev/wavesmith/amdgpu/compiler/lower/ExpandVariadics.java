package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a function with a variable number of arguments one more parameter instead: a flat pointer to the extra
 * arguments, which the caller lays out on its stack, each aligned to 4 bytes. A {@code va_list} is such a pointer.
 */
public final class ExpandVariadics implements ModulePass {
    private static final int SLOT_BYTES = 4;

    @Override
    public void run(IrModule module) {
        for (Function function : module.functions()) {
            if (function.functionType().isVariadic() && !function.isIntrinsic()) {
                addListParameter(function);
            }
            for (Instruction call : function.calls(ExpandVariadics::mayUseList)) {
                if (call.functionType().isVariadic() && call.intrinsic() == Intrinsic.NONE) {
                    passList(call);
                } else if (call.is(Intrinsic.VA_COPY)) {
                    Builder b = Builder.before(call);
                    b.store(b.load(Type.PTR, call.operand(1)), call.operand(0));
                    call.erase();
                } else if (call.is(Intrinsic.VA_END)) {
                    call.erase();
                }
            }
            for (Instruction next : function.instructions(Opcode.VA_ARG)) {
                takeArgument(next);
            }
        }
    }

    private static boolean mayUseList(Intrinsic callee) {
        return callee == Intrinsic.NONE || callee == Intrinsic.VA_COPY || callee == Intrinsic.VA_END;
    }

    private static FunctionType withList(FunctionType type, IrModule module) {
        List<Type> parameters = new ArrayList<>(type.parameters());
        parameters.add(Type.PTR);
        return module.types().function(type.returnType(), parameters, false);
    }

    private static void addListParameter(Function function) {
        List<Argument> old = function.arguments();
        function.replaceSignature(withList(function.functionType(), function.module()));
        function.setAttributeList(readingList(function.attributeList(), old.size()));
        for (Argument argument : old) {
            argument.replaceAllUsesWith(function.argument(argument.index()));
        }
        for (Instruction call : function.instructions(Opcode.CALL)) {
            if (call.is(Intrinsic.VA_START)) {
                Builder.before(call).store(function.arguments().getLast(), call.operand(0));
                call.erase();
            }
        }
    }

    /** The extra arguments are in memory now, so what was said about the use of memory no longer holds. */
    private static AttributeList readingList(AttributeList old, int fixed) {
        return new AttributeList(
                old.function().without("memory").without("speculatable"),
                old.result(),
                old.parameters().subList(0, Math.min(fixed, old.parameters().size())));
    }

    private static void passList(Instruction call) {

        Builder b = Builder.before(call);
        int fixed = call.functionType().parameters().size();
        long size = 0;
        for (int i = fixed; i < call.argumentCount(); i++) {
            size += slotSize(passedType(call, i), b);
        }
        Value list = Builder.before(call.function().entry().first())
                .alloca(b.types().array(Type.I8, size), b.i32(1), AmdgpuSpace.PRIVATE)
                .setAlignment(SLOT_BYTES);
        long offset = 0;
        for (int i = fixed; i < call.argumentCount(); i++) {
            Type type = passedType(call, i);
            Value value = call.operand(i);
            b.store(type == value.type() ? value : b.load(type, value), b.pointerAdd(list, offset), SLOT_BYTES);
            offset += slotSize(type, b);
        }
        List<Value> arguments = new ArrayList<>(call.arguments().subList(0, fixed));
        arguments.add(b.addrSpaceCast(list, Type.PTR));
        Instruction plain = b.call(
                        withList(call.functionType(), b.module()), call.callee(), arguments.toArray(new Value[0]))
                .setCallingConvention(call.callingConvention())
                .setAttributeList(readingList(call.attributeList(), fixed));
        call.replaceWith(plain);
    }

    private static Type passedType(Instruction call, int argument) {
        AttributeSet attributes = call.attributeList().parameter(argument);
        Type pointee = attributes.has(Marker.BYVAL) ? attributes.type(Marker.BYVAL) : attributes.type(Marker.BYREF);
        return pointee == null ? call.operand(argument).type() : pointee;
    }

    private static long slotSize(Type type, Builder b) {
        return DataLayout.alignUp(b.dataLayout().allocationSize(type), SLOT_BYTES);
    }

    private static void takeArgument(Instruction next) {
        Builder b = Builder.before(next);
        Value slot = b.load(Type.PTR, next.operand(0));
        b.store(b.pointerAdd(slot, slotSize(next.type(), b)), next.operand(0));
        next.replaceWith(b.load(next.type(), slot, SLOT_BYTES));
    }
}
