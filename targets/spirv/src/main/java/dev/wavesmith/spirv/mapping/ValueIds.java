package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types and ids of one function's values. OpenCL and Vulkan differ in what a pointer is. */
public abstract class ValueIds {
    private final SpirvCode code;
    private final Legality legality;
    private final @Nullable Id[] locals;

    protected ValueIds(ModuleBuilder module, Function function) {
        this.code = new SpirvCode(module);
        this.legality = Legality.of(module.environment());
        this.locals = new Id[function.valueIdBound()];
    }

    public final SpirvCode code() {
        return code;
    }

    public final Legality legality() {
        return legality;
    }

    public abstract SpirvType typeOf(Type type);

    /** The type that suits a value best. Its id may end up with another pointee. */
    public abstract SpirvType typeOf(Value value);

    /** A value as one of the given type, which may differ from its own in the pointee. */
    public abstract Id value(Value value, SpirvType type);

    protected abstract Id constant(Constant constant);

    public final Id value(Value value) {
        return switch (value) {
            case LocalValue local -> Objects.requireNonNull(locals[local.id()]);
            case Constant constant -> constant(constant);
            default -> throw new Unsupported("SPIR-V has no operand like " + value);
        };
    }

    public final void define(LocalValue value, Id id) {
        locals[value.id()] = id;
    }

    public final boolean isDefined(LocalValue value) {
        return locals[value.id()] != null;
    }
}
