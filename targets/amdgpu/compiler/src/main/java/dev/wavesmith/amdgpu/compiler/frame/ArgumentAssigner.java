package dev.wavesmith.amdgpu.compiler.frame;

import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** Hands out the places of arguments or results, one dword at a time, in registers while they last. */
public final class ArgumentAssigner {
    private static final int FIRST_FREE_SGPR = 16;
    private static final int RESULT_VGPRS = 32;
    private static final int GRAPHICS_RESULT_VGPRS = 136;

    private final int sgprLimit;
    private final int vgprLimit;
    private final boolean skipsInputs;
    private int nextSgpr;
    private int nextVgpr;
    private int stackBytes;

    private ArgumentAssigner(int firstSgpr, int sgprLimit, int firstVgpr, int vgprLimit, boolean skipsInputs) {
        this.nextSgpr = firstSgpr;
        this.sgprLimit = sgprLimit;
        this.nextVgpr = firstVgpr;
        this.vgprLimit = vgprLimit;
        this.skipsInputs = skipsInputs;
    }

    public static ArgumentAssigner forArguments(CallingConvention convention, Target target) {
        int afterDescriptor = Convention.SCRATCH_DESCRIPTOR.end();
        int sgprLimit = Convention.RETURN_ADDRESS.unit();
        if (convention.isGraphicsCallee()) {
            return new ArgumentAssigner(afterDescriptor, sgprLimit, 0, RESULT_VGPRS, false);
        }
        if (convention.isChain()) {
            int firstVgpr = Convention.FIRST_CHAIN_VGPR.unit() - Units.FIRST_VGPR;
            return new ArgumentAssigner(
                    0, target.capacities().addressableSgprs(), firstVgpr, Target.ADDRESSABLE_VGPRS, false);
        }
        if (convention.isShader()) {
            return forShader(target);
        }
        int firstSgpr = Convention.usesScratchDescriptor(target) ? afterDescriptor : 0;
        return new ArgumentAssigner(firstSgpr, sgprLimit, 0, Convention.WORKITEM_IDS.unit() - Units.FIRST_VGPR, true);
    }

    /** For the arguments that a function receives. */
    public static ArgumentAssigner forArguments(Function function, Target target) {
        ArgumentAssigner assigner = forArguments(function.callingConvention(), target);
        assigner.nextSgpr += Convention.leadingSgprs(function);
        return assigner;
    }

    public static ArgumentAssigner forResults(CallingConvention convention, Target target) {
        if (convention.isGraphicsCallee()) {
            return new ArgumentAssigner(0, 0, 0, GRAPHICS_RESULT_VGPRS, false);
        }
        return convention.isShader() ? forShader(target) : new ArgumentAssigner(0, 0, 0, RESULT_VGPRS, false);
    }

    private static ArgumentAssigner forShader(Target target) {
        return new ArgumentAssigner(0, target.capacities().addressableSgprs(), 0, GRAPHICS_RESULT_VGPRS, false);
    }

    /** The register for the next dword, or null if it goes on the stack. */
    public @Nullable Registers next(boolean isScalar) {
        if (skipsInputs && nextSgpr == Convention.SCRATCH_DESCRIPTOR.end()) {
            nextSgpr = FIRST_FREE_SGPR;
        }
        if (isScalar && nextSgpr < sgprLimit) {
            return Registers.sgpr(nextSgpr++, 1);
        }
        return nextVgpr < vgprLimit ? Registers.vgpr(nextVgpr++, 1) : null;
    }

    /** The offset from the stack pointer of the next argument that is passed in memory. */
    public int nextOnStack(int bytes, int alignment) {
        int offset = (int) DataLayout.alignUp(stackBytes, Math.max(alignment, Integer.BYTES));
        stackBytes = offset + bytes;
        return offset;
    }

    public int stackBytes() {
        return stackBytes;
    }
}
