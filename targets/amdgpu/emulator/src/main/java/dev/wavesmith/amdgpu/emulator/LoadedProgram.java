package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.loader.CodeObject;
import dev.wavesmith.amdgpu.emulator.loader.Kernel;
import dev.wavesmith.amdgpu.emulator.loader.LoadedCode;
import dev.wavesmith.amdgpu.emulator.rules.AccessedRegisters;
import dev.wavesmith.amdgpu.emulator.rules.FaultyForms;
import dev.wavesmith.amdgpu.emulator.rules.RegisterBudget;
import dev.wavesmith.amdgpu.emulator.semantics.Semantics;
import dev.wavesmith.amdgpu.emulator.semantics.WaveAction;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.DecodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Decoder;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.run.fault.Fault;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The instructions that one kernel or shader reaches, each decoded when a wave first arrives at it. */
final class LoadedProgram {
    private final LoadedCode code;
    private final Target target;
    private final Decoder decoder;
    private final RegisterBudget budget;
    private final BiFunction<GpuInstruction, Target, WaveAction> semantics;
    private final long start;

    /** Read without a lock: a step is immutable, so a thread sees either all of one or null. */
    private final @Nullable WaveStep[] steps;

    LoadedProgram(
            LoadedCode code,
            Target target,
            RegisterBudget budget,
            BiFunction<GpuInstruction, Target, WaveAction> semantics) {
        this.code = code;
        this.target = target;
        this.budget = budget;
        this.semantics = semantics;
        decoder = new Decoder(target);
        start = code.textStart();
        steps = new WaveStep[(int) (code.textEnd() - start) / Integer.BYTES];
    }

    static LoadedProgram of(CodeObject code, Kernel kernel) {
        RegisterBudget budget = new RegisterBudget(kernel.target(), kernel.vgprs(), kernel.agprs(), kernel.sgprs());
        LoadedProgram program = new LoadedProgram(code, kernel.target(), budget, Semantics::of);
        if (!program.contains(kernel.entry())) {
            throw new Fault(
                    Fault.Kind.BAD_PROGRAM, "kernel '" + kernel.signature().name() + "' starts outside the code");
        }
        return program;
    }

    /** Whether the code is held to the rules that are newer than LLVM 22, as all but LLVM's own is. */
    boolean isStrict() {
        return !code.isFromLlvm();
    }

    boolean contains(long address) {
        return address >= start && (address - start) / Integer.BYTES < steps.length && address % Integer.BYTES == 0;
    }

    WaveStep at(long address) {
        int index = (int) (address - start) >> 2;
        WaveStep step = steps[index];
        return step != null ? step : prepare(address, index);
    }

    private synchronized WaveStep prepare(long address, int index) {
        DecodedInstruction decoded = decoder.decode(code.text(), (int) address);
        if (decoded == null) {
            throw new Fault(Fault.Kind.TRAP, "these bytes are no instruction of " + target.gpu());
        }
        WaveStep step = stepOf(decoded.instruction(), decoded.size(), false);
        steps[index] = step;
        return step;
    }

    synchronized WaveStep stepOf(GpuInstruction instruction, int size, boolean wasRelative) {
        AccessedRegisters footprint = new AccessedRegisters(instruction, target, wasRelative);
        budget.check(footprint);
        FaultyForms.check(instruction, target, isStrict());
        return new WaveStep(size, footprint, semantics.apply(instruction, target));
    }

    /** The address, its function, its source line if the file has one, and the instruction there. */
    synchronized String describe(long address) {
        DecodedInstruction decoded = decoder.decode(code.text(), (int) address);
        String place = code.describe(address);
        return decoded == null ? place : place + ": '" + new Printer(target).print(decoded.instruction()) + "'";
    }
}
