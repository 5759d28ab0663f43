package dev.wavesmith.spirv.mapping;

import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.LinkageType;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables through which the device tells a work-item where it is. */
public final class InputVariables {
    private static final String PREFIX = Callee.SPIRV_PREFIX + "BuiltIn";

    private final ModuleBuilder module;
    private final Map<BuiltIn, Id> variables = new EnumMap<>(BuiltIn.class);

    InputVariables(ModuleBuilder module) {
        this.module = module;
    }

    /** The built-in that a name such as {@code __spirv_BuiltInWorkDim} stands for, or null. */
    public static @Nullable BuiltIn named(String name) {
        if (name.startsWith(PREFIX)) {
            String spelling = name.substring(PREFIX.length()).replace("KHR", "");
            for (BuiltIn builtIn : BuiltIn.values()) {
                if (builtIn.spelling().equals(spelling)) {
                    return builtIn;
                }
            }
        }
        return null;
    }

    /** The variable of a built-in, with the type that the OpenCL environment gives it unless the module has its own. */
    public Id of(BuiltIn builtIn) {
        Id variable = variables.get(builtIn);
        return variable != null ? variable : of(builtIn, typeOf(builtIn));
    }

    Id of(BuiltIn builtIn, SpirvType type) {
        Id variable = variables.get(builtIn);
        if (variable == null) {
            variable = module.constants().variable(type, StorageClass.Input, null);
            variables.put(builtIn, variable);
            String name = PREFIX + builtIn.spelling();
            module.name(variable.number(), name);
            module.decorate(variable.number(), Decoration.Constant);
            module.link(variable.number(), name, LinkageType.Import);
            module.decorate(variable.number(), Decoration.BuiltIn, builtIn);
        }
        return variable;
    }

    private SpirvType typeOf(BuiltIn builtIn) {
        TypeDeclarations types = module.types();
        return switch (builtIn) {
            case NumWorkgroups, WorkgroupSize, WorkgroupId, LocalInvocationId, GlobalInvocationId ->
                types.size().times(3);
            case GlobalSize, EnqueuedWorkgroupSize, GlobalOffset -> types.size().times(3);
            case LocalInvocationIndex, GlobalLinearId -> types.size();
            case WorkDim, SubgroupSize, SubgroupMaxSize, NumSubgroups, NumEnqueuedSubgroups -> types.i32();
            case SubgroupId, SubgroupLocalInvocationId -> types.i32();
            case SubgroupEqMask, SubgroupGeMask, SubgroupGtMask, SubgroupLeMask, SubgroupLtMask ->
                types.i32().times(4);
        };
    }
}
