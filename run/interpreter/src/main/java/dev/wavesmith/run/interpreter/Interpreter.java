package dev.wavesmith.run.interpreter;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.builtins.friendly.TranslateSpirvNames;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.SizeCheck;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.Run;
import dev.wavesmith.run.interpreter.opencl.BuiltinActions;
import dev.wavesmith.run.interpreter.semantics.Instructions;
import java.util.List;
import java.util.Objects;

/** Runs the kernels of a module as they are written. Each run starts from fresh global variables. */
public final class Interpreter implements Device {
    private final IrModule module;
    private final RunLimits limits;
    private final boolean hasSubGroupOperations;

    /** The module must be verified, and must not change while the interpreter is in use. */
    public Interpreter(IrModule module, RunLimits limits) {
        this.module = module;
        this.limits = limits;
        hasSubGroupOperations = module.functions().stream()
                .anyMatch(function ->
                        Instructions.involvesSubGroup(function) || BuiltinActions.involvesSubGroup(function));
    }

    /** Reads IR text. A file that names no target is taken to be for the one that its kernels' convention implies. */
    public static IrModule read(SourceFile source) {
        IrModule module = readForItsTarget(source);
        new TranslateSpirvNames().run(module);
        return module;
    }

    private static IrModule readForItsTarget(SourceFile source) {
        IrModule module = IrReader.read(source);
        SizeCheck.check(module);
        if (!module.triple().isEmpty() && !module.triple().isAmdgcn()) {
            return module;
        }
        boolean isSpir = module.triple().isEmpty()
                && module.functions().stream()
                        .anyMatch(function -> function.callingConvention() == CallingConvention.SPIR_KERNEL);
        Triple triple = new Triple(isSpir ? "spirv64-unknown-unknown" : "amdgcn-amd-amdhsa");
        boolean isSettled = !module.triple().isEmpty()
                && module.dataLayout().toString().equals(DataLayout.of(triple).toString());
        return isSettled ? module : new IrReader(source).forTarget(triple).read();
    }

    @Override
    public List<Signature> kernels() {
        return module.definitions().stream()
                .filter(Function::isKernel)
                .map(KernelSignatures::of)
                .toList();
    }

    @Override
    public void check(Signature kernel, List<LaunchArgument> arguments) {
        kernel.checkAllowingDynamicLocal(arguments);
    }

    @Override
    public void run(Signature signature, Launch launch, List<LaunchArgument> arguments) {
        Function kernel = Objects.requireNonNull(KernelSignatures.kernelNamed(module, signature.name()));
        run(kernel, launch, arguments, new Run.Settings(limits, KernelSignatures.subGroupSize(kernel), true, false, 0));
    }

    /** Runs a kernel to its end, and returns what is known about the run. */
    public Run run(Function kernel, Launch launch, List<LaunchArgument> arguments, Run.Settings settings) {
        Run run = new Run(kernel, launch, arguments, settings, Interpreter::meaning, hasSubGroupOperations);
        run.execute();
        return run;
    }

    private static Action meaning(Instruction instruction, Routine routine) {
        Action builtin = BuiltinActions.of(instruction, routine.layout());
        return builtin != null ? builtin : Instructions.of(instruction, routine);
    }
}
