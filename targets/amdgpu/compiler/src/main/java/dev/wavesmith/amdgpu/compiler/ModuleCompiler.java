package dev.wavesmith.amdgpu.compiler;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.analysis.MachineVerifier;
import dev.wavesmith.amdgpu.compiler.emit.Emitter;
import dev.wavesmith.amdgpu.compiler.emit.Footprint;
import dev.wavesmith.amdgpu.compiler.emit.FunctionCode;
import dev.wavesmith.amdgpu.compiler.emit.OutputFormat;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.ScratchTables;
import dev.wavesmith.amdgpu.compiler.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.compiler.report.CodeFacts;
import dev.wavesmith.amdgpu.compiler.report.FunctionReport;
import dev.wavesmith.amdgpu.compiler.report.SpillCause;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.pass.StepNames;
import dev.wavesmith.ir.text.IrPrinter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the {@link Pipeline} over a module, its functions in parallel, and writes the output. */
final class ModuleCompiler {
    /** What became of one function: its code and what is known about that, or how far it got. */
    private record Outcome(
            @Nullable FunctionCode code,
            @Nullable Diagnostic warning,
            @Nullable CodeFacts facts,
            String stoppedAt) {}

    private final Target target;
    private final Platform platform;
    private final PassRunner runner;
    private final List<FunctionPass> functionPasses;
    private final List<MachinePass> machinePasses;
    private final List<String> machineStepNames = new ArrayList<>();
    private final Emitter emitter;
    private final boolean examinesCode;

    private ModuleCompiler(
            IrModule module,
            Pipeline pipeline,
            OutputFormat format,
            PassRunner runner,
            StepNames names,
            boolean examinesCode) {
        this.examinesCode = examinesCode;
        this.target = pipeline.target();
        this.platform = Platform.of(module);
        this.runner = runner;
        LdsLayout lds = LdsLayout.of(module, target);
        functionPasses = names.of(pipeline.functionPasses(platform, lds));
        machinePasses = pipeline.machinePasses(platform);
        if (runner.isObserving()) {
            machinePasses.forEach(pass -> machineStepNames.add(names.next(pass.name())));
        }
        emitter = new Emitter(module, platform, target, format, lds);
    }

    /** Compiles a module, and changes it on the way. If the runner stops early, the result is the IR as it is then. */
    static byte[] compile(
            IrModule module, Pipeline pipeline, OutputFormat format, PassRunner runner, Consumer<Diagnostic> warnings) {
        StepNames names = runner.isObserving() ? pipeline.stepNames() : StepNames.plain();
        if (!runner.runInParallel(names.of(pipeline.modulePasses()), module)) {
            return IrPrinter.print(module).getBytes(StandardCharsets.UTF_8);
        }
        ModuleCompiler compiler = new ModuleCompiler(module, pipeline, format, runner, names, false);
        List<Outcome> outcomes = compiler.compileAll(module.definitions());
        StringBuilder stopped = new StringBuilder();
        for (Outcome outcome : outcomes) {
            stopped.append(outcome.stoppedAt());
            if (outcome.warning() != null) {
                warnings.accept(outcome.warning());
            }
        }
        return stopped.isEmpty()
                ? compiler.emitter.finish(codeOf(outcomes))
                : stopped.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Compiles a module in the same way, and says what each function costs, entry points first. */
    static List<FunctionReport> report(IrModule module, Pipeline pipeline, PassRunner runner) {
        runner.runInParallel(pipeline.modulePasses(), module);
        ModuleCompiler compiler =
                new ModuleCompiler(module, pipeline, OutputFormat.RELOCATABLE, runner, StepNames.plain(), true);
        List<Outcome> outcomes = compiler.compileAll(module.definitions());
        Map<Function, Footprint> footprints = compiler.emitter.footprints(codeOf(outcomes));
        List<FunctionReport> reports = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            Function function = requireNonNull(outcome.code()).function();
            reports.add(FunctionReport.of(
                    function,
                    pipeline.target(),
                    requireNonNull(footprints.get(function)),
                    requireNonNull(outcome.facts())));
        }
        reports.sort(Comparator.comparing(report -> !report.isEntry()));
        return reports;
    }

    private static List<FunctionCode> codeOf(List<Outcome> outcomes) {
        List<FunctionCode> code = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            code.add(requireNonNull(outcome.code()));
        }
        return code;
    }

    private List<Outcome> compileAll(List<Function> functions) {
        List<Function> emitted = new ArrayList<>();
        for (Function function : functions) {
            if (function.linkage() != Linkage.AVAILABLE_EXTERNALLY) {
                emitted.add(function);
            }
        }
        return runner.mapGroups(emitted, this::compile);
    }

    /** The runner stops early only where a group is one function. */
    private List<Outcome> compile(List<Function> group) {
        if (!runner.run(functionPasses, group)) {
            return List.of(new Outcome(null, null, null, IrPrinter.print(group.getFirst())));
        }
        List<MachineFunction> machines = new ArrayList<>();
        ScratchTables scratch = new ScratchTables();
        for (Function function : group) {
            machines.add(new MachineFunction(function, target, scratch));
            machines.getLast().setCancellationCheck(runner::checkCancelled);
        }
        for (int step = 0; step < machinePasses.size(); step++) {
            for (MachineFunction machine : machines) {
                if (!run(step, machine)) {
                    return List.of(new Outcome(null, null, null, MachinePrinter.print(machine)));
                }
            }
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (MachineFunction machine : machines) {
            CodeFacts facts = examinesCode ? CodeFacts.of(machine) : null;
            FunctionCode code = emitter.encode(machine);
            outcomes.add(new Outcome(code, SpillCause.warning(machine), facts, ""));
            if (!examinesCode && !code.hasDebugInfo()) {
                machine.function().releaseBody();
            }
        }
        return outcomes;
    }

    private boolean run(int step, MachineFunction machine) {
        MachinePass pass = machinePasses.get(step);
        machine.scratch().reclaim();
        if (runner.isObserving()) {
            return runner.step(
                    machineStepNames.get(step),
                    () -> pass.run(machine),
                    () -> MachinePrinter.print(machine),
                    () -> MachineVerifier.verify(machine));
        }
        runner.checkCancelled();
        pass.run(machine);
        return true;
    }
}
