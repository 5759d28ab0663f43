package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each opaque pointer of a module points at, as far as {@link PointeeInference} has got. The translator casts
 * wherever a use needs another pointee, so any answer is correct.
 */
public final class PointerTypes {
    private static final List<String> POINTEE_ATTRIBUTES = List.of("byval", "byref", "sret", "elementtype");

    private final TypeDeclarations table;
    private final TypeMap types;
    private final boolean hasFunctionPointers;
    private final IdentityHashMap<GlobalVariable, TypeVariable> globals = new IdentityHashMap<>();

    /** By value id. */
    private final IdentityHashMap<Function, @Nullable TypeVariable[]> locals = new IdentityHashMap<>();

    private final IdentityHashMap<Function, TypeVariable> results = new IdentityHashMap<>();

    PointerTypes(ModuleBuilder module, TypeMap types) {
        this.table = module.types();
        this.types = types;
        this.hasFunctionPointers = module.environment().has(Extension.SPV_INTEL_function_pointers);
    }

    /** The type of any value. */
    public SpirvType of(Value value) {
        return value.type().isPointer() ? variable(value).resolve(table.i8()) : types.of(value.type());
    }

    /** The type of function that a call through a pointer, or of inline assembly, expects. */
    public SpirvType signatureOf(Instruction call) {
        List<SpirvType> signature = new ArrayList<>(List.of(of(call)));
        call.arguments().forEach(argument -> signature.add(of(argument)));
        return table.of(Op.TypeFunction, signature, List.of());
    }

    public SpirvType signatureOf(Function function) {
        List<SpirvType> signature = new ArrayList<>(List.of(resultOf(function)));
        function.arguments().forEach(argument -> signature.add(of(argument)));
        return table.of(Op.TypeFunction, signature, List.of());
    }

    public SpirvType resultOf(Function function) {
        return function.returnType().isPointer()
                ? result(function).resolve(table.i8())
                : types.of(function.returnType());
    }

    TypeVariable result(Function function) {
        return results.computeIfAbsent(function, _ -> fresh(function.returnType()));
    }

    /** The variable of a value, which starts as what its definition says. Each use of null has its own. */
    TypeVariable variable(Value value) {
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
            return pointer(
                    type,
                    global.initializer() instanceof ConstantAggregate
                                    && !global.name().startsWith("llvm.")
                            ? TypeVariable.open()
                            : fresh(global.valueType()));
        }
        if (value instanceof Function function && hasFunctionPointers) {
            return pointer(type, TypeVariable.of(signatureOf(function)));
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

    TypeVariable fresh(Type type) {
        return type.isPointer() ? pointer(type, TypeVariable.open()) : TypeVariable.of(types.of(type));
    }

    private TypeVariable pointer(Type type, TypeVariable pointee) {
        return TypeVariable.pointer(types.storageClass(type.addressSpace()), pointee);
    }
}
