package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.debug.FunctionDebugInfo;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.KernelInputs;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** One encoded function. It does not keep the machine instructions alive. */
public final class FunctionCode {
    private final Function function;
    private final Target target;
    private final FunctionLimits limits;
    private final Frame frame;
    private final KernelInputs inputs;
    private final ResourceUsage usage;
    private final int number;
    private final SectionData data;
    private final String text;
    private final @Nullable FunctionDebugInfo debugInfo;

    FunctionCode(
            MachineFunction machine,
            int number,
            ResourceUsage usage,
            SectionData data,
            String text,
            @Nullable FunctionDebugInfo debugInfo) {
        this.function = machine.function();
        this.target = machine.target();
        this.limits = machine.limits();
        this.frame = machine.frame();
        this.inputs = machine.inputs();
        this.usage = usage;
        this.number = number;
        this.data = data;
        this.text = text;
        this.debugInfo = debugInfo;
    }

    public Function function() {
        return function;
    }

    /** The size of its instructions in bytes. */
    public int size() {
        return data.size();
    }

    /** What it needs apart from its callees. */
    public ResourceUsage usage() {
        return usage;
    }

    Target target() {
        return target;
    }

    FunctionLimits limits() {
        return limits;
    }

    /** Whether the output will describe its source, for which it needs the function's IR. */
    public boolean hasDebugInfo() {
        return debugInfo != null;
    }

    Frame frame() {
        return frame;
    }

    KernelInputs inputs() {
        return inputs;
    }

    /** Its position among the module's definitions, which its labels carry. */
    int number() {
        return number;
    }

    SectionData data() {
        return data;
    }

    /** Its labels and instructions; empty unless the output is assembly. */
    String text() {
        return text;
    }

    @Nullable
    FunctionDebugInfo debugInfo() {
        return debugInfo;
    }

    /** Whether the hardware starts it. */
    boolean isEntry() {
        return function.isKernel() || function.callingConvention().isShader();
    }
}
