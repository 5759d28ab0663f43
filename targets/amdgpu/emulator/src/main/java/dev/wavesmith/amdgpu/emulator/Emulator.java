package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.loader.CodeObject;
import dev.wavesmith.amdgpu.emulator.loader.Kernel;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.GroupRunner;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** An emulated GPU with one code object loaded. Each run starts from fresh global variables. */
public final class Emulator implements EmulatedDevice {
    private final CodeObject code;
    private final RunLimits limits;
    private final List<Observer> observers;
    private final Map<String, LoadedProgram> programs = new ConcurrentHashMap<>();

    private Emulator(CodeObject code, RunLimits limits, List<Observer> observers) {
        this.code = code;
        this.limits = limits;
        this.observers = observers;
    }

    /** Loads a linked code object, for whichever GPU its header names. */
    public static Emulator load(byte[] codeObject, RunLimits limits) {
        try {
            return new Emulator(new CodeObject(codeObject), limits, List.of());
        } catch (MalformedBinaryException e) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(e.getMessage()));
        } catch (CompileException unknownGpu) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, unknownGpu.diagnostic().message());
        }
    }

    /** An emulator of the same code that also shows every instruction to the observer, on the calling thread. */
    public Emulator observedBy(Observer observer) {
        List<Observer> all = new ArrayList<>(observers);
        all.add(observer);
        return new Emulator(code, limits.withThreads(1), all);
    }

    @Override
    public Emulator tracedTo(Consumer<String> lines) {
        return observedBy(new Trace(lines));
    }

    @Override
    public Emulator estimatingTo(Consumer<String> lines) {
        return observedBy(new CycleEstimate(lines));
    }

    @Override
    public Emulator within(RunLimits others) {
        return new Emulator(code, others, List.of());
    }

    @Override
    public int waveSize(Signature kernel) {
        return code.kernel(kernel.name()).target().waveSize();
    }

    @Override
    public List<Signature> kernels() {
        return code.kernels().stream().map(Kernel::signature).toList();
    }

    @Override
    public void check(Signature kernel, List<LaunchArgument> arguments) {
        kernel.checkAllowingDynamicLocal(arguments);
    }

    @Override
    public void run(Signature signature, Launch launch, List<LaunchArgument> arguments) {
        LoadedProgram program =
                programs.computeIfAbsent(signature.name(), name -> LoadedProgram.of(code, code.kernel(name)));
        WaveLauncher launcher = new WaveLauncher(code, code.kernel(signature.name()), launch, arguments);
        try {
            GroupRunner.run(
                    launch, limits.threads(), () -> new ComputeUnit(program, launcher::launch, limits, observers)::run);
        } finally {
            launcher.dispatch().print(code.printfFormats(), limits.output());
        }
        observers.forEach(Observer::finished);
    }
}
