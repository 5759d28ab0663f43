package dev.wavesmith.spirv.mapping;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeTable;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Infers what each opaque pointer of a module points at. The translator casts wherever a use needs another pointee, so
 * any answer is correct; a good one saves casts and gives functions the signatures that their source had.
 *
 * <p>Evidence is taken strongest first, and the first to speak about a pointer wins: its definition, its use as an
 * image or event, its flow through casts, returns and phis, accesses through it, byte offsets from it (which is how
 * LLVM writes every constant offset), and last the functions that it is passed to.
 */
public final class PointerTypes {
    private static final List<String> POINTEE_ATTRIBUTES = List.of("byval", "byref", "sret", "elementtype");

    private final TypeTable table;
    private final TypeMap types;
    private final Callees callees;
    private final IdentityHashMap<GlobalVariable, TypeVariable> globals = new IdentityHashMap<>();

    /** By value id. */
    private final IdentityHashMap<Function, @Nullable TypeVariable[]> locals = new IdentityHashMap<>();

    private final IdentityHashMap<Function, TypeVariable> results = new IdentityHashMap<>();

    public PointerTypes(IrModule module, TypeTable table, TypeMap types, Callees callees) {
        this.table = table;
        this.types = types;
        this.callees = callees;
        List<Instruction> instructions = instructionsWithPointers(module);
        module.variables().forEach(this::initializer);
        each(instructions, this::handleUses);
        each(instructions, this::casts);
        each(instructions.reversed(), this::returns);
        each(instructions, this::merges);
        each(instructions, this::accesses);
        each(instructions, this::byteOffsets);
        each(instructions, this::calls);
    }

    /** The type of any value. */
    public SpirvType of(Value value) {
        return value.type().isPointer() ? variable(value).resolve(table.i8()) : types.of(value.type());
    }

    public SpirvType resultOf(Function function) {
        return function.returnType().isPointer()
                ? result(function).resolve(table.i8())
                : types.of(function.returnType());
    }

    private static List<Instruction> instructionsWithPointers(IrModule module) {
        List<Instruction> found = new ArrayList<>();
        for (Function function : module.definitions()) {
            for (Block block : function.blocks()) {
                addInstructionsWithPointers(block, found);
            }
        }
        return found;
    }

    private static void addInstructionsWithPointers(Block block, List<Instruction> found) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.type().isPointer() || instruction.opcode().isMemoryAccess() || passesPointer(instruction)) {
                found.add(instruction);
            }
        }
    }

    private static boolean passesPointer(Instruction instruction) {
        int count = switch (instruction.opcode()) {
            case CALL -> instruction.argumentCount();
            case RET -> instruction.operandCount();
            default -> 0;
        };
        for (int index = 0; index < count; index++) {
            if (instruction.operand(index).type().isPointer()) {
                return true;
            }
        }
        return false;
    }

    private static void each(List<Instruction> instructions, Consumer<Instruction> rule) {
        for (Instruction instruction : instructions) {
            try {
                rule.accept(instruction);
            } catch (Unsupported unsupported) {
                throw instruction.error(String.valueOf(unsupported.getMessage()));
            }
        }
    }

    private void initializer(GlobalVariable global) {
        Constant initializer = global.initializer();
        if (initializer != null && initializer.type().isPointer()) {
            try {
                variable(global).pointee().unify(variable(initializer));
            } catch (Unsupported unsupported) {
                throw global.error(String.valueOf(unsupported.getMessage()));
            }
        }
    }

    /** Before target types, front ends passed images and the like as pointers, which only mangled names explain. */
    private void handleUses(Instruction call) {
        Callee callee = callees.of(call);
        if (callee == null) {
            return;
        }
        for (int index = 0; index < call.argumentCount(); index++) {
            if (call.operand(index).type().isPointer()) {
                SourceType parameter = callee.signature().parameter(index);
                SpirvType handle = types.of(parameter);
                if (parameter instanceof SourceType.Pointer pointer && pointer.pointee() instanceof SourceType.Named) {
                    pointsAt(call.operand(index), pointer.pointee());
                } else if (handle != null && handle.isHandle()) {
                    variable(call.operand(index)).becomeHandle(handle);
                }
            }
        }
        Overload overload = callee.overload();
        if ("GroupWaitEvents".equals(callee.spirvName()) && call.argumentCount() > 0) {
            variable(call.arguments().getLast()).pointee().unify(TypeVariable.of(table.simple(Op.TypeEvent)));
        } else if (overload != null && call.type().isPointer()) {
            if (overload.builtin().family() == Builtin.Family.ASYNC_COPY) {
                variable(call).becomeHandle(table.simple(Op.TypeEvent));
            } else if (overload.builtin() == Builtin.TRANSLATE_SAMPLER_INITIALIZER) {
                variable(call).becomeHandle(table.simple(Op.TypeSampler));
            }
        }
    }

    private void casts(Instruction instruction) {
        switch (instruction.opcode()) {
            case BITCAST, FREEZE -> variable(instruction).unify(variable(instruction.operand(0)));
            case ADDRSPACECAST ->
                variable(instruction)
                        .pointee()
                        .unify(variable(instruction.operand(0)).pointee());
            default -> {}
        }
    }

    private void accesses(Instruction instruction) {
        switch (instruction.opcode()) {
            case LOAD -> variable(instruction.pointer()).pointee().unify(variable(instruction));
            case STORE -> variable(instruction.pointer()).pointee().unify(variable(instruction.operand(0)));
            case ATOMICRMW, CMPXCHG ->
                variable(instruction.pointer()).pointee().unify(variable(instruction.operand(1)));
            case GETELEMENTPTR -> {
                Type source = instruction.sourceType();
                if (source.isPointer()) {
                    variable(instruction.pointer()).unify(variable(instruction));
                } else if (source != Type.I8) {
                    variable(instruction.pointer()).pointee().unify(fresh(source));
                }
            }
            case CALL -> builtinAccesses(instruction);
            default -> {}
        }
    }

    private void byteOffsets(Instruction instruction) {
        if (instruction.is(Opcode.GETELEMENTPTR) && instruction.sourceType() == Type.I8) {
            variable(instruction.pointer()).pointee().unify(TypeVariable.of(table.i8()));
        }
    }

    private void builtinAccesses(Instruction call) {
        Callee callee = callees.of(call);
        for (int index = 0; callee != null && index < call.argumentCount(); index++) {
            if (callee.signature().parameter(index) instanceof SourceType.Pointer pointer) {
                pointsAt(call.operand(index), pointer.pointee());
            }
        }
        String name = callee == null ? null : callee.spirvName();
        if (name != null
                && name.startsWith("Atomic")
                && call.argumentCount() > 0
                && call.type().bits() > 1) {
            variable(call.operand(0)).pointee().unify(variable(call));
        }
    }

    private void pointsAt(Value pointer, SourceType pointee) {
        SpirvType type = types.of(pointee);
        if (type != null) {
            variable(pointer).pointee().unify(TypeVariable.of(type));
        }
    }

    private void merges(Instruction instruction) {
        if (instruction.is(Opcode.PHI) || instruction.is(Opcode.SELECT)) {
            for (int index = instruction.is(Opcode.PHI) ? 0 : 1; index < instruction.operandCount(); index++) {
                variable(instruction).unify(variable(instruction.operand(index)));
            }
        }
    }

    private void calls(Instruction instruction) {
        Function callee = instruction.calledFunction();
        if (callee != null && !callee.isIntrinsic() && callees.of(instruction) == null) {
            int count = Math.min(instruction.argumentCount(), callee.arguments().size());
            for (int index = 0; index < count; index++) {
                if (instruction.operand(index).type().isPointer()) {
                    variable(callee.argument(index)).unify(variable(instruction.operand(index)));
                }
            }
        }
    }

    /** Going backwards, a function takes the type of its last return before its callers pass the result on. */
    private void returns(Instruction instruction) {
        if (instruction.is(Opcode.RET) && instruction.function().returnType().isPointer()) {
            result(instruction.function()).unify(variable(instruction.operand(0)));
        }
    }

    private TypeVariable result(Function function) {
        return results.computeIfAbsent(function, _ -> fresh(function.returnType()));
    }

    /** The variable of a value, which starts as what its definition says. Each use of null has its own. */
    private TypeVariable variable(Value value) {
        if (value instanceof GlobalVariable global) {
            return globals.computeIfAbsent(global, this::defined);
        }
        if (!(value instanceof LocalValue local) || !value.type().isPointer()) {
            return defined(value);
        }
        @Nullable TypeVariable[] variables = locals.get(local.function());
        if (variables == null) {
            variables = new TypeVariable[local.function().valueIdBound()];
            locals.put(local.function(), variables);
        }
        TypeVariable variable = variables[local.id()];
        if (variable == null) {
            variable = defined(value);
            variables[local.id()] = variable;
        }
        return variable;
    }

    private TypeVariable defined(Value value) {
        Type type = value.type();
        if (!type.isPointer()) {
            return fresh(type);
        }
        if (value instanceof GlobalVariable global) {
            return pointer(type, fresh(global.valueType()));
        }
        if (value instanceof Argument argument) {
            for (String attribute : POINTEE_ATTRIBUTES) {
                Type pointee = argument.attributes().type(attribute);
                if (pointee != null && !pointee.isPointer()) {
                    return pointer(type, fresh(pointee));
                }
            }
        } else if (value instanceof ConstantExpression expression && expression.opcode() == Opcode.GETELEMENTPTR) {
            return element(type, expression.sourceType(), expression.operands());
        } else if (value instanceof Instruction instruction) {
            return definedBy(instruction);
        }
        return fresh(type);
    }

    private TypeVariable definedBy(Instruction instruction) {
        Type type = instruction.type();
        Function callee = instruction.calledFunction();
        if (callee != null && !callee.isIntrinsic() && callees.of(instruction) == null) {
            return callee.returnType() == type ? result(callee) : fresh(type);
        }
        return switch (instruction.opcode()) {
            case ALLOCA -> pointer(type, fresh(instruction.sourceType()));
            case GETELEMENTPTR -> element(type, instruction.sourceType(), instruction.operands());
            case EXTRACTVALUE -> TypeVariable.of(types.of(type));
            default -> fresh(type);
        };
    }

    private TypeVariable element(Type pointer, Type source, List<? extends Value> operands) {
        if (operands.size() <= 2) {
            return pointer(pointer, fresh(source));
        }
        return pointer(pointer, TypeVariable.of(AccessPath.end(types.of(source), operands)));
    }

    private TypeVariable fresh(Type type) {
        return type.isPointer() ? pointer(type, TypeVariable.open()) : TypeVariable.of(types.of(type));
    }

    private static TypeVariable pointer(Type type, TypeVariable pointee) {
        return TypeVariable.pointer(TypeMap.storageClass(type.addressSpace()), pointee);
    }
}
