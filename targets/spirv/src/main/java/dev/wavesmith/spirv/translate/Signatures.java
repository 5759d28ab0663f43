package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.FunctionParameterAttribute;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.FunctionControl;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Annotations;
import dev.wavesmith.spirv.mapping.FunctionState;
import dev.wavesmith.spirv.mapping.GlobalDeclarations;
import java.util.List;
import java.util.Map;

/** Writes the head of a function: its type, control, parameters, names and decorations. */
final class Signatures {
    private static final List<Map.Entry<String, FunctionParameterAttribute>> PARAMETER_ATTRIBUTES = List.of(
            Map.entry("zeroext", FunctionParameterAttribute.Zext),
            Map.entry("signext", FunctionParameterAttribute.Sext),
            Map.entry("readonly", FunctionParameterAttribute.NoWrite),
            Map.entry("noalias", FunctionParameterAttribute.NoAlias),
            Map.entry("byval", FunctionParameterAttribute.ByVal),
            Map.entry("sret", FunctionParameterAttribute.Sret));

    private Signatures() {}

    static void write(FunctionState frame, Function function, ModuleSection out) {
        if (function.isKernel() && !function.returnType().isVoid()) {
            throw new Unsupported("a kernel must return void");
        }
        GlobalDeclarations globals = frame.globals();
        ModuleBuilder module = globals.module();
        Id id = globals.function(function);
        ModuleSection parameters = new ModuleSection();
        for (Argument argument : function.arguments()) {
            SpirvType type = id.type().element(argument.index() + 1);
            Id parameter = module.newValue(type);
            parameters.add(Op.FunctionParameter).words(type.id(), parameter.number());
            frame.define(argument, parameter);
            module.name(parameter.number(), argument.name());
            decorate(globals, argument, parameter);
        }
        out.add(Op.Function)
                .words(
                        id.type().element(0).id(),
                        id.number(),
                        control(function) | withoutOptimizing(module, function),
                        id.type().id());
        out.take(parameters);
        module.name(id.number(), function.name());
        globals.annotations().apply(id.number(), function.metadata(Annotations.METADATA));
        if (function.attributes().has("referenced-indirectly")
                && module.requirements().allows(Decoration.ReferencedIndirectlyINTEL)) {
            module.decorate(id.number(), Decoration.ReferencedIndirectlyINTEL);
        }
        if (!function.isKernel() || function.isDeclaration()) {
            globals.annotations().link(id.number(), function);
        }
    }

    /** {@code Pure} allows reading memory. {@code Const} is never claimed: it forbids reading input variables too. */
    private static int control(Function function) {
        AttributeSet attributes = function.attributes();
        int control = attributes.memoryEffect().writes() ? 0 : FunctionControl.Pure.value();
        if (attributes.has(Marker.NOINLINE)) {
            return control | FunctionControl.DontInline.value();
        }
        return attributes.has(Marker.ALWAYSINLINE) ? control | FunctionControl.Inline.value() : control;
    }

    private static int withoutOptimizing(ModuleBuilder module, Function function) {
        for (Extension extension : List.of(Extension.SPV_INTEL_optnone, Extension.SPV_EXT_optnone)) {
            if (module.environment().has(extension) && function.attributes().has(Marker.OPTNONE)) {
                module.requirements().require(extension);
                return module.requirements().use(FunctionControl.OptNoneEXT);
            }
        }
        return 0;
    }

    private static void decorate(GlobalDeclarations globals, Argument argument, Id parameter) {
        ModuleBuilder module = globals.module();
        int id = parameter.number();
        AttributeSet attributes = argument.attributes();
        if (parameter.type().isPointer()) {
            long readable = attributes.integer("dereferenceable", 0);
            if (readable > 0
                    && readable <= Integer.MAX_VALUE
                    && module.requirements().allows(Decoration.MaxByteOffset)) {
                module.decorate(id, Decoration.MaxByteOffset, (int) readable);
            }
            if (attributes.has("align")) {
                module.decorate(id, Decoration.Alignment, (int) attributes.alignment());
            }
        }
        for (Map.Entry<String, FunctionParameterAttribute> row : PARAMETER_ATTRIBUTES) {
            if (attributes.has(row.getKey())
                    && (parameter.type().isPointer() || parameter.type().holdsIntegers())) {
                module.decorate(id, Decoration.FuncParamAttr, row.getValue());
            }
        }
        int index = argument.index();
        MetadataNode qualifiers = argument.function().metadata("kernel_arg_type_qual");
        if (qualifiers != null
                && index < qualifiers.operandCount()
                && qualifiers.string(index).contains("volatile")) {
            module.decorate(id, Decoration.Volatile);
        }
        MetadataNode lists = argument.function().metadata("spirv.ParameterDecorations");
        if (lists != null && index < lists.operandCount()) {
            globals.annotations().apply(id, lists.node(index));
        }
    }
}
