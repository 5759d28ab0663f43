package dev.wavesmith.codegen.portable;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import dev.wavesmith.ir.internal.Rebuilder;

/** Gives SPIR's types and constants in the address spaces of a module's new triple. A handle is a pointer to constant memory. */
final class RetargetedTypes extends Rebuilder {
    private final AddressSpaces spaces;

    RetargetedTypes(IrModule module) {
        super(module);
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

    @Override
    protected Type otherType(Type type) {
        Types made = module.types();
        return switch (type) {
            case PointerType pointer -> made.pointer(space(pointer.addressSpace()));
            case TargetType _ -> made.pointer(spaces.numberOf(Region.CONSTANT));
            case StructType struct
            when !struct.isOpaque() && !types(struct.fields()).equals(struct.fields()) ->
                made.struct(types(struct.fields()), struct.isPacked());
            default -> type;
        };
    }

    @Override
    protected Constant otherConstant(Constant constant, Type type) {
        Constants made = module.constants();
        return switch (constant) {
            // Address 0 is a real one in private and in local memory.
            case ConstantZero _
            when isShortPointer(type) ->
                made.cast(Opcode.ADDRSPACECAST, made.zero(module.types().pointer(spaces.numberOf(Region.FLAT))), type);
            case ConstantZero _ -> made.zero(type);
            case Function function ->
                throw function.error("portable code cannot take the address of the function '" + function.name() + "'");
            default -> constant;
        };
    }

    /** {@code nonnull} would speak of address 0 from now on. */
    @Override
    protected AttributeSet ofValue(AttributeSet set) {
        return super.ofValue(set.without("nonnull"));
    }
}
