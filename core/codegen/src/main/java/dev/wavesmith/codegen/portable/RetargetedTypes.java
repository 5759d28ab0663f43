package dev.wavesmith.codegen.portable;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.VectorType;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives SPIR's types and constants in the address spaces of a module's new triple. A handle is a pointer to constant memory. */
final class RetargetedTypes {
    private final AddressSpaces spaces;
    private final IrModule module;
    private final Map<Type, Type> types = new HashMap<>();
    private final Map<Constant, Constant> constants = new HashMap<>();

    RetargetedTypes(IrModule module) {
        this.module = module;
        spaces = AddressSpaces.of(module);
    }

    int space(int spirSpace) {
        Region region = AddressSpaces.SPIR.region(spirSpace);
        return spaces.numberOf(region == Region.UNKNOWN ? Region.GLOBAL : region);
    }

    /** Whether a type of the target holds a pointer of 32 bits. */
    boolean holdsShortPointer(Type type) {
        if (type instanceof StructType struct) {
            return struct.fields().stream().anyMatch(this::holdsShortPointer);
        }
        return type instanceof ArrayType array ? holdsShortPointer(array.element()) : isShortPointer(type.scalar());
    }

    private boolean isShortPointer(Type type) {
        Region region = type.isPointer() ? spaces.region(type.addressSpace()) : Region.UNKNOWN;
        return region == Region.PRIVATE || region == Region.LOCAL;
    }

    void replace(GlobalValue old, GlobalValue replacement) {
        constants.put(old, replacement);
    }

    Type of(Type type) {
        Type mapped = types.get(type);
        if (mapped == null) {
            mapped = translate(type);
            types.put(type, mapped);
        }
        return mapped;
    }

    private Type translate(Type type) {
        Types made = module.types();
        return switch (type) {
            case PointerType pointer -> made.pointer(space(pointer.addressSpace()));
            case TargetType _ -> made.pointer(spaces.numberOf(Region.CONSTANT));
            case VectorType vector -> vector.withScalar(of(vector.scalar()));
            case ArrayType array -> made.array(of(array.element()), array.elementCount());
            case FunctionType function ->
                made.function(of(function.returnType()), all(function.parameters()), function.isVariadic());
            case StructType struct
            when !struct.isOpaque() && !all(struct.fields()).equals(struct.fields()) ->
                made.struct(all(struct.fields()), struct.isPacked());
            default -> type;
        };
    }

    private List<Type> all(List<Type> list) {
        return list.stream().map(this::of).toList();
    }

    Constant of(Constant constant) {
        Constant mapped = constants.get(constant);
        if (mapped == null) {
            mapped = translate(constant);
            constants.put(constant, mapped);
        }
        return mapped;
    }

    private Constant translate(Constant constant) {
        Constants made = module.constants();
        Type type = of(constant.type());
        return switch (constant) {
            // Address 0 is a real one in private and in local memory.
            case ConstantZero _
            when isShortPointer(type) ->
                made.cast(Opcode.ADDRSPACECAST, made.zero(module.types().pointer(spaces.numberOf(Region.FLAT))), type);
            case ConstantZero _ -> made.zero(type);
            case Undefined undefined -> undefined.isPoison() ? made.poison(type) : made.undef(type);
            case ConstantAggregate aggregate ->
                made.aggregate(type, aggregate.elements().stream().map(this::of).toList());
            case ConstantExpression expression ->
                made.expression(
                        expression.opcode(),
                        type,
                        expression.operands().stream().map(this::of).toList(),
                        expression.flags(),
                        expression.opcode() == Opcode.GETELEMENTPTR ? of(expression.sourceType()) : null,
                        expression.opcode().isCompare() ? expression.predicate() : null);
            case Function function ->
                throw function.error("portable code cannot take the address of the function '" + function.name() + "'");
            default -> constant;
        };
    }

    AttributeList of(AttributeList list) {
        return new AttributeList(
                list.function(),
                list.result(),
                list.parameters().stream().map(this::of).toList());
    }

    /** {@code nonnull} would speak of address 0 from now on. */
    private AttributeSet of(AttributeSet set) {
        return AttributeSet.of(set.without("nonnull").all().stream()
                .map(attribute -> attribute.type() instanceof Type type
                        ? new Attribute(attribute.key(), attribute.value(), of(type), false)
                        : attribute)
                .toList());
    }
}
