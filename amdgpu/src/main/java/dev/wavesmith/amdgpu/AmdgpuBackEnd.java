package dev.wavesmith.amdgpu;

import dev.wavesmith.amdgpu.abi.LdsLayout;
import dev.wavesmith.amdgpu.abi.Platform;
import dev.wavesmith.amdgpu.analysis.MachineVerifier;
import dev.wavesmith.amdgpu.emit.Emitter;
import dev.wavesmith.amdgpu.emit.FunctionCode;
import dev.wavesmith.amdgpu.emit.OutputFormat;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachinePass;
import dev.wavesmith.amdgpu.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.select.SelectInstructions;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.syntax.Line;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the {@link Pipeline} over a module, its functions in parallel, and writes the output. */
public final class AmdgpuBackEnd {
    /** Below so many IR values, a second thread takes longer to start than the work does. */
    private static final int LEAST_PARALLEL_SIZE = 2000;

    /** What became of one function: its code, or why it has none. */
    private record Outcome(
            @Nullable FunctionCode code,
            String stoppedAt,
            @Nullable RuntimeException failure) {}

    private final Target target;
    private final Platform platform;
    private final PassRunner runner;
    private final List<FunctionPass> functionPasses;
    private final List<MachinePass> machinePasses;
    private final Emitter emitter;

    private AmdgpuBackEnd(IrModule module, Pipeline pipeline, OutputFormat format, PassRunner runner) {
        this.target = pipeline.target();
        this.platform = Platform.of(module);
        this.runner = runner;
        LdsLayout lds = LdsLayout.of(module, target);
        functionPasses = pipeline.functionPasses(platform, lds);
        machinePasses = pipeline.machinePasses();
        emitter = new Emitter(module, platform, target, format, lds);
    }

    /** Compiles a module, and changes it on the way. If the runner stops early, the result is the IR as it is then. */
    public static byte[] compile(IrModule module, Pipeline pipeline, OutputFormat format, PassRunner runner) {
        if (!module.inlineAsm().lines().map(Line::new).allMatch(Line::isAtEnd)) {
            throw new CompileException("'module asm' is not supported");
        }
        if (!runner.run(pipeline.modulePasses(), module)) {
            return IrPrinter.print(module).getBytes(StandardCharsets.UTF_8);
        }
        return new AmdgpuBackEnd(module, pipeline, format, runner).compile(module.definitions());
    }

    private byte[] compile(List<Function> functions) {
        int size = 0;
        List<Function> emitted = new ArrayList<>();
        for (Function function : functions) {
            if (function.linkage() != Linkage.AVAILABLE_EXTERNALLY) {
                emitted.add(function);
                size += function.valueIdBound();
            }
        }
        boolean isParallel = size >= LEAST_PARALLEL_SIZE && !runner.options().prints();
        List<Outcome> outcomes = (isParallel ? emitted.parallelStream() : emitted.stream())
                .map(this::attempt)
                .toList();

        // Whichever thread fails first, the error is that of the first function.
        List<FunctionCode> code = new ArrayList<>();
        StringBuilder stopped = new StringBuilder();
        for (Outcome outcome : outcomes) {
            if (outcome.failure() != null) {
                throw outcome.failure();
            }
            if (outcome.code() != null) {
                code.add(outcome.code());
            }
            stopped.append(outcome.stoppedAt());
        }
        return stopped.isEmpty() ? emitter.finish(code) : stopped.toString().getBytes(StandardCharsets.UTF_8);
    }

    private Outcome attempt(Function function) {
        try {
            return compile(function);
        } catch (RuntimeException failure) {
            return new Outcome(null, "", failure);
        }
    }

    private Outcome compile(Function function) {
        if (!runner.run(functionPasses, function)) {
            return new Outcome(null, IrPrinter.print(function), null);
        }
        MachineFunction machine = new MachineFunction(function, target);
        boolean goesOn = step(
                "select-instructions",
                () -> SelectInstructions.run(machine, platform, new AmdgpuModel(target)),
                machine);
        for (MachinePass pass : machinePasses) {
            if (runner.isObserving()) {
                goesOn = goesOn && step(pass.name(), () -> pass.run(machine), machine);
            } else {
                pass.run(machine);
            }
        }
        return goesOn
                ? new Outcome(emitter.encode(machine), "", null)
                : new Outcome(null, MachinePrinter.print(machine), null);
    }

    private boolean step(String name, Runnable body, MachineFunction machine) {
        return runner.step(name, body, () -> MachinePrinter.print(machine), () -> MachineVerifier.verify(machine));
    }
}
