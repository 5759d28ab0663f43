package dev.wavesmith.intel.compiler;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.emit.EncodedKernel;
import dev.wavesmith.intel.compiler.lower.PlacePrivateMemory;
import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.portable.ChooseCalls;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.pass.StepNames;
import dev.wavesmith.ir.text.IrPrinter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the {@link XePipeline} over a module, its kernels in parallel, and chooses the width of each. */
final class KernelCompiler {
    /** Half the width takes twice the instructions, but a spill costs many times what another instruction does. */
    private static final int INSTRUCTIONS_PER_SPILL = 16;
    /** The share of scratch memory that private memory may take at the full width. The rest is for spills. */
    private static final int MOST_PRIVATE_BYTES = XeGpu.SCRATCH_BYTES / 2 / XeGpu.CHANNELS;

    /** The kernels, or the code as text if the runner stopped early. */
    record Outcome(List<EncodedKernel> kernels, DataSegments data, String stoppedAt) {}

    private record Result(@Nullable EncodedKernel kernel, String stoppedAt) {}

    private final XePipeline pipeline;
    private final PassRunner runner;
    private final DataSegments data;

    private KernelCompiler(XePipeline pipeline, PassRunner runner, DataSegments data) {
        this.pipeline = pipeline;
        this.runner = runner;
        this.data = data;
    }

    static Outcome compile(IrModule module, XePipeline pipeline, PassRunner runner) {
        StepNames names = runner.isObserving() ? pipeline.stepNames() : StepNames.plain();
        boolean goesOn = runner.runInParallel(names.of(pipeline.modulePasses()), module)
                && runner.runInParallel(names.of(pipeline.functionPasses()), module);
        DataSegments data = new DataSegments(module);
        if (!goesOn) {
            return new Outcome(List.of(), data, IrPrinter.print(module));
        }
        List<Function> kernels =
                module.definitions().stream().filter(Function::isKernel).toList();
        if (kernels.isEmpty()) {
            throw new CompileException("the input has no kernel, and a zebin holds nothing else");
        }
        KernelCompiler compiler = new KernelCompiler(pipeline, runner, data);
        // Kernels that call the same function would both analyse it.
        List<Result> results = kernels.size() < module.definitions().size()
                ? compiler.compile(kernels)
                : runner.mapGroups(kernels, compiler::compile);
        return new Outcome(
                results.stream().map(Result::kernel).filter(Objects::nonNull).toList(),
                data,
                results.stream().map(Result::stoppedAt).collect(Collectors.joining()));
    }

    private List<Result> compile(List<Function> kernels) {
        return kernels.stream().map(this::compile).toList();
    }

    private Result compile(Function kernel) {
        int required = KernelParameters.requiredChannels(kernel);
        KernelCode code = new KernelCode(
                kernel, required != 0 ? required : suitsFullWidth(kernel) ? XeGpu.CHANNELS : XeGpu.CHANNELS / 2);
        code.setMayNarrow(required == 0 && code.channels() == XeGpu.CHANNELS);
        boolean goesOn = run(pipeline.allocationPasses(data), code);
        if (goesOn && code.mayNarrow() && (code.isAbandoned() || spillsTooMuch(code))) {
            code = new KernelCode(kernel, XeGpu.CHANNELS / 2);
            goesOn = run(pipeline.allocationPasses(data), code);
        }
        return goesOn && run(pipeline.finalPasses(), code)
                ? new Result(new EncodedKernel(code), "")
                : new Result(null, code.toString());
    }

    private static boolean suitsFullWidth(Function kernel) {
        List<Integer> group = KernelParameters.requiredGroup(kernel);
        long size = group.stream().mapToLong(side -> side).reduce(1, (product, side) -> product * side);
        if (size < 1 || size > XeGpu.MAXIMUM_GROUP_SIZE) {
            throw kernel.error("a work-group on Xe2 has 1 to " + XeGpu.MAXIMUM_GROUP_SIZE + " work-items, not " + size);
        }
        List<Function> functions = ChooseCalls.reachedFrom(kernel);
        return (group.isEmpty() || size > XeGpu.CHANNELS / 2)
                && functions.stream().noneMatch(KernelCompiler::multipliesMatrices)
                && functions.stream().mapToLong(PlacePrivateMemory::bytesOf).sum() <= MOST_PRIVATE_BYTES;
    }

    private static boolean multipliesMatrices(Function function) {
        return function.instructions(Opcode.CALL).stream().anyMatch(call -> call.is(Intrinsic.XE_MATRIX_PRODUCT));
    }

    private static boolean spillsTooMuch(KernelCode code) {
        long balance = 0;
        for (KernelBlock block : code.resources().spillBytes() == 0 ? List.<KernelBlock>of() : code.blocks()) {
            for (KernelInstruction instruction : block.instructions()) {
                balance += (long) block.weight() * (instruction.isSpill() ? INSTRUCTIONS_PER_SPILL : -1);
            }
        }
        return balance > 0;
    }

    private boolean run(List<KernelPass> passes, KernelCode code) {
        for (KernelPass pass : passes) {
            if (!runner.step(pass.name(), () -> pass.run(code), code::toString, () -> {})) {
                return false;
            }
        }
        return true;
    }
}
