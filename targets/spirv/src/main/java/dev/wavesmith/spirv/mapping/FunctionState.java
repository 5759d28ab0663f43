package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.StorageClass;

/** The ids of one function's values, cast on demand to the pointer type that a use needs. */
public final class FunctionState extends ValueIds {
    private final GlobalDeclarations globals;

    private final int function;

    public FunctionState(GlobalDeclarations globals, Function function) {
        super(globals.module(), function);
        this.globals = globals;
        this.function = globals.function(function).number();
    }

    public GlobalDeclarations globals() {
        return globals;
    }

    @Override
    public SpirvType typeOf(Type type) {
        return globals.types().of(type);
    }

    @Override
    public SpirvType typeOf(Value value) {
        return globals.pointers().of(value);
    }

    /** Notes that this function refers to something at module level, and returns it. */
    public Id refer(Id global) {
        globals.module().references().add(function, global);
        return global;
    }

    @Override
    protected Id constant(Constant constant) {
        return refer(globals.constant(constant));
    }

    @Override
    public Id value(Value value, SpirvType type) {
        if (isBlank(value) && (type.isPointer() || type.isHandle())) {
            return globals.constant((Constant) value, type);
        }
        Id id = value(value);
        if (id.type() == type) {
            return id;
        }
        if (!id.type().isPointer() || !type.isPointer()) {
            throw new Unsupported("expected " + type + " but found " + id.type());
        }
        if (id.type().storage() == type.storage()) {
            return code().pointerTo(type.pointee(), id);
        }
        if (type.storage() == StorageClass.Function
                && AccessPath.withoutCasts(value) instanceof GlobalVariable global
                && global.isConstant()
                && global.initializer() != null) {
            return code().pointerTo(type.pointee(), privateCopy(global.initializer()));
        }
        throw new Unsupported("a " + id.type().storage() + " variable cannot be reached through " + type
                + "; give the global variable an address space of its own, such as addrspace(1)");
    }

    /** A pointer with a given pointee, in whatever storage class it has. */
    public Id pointerTo(SpirvType pointee, Value pointer) {
        if (isBlank(pointer) && pointer.type().isPointer()) {
            return value(pointer, pointee.pointer(typeOf(pointer).storage()));
        }
        return code().pointerTo(pointee, value(pointer));
    }

    private Id privateCopy(Constant contents) {
        Id initializer = refer(globals.constant(contents));
        return code().variable(initializer.type(), initializer);
    }

    private static boolean isBlank(Value value) {
        return value instanceof Undefined || (value instanceof Constant constant && constant.isZero());
    }
}
