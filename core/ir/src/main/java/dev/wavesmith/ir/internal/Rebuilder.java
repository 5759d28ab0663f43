package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.VectorType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes types, constants and attributes again in a module, each once, from what a subclass makes of their parts. */
public abstract class Rebuilder {
    protected final IrModule module;

    private final Map<Type, Type> types = new HashMap<>();
    private final Map<Constant, Constant> constants = new HashMap<>();

    protected Rebuilder(IrModule module) {
        this.module = module;
    }

    /** What becomes of a type that is no vector, array or function. */
    protected abstract Type otherType(Type type);

    /** What becomes of a constant that is no aggregate, expression or undefined value, given what has become of its type. */
    protected abstract Constant otherConstant(Constant constant, Type type);

    public final void replace(Constant old, Constant replacement) {
        constants.put(old, replacement);
    }

    public final Type type(Type type) {
        Type mapped = types.get(type);
        if (mapped == null) {
            mapped = rebuild(type, module.types());
            types.put(type, mapped);
        }
        return mapped;
    }

    protected final List<Type> types(List<Type> list) {
        return list.stream().map(this::type).toList();
    }

    private Type rebuild(Type type, Types table) {
        return switch (type) {
            case VectorType vector -> table.vector(type(vector.scalar()), vector.lanes());
            case ArrayType array -> table.array(type(array.element()), array.elementCount());
            case FunctionType function ->
                table.function(type(function.returnType()), types(function.parameters()), function.isVariadic());
            default -> otherType(type);
        };
    }

    public final Constant constant(Constant constant) {
        Constant mapped = constants.get(constant);
        if (mapped == null) {
            mapped = rebuild(constant, type(constant.type()), module.constants());
            constants.put(constant, mapped);
        }
        return mapped;
    }

    private List<Constant> constants(List<Constant> list) {
        return list.stream().map(this::constant).toList();
    }

    private Constant rebuild(Constant constant, Type type, Constants table) {
        return switch (constant) {
            case Undefined undefined -> undefined.isPoison() ? table.poison(type) : table.undef(type);
            case ConstantAggregate aggregate -> table.aggregate(type, constants(aggregate.elements()));
            case ConstantExpression expression ->
                table.expression(
                        expression.opcode(),
                        type,
                        constants(expression.operands()),
                        expression.flags(),
                        expression.opcode() == Opcode.GETELEMENTPTR ? type(expression.sourceType()) : null,
                        expression.opcode().isCompare() ? expression.predicate() : null);
            default -> otherConstant(constant, type);
        };
    }

    public final AttributeList attributes(AttributeList list) {
        return new AttributeList(
                list.function(),
                ofValue(list.result()),
                list.parameters().stream().map(this::ofValue).toList());
    }

    /** What becomes of the attributes of a parameter or a result. */
    protected AttributeSet ofValue(AttributeSet set) {
        AttributeSet mapped = set;
        for (Attribute attribute : set.all()) {
            if (attribute.type() != null) {
                mapped = mapped.with(new Attribute(attribute.key(), attribute.value(), type(attribute.type()), false));
            }
        }
        return mapped;
    }
}
