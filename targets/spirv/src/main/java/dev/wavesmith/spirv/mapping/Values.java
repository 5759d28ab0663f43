package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Code;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;

/** The ids of one function's values: all that the instructions which OpenCL and Vulkan share need to know. */
public interface Values {
    Code code();

    SpirvType typeOf(Type type);

    /** The type that suits a value best. */
    SpirvType typeOf(Value value);

    Id value(Value value);

    /** A value as one of the given type, which may differ from its own in the pointee. */
    Id value(Value value, SpirvType type);
}
