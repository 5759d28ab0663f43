package dev.wavesmith.intel.emulator;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.intel.emulator.loader.LoadedZebin;
import dev.wavesmith.intel.emulator.loader.XeDispatch;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.GroupRunner;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An emulated Xe2 GPU with one zebin loaded. Each run starts from fresh global variables. */
public final class XeEmulator implements EmulatedDevice {
    private final LoadedZebin program;
    private final RunLimits limits;
    private final @Nullable Consumer<String> trace;
    private final @Nullable Consumer<String> estimate;

    private XeEmulator(
            LoadedZebin program,
            RunLimits limits,
            @Nullable Consumer<String> trace,
            @Nullable Consumer<String> estimate) {
        this.program = program;
        this.limits = limits;
        this.trace = trace;
        this.estimate = estimate;
    }

    /** Null if the file is no zebin. */
    public static @Nullable XeEmulator load(byte[] file, RunLimits limits) {
        try {
            ElfFile elf = ElfFile.isElf(file) ? ElfFile.read(file) : null;
            return elf != null && Zebin.is(elf) ? new XeEmulator(new LoadedZebin(elf), limits, null, null) : null;
        } catch (MalformedBinaryException e) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public XeEmulator within(RunLimits others) {
        return new XeEmulator(program, others, null, null);
    }

    @Override
    public XeEmulator tracedTo(Consumer<String> lines) {
        return new XeEmulator(program, limits.withThreads(1), lines, estimate);
    }

    /** There is no model of Xe2's timing, so this counts instructions. */
    @Override
    public XeEmulator estimatingTo(Consumer<String> lines) {
        return new XeEmulator(program, limits, trace, lines);
    }

    @Override
    public boolean clipsSubGroups() {
        return false;
    }

    @Override
    public int waveSize(Signature kernel) {
        return program.kernel(kernel.name()).info().channels();
    }

    @Override
    public List<Signature> kernels() {
        return program.signatures();
    }

    @Override
    public void run(Signature signature, Launch launch, List<LaunchArgument> arguments) {
        LongAdder steps = new LongAdder();
        try {
            XeDispatch dispatch = new XeDispatch(program, program.kernel(signature.name()), launch, arguments);
            GroupRunner.run(
                    launch, limits.threads(), () -> id -> steps.add(new XeCore(dispatch, id, limits, trace).run()));
            dispatch.print(limits.output());
        } catch (MalformedBinaryException e) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(e.getMessage()));
        }
        if (estimate != null) {
            estimate.accept(steps.sum() + " instructions were issued; there is no estimate of cycles for Xe2");
        }
    }
}
