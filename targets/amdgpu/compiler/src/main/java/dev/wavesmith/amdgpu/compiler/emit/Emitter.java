package dev.wavesmith.amdgpu.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.abi.ReservedNames;
import dev.wavesmith.amdgpu.compiler.assembler.Assembler;
import dev.wavesmith.amdgpu.compiler.debug.DebugSections;
import dev.wavesmith.amdgpu.compiler.debug.FunctionDebugInfo;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.binary.dwarf.CodeSpan;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a module's output. Make it once the module has all its definitions and variables, {@link #encode} each
 * function on any thread, and then {@link #finish}.
 */
public final class Emitter {
    private static final int ENTRY_ALIGNMENT = 256;

    private final IrModule module;
    private final Platform platform;
    private final Target target;
    private final OutputFormat format;
    private final LdsLayout lds;
    private final SymbolNames names;
    private final Encoder encoder;
    private final HsaMetadata hsaMetadata;
    private final Map<Function, Integer> numbers = new HashMap<>();

    public Emitter(IrModule module, Platform platform, Target target, OutputFormat format, LdsLayout lds) {
        if (target.gpu().isGeneric() && !platform.knowsGenericTargets()) {
            throw new CompileException(target.gpu() + " needs a code object of version 6");
        }
        this.module = module;
        this.platform = platform;
        this.target = target;
        this.format = format;
        this.lds = lds;
        this.names = new SymbolNames(module);
        this.encoder = new Encoder(target);
        this.hsaMetadata = new HsaMetadata(module, platform, lds);
        for (Function function : module.definitions()) {
            numbers.put(function, numbers.size());
        }
    }

    /** Encodes a function that has physical registers and no pseudo-instructions. */
    public FunctionCode encode(MachineFunction function) {
        Integer number = numbers.get(function.function());
        if (number == null) {
            throw new IllegalArgumentException(function.function() + " was defined after emission began");
        }
        FunctionCode code = new FunctionEncoder(function, number, names, encoder)
                .encode(format == OutputFormat.ASSEMBLY || hasAssembly());
        if (code.function().isKernel() && platform.isHsa()) {
            hsaMetadata.begin(code);
        }
        return code;
    }

    /** Lays the functions out in the given order, adds the variables and the metadata, and returns the file's bytes. */
    public byte[] finish(List<FunctionCode> functions) {
        if (hasAssembly()) {
            return finishWithAssembly(functions);
        }
        Program program = assemble(functions, Set.of());
        return switch (format) {
            case ASSEMBLY -> AssemblyWriter.write(program).getBytes(UTF_8);
            case RELOCATABLE -> ObjectWriter.write(program).toRelocatable();
            case CODE_OBJECT -> ObjectWriter.write(program).toSharedObject();
        };
    }

    private boolean hasAssembly() {
        return !module.inlineAsm().isBlank();
    }

    /** The module's assembly may define anything, so the output goes behind it and through the assembler. */
    private byte[] finishWithAssembly(List<FunctionCode> functions) {
        Program program = assemble(functions, assembler(module.inlineAsm()).definedNames());
        String text = module.inlineAsm() + AssemblyWriter.write(program);
        return switch (format) {
            case ASSEMBLY -> text.getBytes(UTF_8);
            case RELOCATABLE -> assembler(text).object();
            case CODE_OBJECT -> assembler(text).codeObject();
        };
    }

    private Assembler assembler(String text) {
        return new Assembler(SourceFile.of(module.name() + " (module asm)", text), platform.targetId(target), target);
    }

    /** What {@link #finish} would say of each function's resources. */
    public Map<Function, Footprint> footprints(List<FunctionCode> functions) {
        Map<Function, Footprint> footprints = new HashMap<>();
        for (Program.Routine routine : routines(functions)) {
            footprints.put(routine.code().function(), routine.setup().footprint());
        }
        return footprints;
    }

    private Program assemble(List<FunctionCode> functions, Set<String> definedByAssembly) {
        List<Program.Routine> routines = routines(functions);
        Globals globals = new Globals(module, names, lds, format == OutputFormat.CODE_OBJECT, definedByAssembly);
        for (Program.Routine routine : routines) {
            globals.noteReferences(routine.code().function(), routine.code().data());
        }
        List<Program.Variable> variables = globals.variables();
        List<Program.Table> tables = new ArrayList<>();
        Node.Mapping metadata = null;
        switch (platform.os()) {
            case HSA -> metadata = hsaMetadata.describe(routines, target);
            case PAL -> metadata = PalMetadata.describe(module, routines);
            case MESA, NONE -> tables.add(MesaMetadata.config(routines));
        }
        if (DebugSections.isWanted(module)) {
            addDebugSections(routines, tables);
        }
        return new Program(
                platform, target, routines, variables, globals.aliases(), globals.external(), tables, metadata);
    }

    private void addDebugSections(List<Program.Routine> routines, List<Program.Table> tables) {
        List<DebugSections.Code> functions = new ArrayList<>();
        for (Program.Routine routine : routines) {
            if (routine.code().debugInfo() instanceof FunctionDebugInfo info) {
                int start = routine.header().size();
                CodeSpan span = new CodeSpan(
                        routine.symbol().name(), start, start + routine.code().size());
                functions.add(new DebugSections.Code(info, span));
            }
        }
        List<DebugSections.Global> globals = new ArrayList<>();
        for (GlobalVariable variable : module.variables()) {
            if (LdsLayout.isOnChip(variable)) {
                lds.onlyAddress(variable)
                        .ifPresent(address -> globals.add(new DebugSections.Global(variable, "", address)));
            } else if (SymbolNames.isDefined(variable) && !ReservedNames.isMessage(variable)) {
                globals.add(new DebugSections.Global(variable, names.of(variable.name()), 0));
            }
        }
        DebugSections.of(module, functions, globals)
                .forEach((name, data) -> tables.add(new Program.Table(OutputSection.unloaded(name), data)));
    }

    private List<Program.Routine> routines(List<FunctionCode> functions) {
        List<FunctionCode> defined = new ArrayList<>();
        for (FunctionCode code : functions) {
            if (SymbolNames.isDefined(code.function())) {
                defined.add(code);
            }
        }
        CallGraphUsage usage = new CallGraphUsage(defined);
        List<Program.Routine> routines = new ArrayList<>();
        for (FunctionCode code : defined) {
            Function function = code.function();
            WaveSetup setup = new WaveSetup(code, usage.totalOf(code), lds.size(function), platform);
            boolean hasHeader = function.isKernel() && platform.os() == Platform.Os.MESA;
            routines.add(new Program.Routine(
                    names.declare(function),
                    OutputSection.TEXT.orNamedBy(function),
                    Math.max(function.alignment(), code.isEntry() ? ENTRY_ALIGNMENT : Integer.BYTES),
                    hasHeader ? MesaMetadata.kernelHeader(setup, code.target()) : new SectionData(),
                    code,
                    setup,
                    function.isKernel() && platform.isHsa()));
        }
        return routines;
    }
}
