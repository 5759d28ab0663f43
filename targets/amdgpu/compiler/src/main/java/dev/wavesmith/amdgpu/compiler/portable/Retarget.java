package dev.wavesmith.amdgpu.compiler.portable;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Visibility;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves a module from a SPIR target to AMDGPU: its address spaces, its handles and its calling conventions. Only kernels
 * stay visible. Modules for other targets are left alone.
 */
public final class Retarget implements ModulePass {
    private static final Triple HSA = new Triple("amdgcn-amd-amdhsa");

    @Override
    public void run(IrModule module) {
        if (!module.triple().isSpirv()) {
            return;
        }
        if (module.dataLayout().pointerBits(AddressSpace.GLOBAL) != Long.SIZE) {
            throw new CompileException("the input has 32-bit pointers, but an AMD GPU needs IR for spirv64 or spir64");
        }
        if (!module.aliases().isEmpty()) {
            throw module.aliases().getFirst().error("portable code cannot have aliases");
        }
        module.setTriple(HSA);
        module.setDataLayout(DataLayout.of(HSA));
        TypeMap map = new TypeMap(module);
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
            String padded = module.dataLayout()
                    .toString()
                    .replace("p3:32:32", "p3:32:64")
                    .replace("p5:32:32", "p5:32:64");
            module.setDataLayout(DataLayout.parse(padded));
        }
        for (Function function : module.definitions()) {
            if (function.isKernel()) {
                passStructsByReference(function);
            }
        }
    }

    /** Returns whether some variable holds a pointer that is now shorter. */
    private static boolean moveVariables(IrModule module, TypeMap map) {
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
                    module.addVariable(old.name(), map.of(old.valueType()), TypeMap.space(old.addressSpace()));
            variable.copyPropertiesFrom(old);
            variable.setConstant(old.isConstant());
            map.replace(old, variable);
            moved.put(old, variable);
        }
        boolean holdsShortPointer = false;
        for (Map.Entry<GlobalVariable, GlobalVariable> entry : moved.entrySet()) {
            Constant initializer = entry.getKey().initializer();
            entry.getValue().setInitializer(initializer == null ? null : map.of(initializer));
            holdsShortPointer |= TypeMap.holdsShortPointer(entry.getValue().valueType());
        }
        return holdsShortPointer;
    }

    /** Returns whether the function lays out memory that holds a pointer which is now shorter. */
    private static boolean retype(Function function, TypeMap map) {
        if (function.intrinsic().isKnown()) {
            return false;
        }
        function.setValueType(map.of(function.functionType()));
        function.setAttributeList(map.of(function.attributeList()));
        function.setCallingConvention(function.isKernel() ? CallingConvention.AMDGPU_KERNEL : CallingConvention.C);
        boolean laysOutShortPointers = false;
        for (Instruction instruction : function.instructions()) {
            instruction.setType(map.of(instruction.type()));
            Function callee = instruction.calledFunction();
            for (int i = 0; i < instruction.operandCount() - (callee == null ? 0 : 1); i++) {
                if (instruction.operand(i) instanceof Constant constant) {
                    instruction.setOperand(i, map.of(constant));
                }
            }
            if (instruction.is(Opcode.CALL)) {
                retypeCall(instruction, map);
            } else if (instruction.is(Opcode.ALLOCA) || instruction.is(Opcode.GETELEMENTPTR)) {
                Type type = map.of(instruction.sourceType());
                instruction.setSourceType(type);
                laysOutShortPointers |=
                        TypeMap.holdsShortPointer(type) && (type.isAggregate() || instruction.is(Opcode.GETELEMENTPTR));
            }
        }
        return laysOutShortPointers;
    }

    private static void retypeCall(Instruction call, TypeMap map) {
        FunctionType type = (FunctionType) map.of(call.functionType());
        if (call.intrinsic().isKnown() && type != call.functionType()) {
            call.setOperand(
                    call.operandCount() - 1,
                    call.module().declare(call.intrinsic().mangledName(type), type));
        }
        call.setSourceType(type)
                .setAttributeList(map.of(call.attributeList()))
                .setCallingConvention(CallingConvention.C);
    }

    /** A kernel finds a struct in its argument segment, and works on a copy. */
    private static void passStructsByReference(Function kernel) {
        List<Type> parameters = new ArrayList<>(kernel.functionType().parameters());
        for (Argument argument : kernel.arguments()) {
            Type type = argument.attributes().type("byval");
            if (type != null) {
                Builder b = Builder.before(kernel.entry().first());
                long alignment =
                        argument.attributes().integer("align", b.dataLayout().alignment(type));
                Instruction copy = b.alloca(type).setAlignment(alignment);
                argument.replaceAllUsesWith(copy);
                parameters.set(argument.index(), b.types().pointer(AddressSpace.CONSTANT));
                kernel.setValueType(b.types().function(Type.VOID, parameters, false));
                AttributeSet aligned = AttributeSet.of(Attribute.of("align", alignment));
                kernel.setAttributeList(kernel.attributeList()
                        .withParameter(argument.index(), aligned.with(Attribute.of("byref", type))));
                b.intrinsic(
                                Intrinsic.MEMCPY,
                                Type.VOID,
                                copy,
                                argument,
                                b.i64(b.dataLayout().allocationSize(type)),
                                b.bool(false))
                        .setAttributeList(
                                AttributeList.EMPTY.withParameter(0, aligned).withParameter(1, aligned));
            }
        }
    }
}
