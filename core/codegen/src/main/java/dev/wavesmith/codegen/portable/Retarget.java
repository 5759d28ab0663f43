package dev.wavesmith.codegen.portable;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Visibility;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves a module from a SPIR target to a GPU: its address spaces, its handles and its calling conventions. Only kernels
 * stay visible. Modules for other targets are left alone.
 */
public final class Retarget implements ModulePass {
    private final KernelConventions conventions;

    public Retarget(KernelConventions conventions) {
        this.conventions = conventions;
    }

    @Override
    public void run(IrModule module) {
        if (!module.triple().isSpirv()) {
            return;
        }
        if (module.dataLayout().pointerBits(AddressSpaces.SPIR.numberOf(Region.GLOBAL)) != Long.SIZE) {
            throw new CompileException(
                    "the input has 32-bit pointers, but " + conventions.device() + " needs IR for spirv64 or spir64");
        }
        if (!module.aliases().isEmpty()) {
            throw module.aliases().getFirst().error("portable code cannot have aliases");
        }
        module.setTriple(conventions.triple());
        module.setDataLayout(conventions.layout(false));
        RetargetedTypes map = new RetargetedTypes(module);
        boolean storesShortPointers = moveVariables(module, map);
        List<Function> functions = module.functions();
        boolean hasKernel = functions.stream().anyMatch(Function::isKernel);
        for (Function function : functions) {
            storesShortPointers |= retype(function, map);
            if (hasKernel && !function.isKernel() && !function.isDeclaration()) {
                function.setLinkage(Linkage.INTERNAL);
                function.setVisibility(Visibility.DEFAULT);
            }
        }
        if (storesShortPointers) {
            // The front end's offsets count on eight bytes for every pointer.
            module.setDataLayout(conventions.layout(true));
        }
        for (Function function : module.definitions()) {
            if (function.isKernel()) {
                receiveStructs(function);
            }
        }
    }

    /** Returns whether some variable holds a pointer that is now shorter. */
    private static boolean moveVariables(IrModule module, RetargetedTypes map) {
        Map<GlobalVariable, GlobalVariable> moved = new LinkedHashMap<>();
        for (GlobalVariable old : module.variables()) {
            module.remove(old);
            // The lists such as llvm.used can only name what is kept anyway.
            if (old.name().startsWith("llvm.")) {
                continue;
            }
            if (old.addressSpace() == 0) {
                throw old.error("the variable '" + old.name() + "' must be in global, constant or local memory");
            }
            GlobalVariable variable =
                    module.addVariable(old.name(), map.type(old.valueType()), map.space(old.addressSpace()));
            variable.copyPropertiesFrom(old);
            variable.setConstant(old.isConstant());
            map.replace(old, variable);
            moved.put(old, variable);
        }
        boolean holdsShortPointer = false;
        for (Map.Entry<GlobalVariable, GlobalVariable> entry : moved.entrySet()) {
            Constant initializer = entry.getKey().initializer();
            entry.getValue().setInitializer(initializer == null ? null : map.constant(initializer));
            holdsShortPointer |= map.holdsShortPointer(entry.getValue().valueType());
        }
        return holdsShortPointer;
    }

    /** Returns whether the function lays out memory that holds a pointer which is now shorter. */
    private boolean retype(Function function, RetargetedTypes map) {
        if (function.intrinsic().isKnown()) {
            return false;
        }
        function.setValueType(map.type(function.functionType()));
        function.setAttributeList(map.attributes(function.attributeList()));
        function.setCallingConvention(function.isKernel() ? conventions.kernelConvention() : CallingConvention.C);
        boolean laysOutShortPointers = false;
        for (Instruction instruction : function.instructions()) {
            instruction.setType(map.type(instruction.type()));
            Function callee = instruction.calledFunction();
            for (int i = 0; i < instruction.operandCount() - (callee == null ? 0 : 1); i++) {
                if (instruction.operand(i) instanceof Constant constant) {
                    instruction.setOperand(i, map.constant(constant));
                }
            }
            if (instruction.is(Opcode.CALL)) {
                retypeCall(instruction, map);
            } else if (instruction.is(Opcode.ALLOCA) || instruction.is(Opcode.GETELEMENTPTR)) {
                Type type = map.type(instruction.sourceType());
                instruction.setSourceType(type);
                laysOutShortPointers |=
                        map.holdsShortPointer(type) && (type.isAggregate() || instruction.is(Opcode.GETELEMENTPTR));
            }
        }
        return laysOutShortPointers;
    }

    private static void retypeCall(Instruction call, RetargetedTypes map) {
        FunctionType type = (FunctionType) map.type(call.functionType());
        if (call.intrinsic().isKnown() && type != call.functionType()) {
            call.setOperand(
                    call.operandCount() - 1,
                    call.module().declare(call.intrinsic().mangledName(type), type));
        }
        call.setSourceType(type)
                .setAttributeList(map.attributes(call.attributeList()))
                .setCallingConvention(CallingConvention.C);
    }

    private void receiveStructs(Function kernel) {
        for (Argument argument : kernel.arguments()) {
            if (argument.attributes().type(Marker.BYVAL) instanceof Type struct) {
                conventions.receiveStruct(argument, struct);
            }
        }
    }
}
