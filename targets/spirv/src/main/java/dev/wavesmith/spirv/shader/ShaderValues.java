package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.mapping.ValueIds;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The types and ids of one kernel's values. */
final class ShaderValues extends ValueIds {

    private final Function kernel;

    private final Set<Integer> floatWidths = new TreeSet<>();

    ShaderValues(ModuleBuilder module, Function kernel) {
        super(module, kernel);
        this.kernel = kernel;
    }

    /** The widths of the floats that have been asked for. */
    Set<Integer> floatWidths() {
        return floatWidths;
    }

    @Override
    public SpirvType typeOf(Type type) {
        TypeDeclarations types = code().types();
        if (type.isPointer()) {
            return types.size();
        }
        if (type.isInteger() && Legality.CORE.isLegal(type)) {
            return type == Type.I1 ? types.bool() : types.integer(type.bits());
        }
        if (type.isFloat() && Legality.CORE.isLegal(type)) {
            floatWidths.add(type.bits());
            return types.floating(type.bits());
        }
        if (type.isVector() && type.lanes() > 1 && type.lanes() <= 4) {
            return typeOf(type.scalar()).times(type.lanes());
        }
        // Only the result of a cmpxchg is left of the aggregates.
        if (type instanceof StructType pair && pair.fields().size() == 2 && pair.elementType(1) == Type.I1) {
            return types.struct(List.of(typeOf(pair.elementType(0)), types.bool()), "", false);
        }
        throw new Unsupported("Vulkan cannot do this on " + type);
    }

    @Override
    public SpirvType typeOf(Value value) {
        return typeOf(value.type());
    }

    @Override
    protected Id constant(Constant value) {
        SpirvType type = typeOf(value);
        ConstantTable constants = code().constants();
        if (value instanceof ConstantInt integer) {
            return constants.number(type, integer.unsignedValue());
        }
        if (value instanceof ConstantFloat number) {
            return constants.number(type, number.bits());
        }
        if (value instanceof ConstantAggregate list) {
            return constants.composite(
                    type, list.elements().stream().map(this::value).toArray(Id[]::new));
        }
        if (value instanceof Undefined) {
            return constants.undefined(type);
        }
        if (value.isZero()) {
            return constants.zero(type);
        }
        throw new Unsupported("Vulkan cannot take the address of " + value + " in " + kernel);
    }

    @Override
    public Id value(Value value, SpirvType type) {
        Id id = value(value);
        return id.type() == type ? id : code().value(Op.Bitcast, type, id);
    }
}
