package dev.wavesmith.spirv.translate;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.Enumerants.SourceLanguage;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.AccessPath;
import dev.wavesmith.spirv.mapping.FunctionState;
import dev.wavesmith.spirv.mapping.GlobalDeclarations;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Translates a module. Where SPIR-V leaves the order free, it is llc's: variables follow the first function's
 * signature, and functions that take or return aggregates come last.
 */
public final class ModuleTranslator {
    private static final int MAJOR_VERSION_SCALE = 100_000;
    private static final int MINOR_VERSION_SCALE = 1_000;

    private final IrModule source;
    private final ModuleBuilder module;
    private final GlobalDeclarations globals;

    private ModuleTranslator(IrModule source, SpirvEnvironment environment) {
        this.source = source;
        this.module = new ModuleBuilder(environment);
        this.globals = new GlobalDeclarations(source, module);
    }

    public static SpirvModule translate(IrModule source, SpirvEnvironment environment) {
        try {
            return new ModuleTranslator(source, environment).translate();
        } catch (Unsupported | ModuleSection.TooLong unsupported) {
            throw new CompileException(source.name() + ": " + unsupported.getMessage());
        }
    }

    private SpirvModule translate() {
        describeSource();
        List<Function> definitions = new ArrayList<>();
        List<Function> last = new ArrayList<>();
        for (Function function : source.definitions()) {
            (passesAggregates(function) ? last : definitions).add(function);
        }
        definitions.addAll(last);
        boolean isFirst = true;
        for (Function function : definitions) {
            define(function, isFirst);
            isFirst = false;
        }
        if (isFirst) {
            declareVariables();
        }
        for (Function function : globals.imports()) {
            at(function, () -> Signatures.write(new FunctionState(globals, function), function, module.declarations()));
            module.declarations().add(Op.FunctionEnd);
        }
        annotateGlobals();
        EntryPoints entryPoints = new EntryPoints(source, globals);
        for (Function function : source.definitions()) {
            if (function.isKernel()) {
                at(function, () -> entryPoints.declare(function));
            }
        }
        return module.finish();
    }

    private void define(Function function, boolean isFirst) {
        at(function, () -> {
            FunctionState frame = new FunctionState(globals, function);
            Signatures.write(frame, function, module.definitions());
            if (isFirst) {
                declareVariables();
            }
            declareImportTypes(function);
            new FunctionTranslator(
                            new KernelFlavour(frame, function),
                            function,
                            globals.pointers().resultOf(function))
                    .write(module.definitions());
            module.constants().flush();
        });
    }

    private void declareImportTypes(Function function) {
        for (Instruction call : function.instructions(Opcode.CALL)) {
            if (call.calledFunction() instanceof Function callee
                    && callee.isDeclaration()
                    && !callee.isIntrinsic()
                    && globals.callees().of(call) == null) {
                at(callee, () -> globals.function(callee).type().id());
            }
        }
    }

    private static void at(GlobalValue global, Runnable action) {
        try {
            action.run();
        } catch (Unsupported | ModuleSection.TooLong unsupported) {
            throw global.error(String.valueOf(unsupported.getMessage()));
        }
    }

    private static boolean passesAggregates(Function function) {
        boolean found = function.returnType().isAggregate();
        for (Type parameter : function.functionType().parameters()) {
            found |= parameter.isAggregate();
        }
        return found;
    }

    private void declareVariables() {
        for (GlobalVariable variable : source.variables()) {
            if (!variable.name().startsWith("llvm.") && !variable.section().equals("llvm.metadata")) {
                globals.constant(variable);
            }
        }
    }

    private void annotateGlobals() {
        GlobalVariable list = source.variable("llvm.global.annotations");
        if (list != null && list.initializer() instanceof ConstantAggregate entries) {
            for (Value entry : entries.elements()) {
                if (entry instanceof ConstantAggregate fields
                        && fields.elements().size() > 1) {
                    Value target = AccessPath.withoutCasts(fields.elements().getFirst());
                    Value text = fields.elements().get(1);
                    if (target instanceof Function function && !function.isDeclaration()) {
                        globals.annotations()
                                .annotate(globals.function(function).number(), text);
                    } else if (target instanceof GlobalVariable variable) {
                        globals.annotations()
                                .annotate(globals.constant(variable).number(), text);
                    }
                }
            }
        }
    }

    /** Like llc, calls a module that names no version of OpenCL C one of OpenCL C++ 1.0. */
    private void describeSource() {
        Set<String> extensions = new LinkedHashSet<>();
        for (MetadataNode list : source.namedMetadata("opencl.used.extensions")) {
            for (int index = 0; index < list.operandCount(); index++) {
                extensions.add(list.string(index));
            }
        }
        for (String extension : extensions) {
            module.source().add(Op.SourceExtension).string(extension);
        }
        List<MetadataNode> versions = source.namedMetadata("opencl.ocl.version");
        if (versions.isEmpty() || versions.getFirst().operandCount() < 2) {
            module.source().add(Op.Source).words(SourceLanguage.OpenCL_CPP.value(), MAJOR_VERSION_SCALE);
        } else {
            MetadataNode version = versions.getFirst();
            long number = version.integer(0, 1) * MAJOR_VERSION_SCALE + version.integer(1, 0) * MINOR_VERSION_SCALE;
            module.source().add(Op.Source).words(SourceLanguage.OpenCL_C.value(), (int) number);
        }
    }
}
