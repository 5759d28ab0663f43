package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.FunctionControl;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.reflection.Reflection;
import dev.wavesmith.spirv.reflection.ReflectionRecords;
import dev.wavesmith.spirv.translate.FunctionTranslator;
import dev.wavesmith.spirv.vulkan.ShaderLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates a module, and holds what its entry points share. */
public final class ShaderModule {
    private static final int AXES = 3;

    final ModuleBuilder builder = new ModuleBuilder(SpirvEnvironment.VULKAN);
    private final Map<Integer, Id> inputs = new HashMap<>();
    private final Map<Integer, Id> specializations = new HashMap<>();

    private ShaderModule() {}

    public static SpirvModule translate(IrModule source, ShaderLayout layout) {
        ShaderModule module = new ShaderModule();
        module.declareGroupSize();
        for (Function kernel : source.definitions()) {
            try {
                module.define(kernel, layout.of(kernel));
            } catch (Unsupported | ModuleSection.TooLong unsupported) {
                throw kernel.error(String.valueOf(unsupported.getMessage()));
            }
        }
        ReflectionRecords.write(layout.reflect(source)).forEach(module.builder::note);
        return module.builder.finish();
    }

    private void define(Function function, ShaderLayout.Kernel kernel) {
        SpirvType nothing = builder.types().simple(Op.TypeVoid);
        Id entry = builder.newValue(builder.types().of(Op.TypeFunction, List.of(nothing), List.of()));
        ShaderFlavour flavour = new ShaderFlavour(this, function, kernel, entry);
        ModuleSection out = builder.definitions();
        out.add(Op.Function)
                .words(
                        nothing.id(),
                        entry.number(),
                        FunctionControl.None.value(),
                        entry.type().id());
        new FunctionTranslator(flavour, function, nothing).write(out);
        builder.name(entry.number(), function.name());
        builder.entryPoint(entry.number(), function.name());
        for (int width : flavour.values().floatWidths()) {
            builder.executionMode(entry.number(), ExecutionMode.SignedZeroInfNanPreserve, width);
            builder.executionMode(entry.number(), ExecutionMode.RoundingModeRTE, width);
            if (keepsSubnormals(function, width)) {
                kernel.wantSubnormals(width);
            }
        }
    }

    private static boolean keepsSubnormals(Function function, int width) {
        return !function.attributes().denormalMode(width).results().flushes();
    }

    private void declareGroupSize() {
        Id[] sizes = new Id[AXES];
        Arrays.setAll(sizes, axis -> specialization(Reflection.GROUP_SIZE_ID + axis));
        Id size = builder.constants().composite(builder.types().i32().times(AXES), sizes);
        builder.decorate(size.number(), Decoration.BuiltIn, BuiltIn.WorkgroupSize);
    }

    Id specialization(int id) {
        return specializations.computeIfAbsent(id, _ -> {
            boolean isOffset = id >= Reflection.GLOBAL_OFFSET_ID && id < Reflection.GLOBAL_OFFSET_ID + AXES;
            int preset = id >= Reflection.FIRST_LOCAL_SIZE_ID ? Reflection.LOCAL_GRANULE : isOffset ? 0 : 1;
            Id constant = builder.constants()
                    .distinct(Op.SpecConstant, builder.types().i32(), preset);
            builder.decorate(constant.number(), Decoration.SpecId, id);
            return constant;
        });
    }

    Id input(int builtIn) {
        return inputs.computeIfAbsent(builtIn, _ -> {
            boolean isScalar = builtIn >= BuiltIn.SubgroupSize.value();
            if (isScalar) {
                builder.requirements().require(Capability.GroupNonUniform);
            }
            SpirvType type = builder.types().i32().times(isScalar ? 1 : AXES);
            Id variable = builder.constants().variable(type, StorageClass.Input, null);
            builder.decorate(variable.number(), Decoration.BuiltIn, builtIn);
            return variable;
        });
    }
}
