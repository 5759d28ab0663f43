package dev.wavesmith.amdgpu.compiler.frame;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** The registers that LLVM's AMDGPU calling conventions give a meaning. */
public final class Convention {
    public static final Registers SCRATCH_DESCRIPTOR = Registers.sgpr(0, 4);
    public static final Registers RETURN_ADDRESS = Registers.sgpr(30, 2);
    /** What Mesa gives a shader ahead of its arguments: the way to its scratch memory. */
    public static final Registers IMPLICIT_BUFFER_POINTER = Registers.sgpr(0, 2);

    public static final Registers STACK_POINTER = Registers.sgpr(32, 1);
    public static final Registers FRAME_POINTER = Registers.sgpr(33, 1);
    /** All three work-item ids, {@link #WORKITEM_ID_BITS} each. */
    public static final Registers WORKITEM_IDS = Registers.vgpr(31, 1);

    /** With {@link Feature#WORKGROUP_IDS_IN_TRAP_REGISTERS}: ttmp9, and the two halves of ttmp7. */
    public static final Registers ARCHITECTED_GROUP_X = new Registers(Bank.SGPR, Units.TTMP6 + 3, 1);

    public static final Registers ARCHITECTED_GROUP_Y_AND_Z = new Registers(Bank.SGPR, Units.TTMP6 + 1, 1);
    public static final Registers ARCHITECTED_WAVE_ID = new Registers(Bank.SGPR, Units.TTMP6 + 2, 1);

    /** The VGPRs below it are free for a chain function, in all lanes. */
    public static final Registers FIRST_CHAIN_VGPR = Registers.vgpr(8, 1);

    /** Where a chain function gets the scratch descriptor, since its arguments start at s0. */
    public static final Registers CHAIN_DESCRIPTOR = Registers.sgpr(48, 4);

    public static final int WORKITEM_ID_BITS = 10;
    public static final int STACK_ALIGNMENT = 16;

    /** The most scratch memory that every GPU can give each lane. */
    public static final int MOST_SCRATCH_BYTES = 131_056;

    /** From here on, registers are preserved and clobbered in alternate runs of eight. */
    private static final int FIRST_STRIPE = 32;

    private static final int STRIPE = 8;
    private static final int FIRST_OF_LAST_SGPRS = 96;
    private static final int FIRST_HIGH_GRAPHICS_SGPR = 64;

    private Convention() {}

    /** Whether the hardware starts the function, so that it has no caller to return to. */
    public static boolean isEntry(Function function) {
        CallingConvention convention = function.callingConvention();
        return convention.isKernel() || convention.isShader();
    }

    /** Whether a callee gets the kernel's inputs beside its arguments. */
    public static boolean passesInputs(CallingConvention convention) {
        return !convention.isGraphicsCallee() && !convention.isChain();
    }

    /** Where a callee finds an input, or null if it does not get that one. */
    public static @Nullable Registers input(Input input) {
        return switch (input) {
            case DISPATCH_POINTER -> Registers.sgpr(4, 2);
            case QUEUE_POINTER -> Registers.sgpr(6, 2);
            case KERNARG_POINTER -> Registers.sgpr(8, 2);
            case DISPATCH_ID -> Registers.sgpr(10, 2);
            case WORKGROUP_ID_X -> Registers.sgpr(12, 1);
            case WORKGROUP_ID_Y -> Registers.sgpr(13, 1);
            case WORKGROUP_ID_Z -> Registers.sgpr(14, 1);
            case LDS_KERNEL_ID -> Registers.sgpr(15, 1);
            case WORKITEM_ID_X, WORKITEM_ID_Y, WORKITEM_ID_Z -> WORKITEM_IDS;
            case SCRATCH_DESCRIPTOR, FLAT_SCRATCH_INIT, SCRATCH_WAVE_OFFSET -> null;
        };
    }

    /** Whether a callee leaves a physical unit as it found it. */
    public static boolean isPreserved(int unit, CallingConvention convention, Target target) {
        if (convention.isChain()) {
            return convention == CallingConvention.AMDGPU_CS_CHAIN_PRESERVE
                    && unit >= FIRST_CHAIN_VGPR.unit()
                    && unit < Units.FIRST_AGPR;
        }
        if (unit >= Units.FIRST_AGPR) {
            // Where AGPRs have a file of their own, they cannot be stored, and so none is saved.
            return unit >= Units.FIRST_AGPR + FIRST_STRIPE && target.has(Feature.UNIFIED_VECTOR_REGISTERS);
        }
        if (unit >= Units.FIRST_VGPR) {
            int vgpr = unit - Units.FIRST_VGPR;
            return vgpr >= FIRST_STRIPE && vgpr / STRIPE % 2 == 1;
        }
        if (unit >= Units.VCC) {
            return false;
        }
        if (convention.isGraphicsCallee()) {
            return (unit >= SCRATCH_DESCRIPTOR.end() && unit < RETURN_ADDRESS.unit())
                    || unit >= FIRST_HIGH_GRAPHICS_SGPR;
        }
        return unit >= FIRST_OF_LAST_SGPRS || (unit >= FIRST_STRIPE && unit / STRIPE % 2 == 0);
    }

    /** The register from which the frame is addressed; null in an entry point, whose frame is at address 0. */
    public static @Nullable Registers frameBase(MachineFunction function) {
        if (isEntry(function.function())) {
            return null;
        }
        return function.frame().needsStackPointer() ? FRAME_POINTER : STACK_POINTER;
    }

    /** Whether scratch is reached by buffer instructions, whose stack pointer counts the bytes of the whole wave. */
    public static boolean usesScratchDescriptor(Target target) {
        return !target.has(Feature.ARCHITECTED_FLAT_SCRATCH) && !target.has(Feature.FLAT_SCRATCH_MODE);
    }

    /** Whether an entry point keeps 0 in the frame pointer, because a scratch instruction needs some register. */
    static boolean needsZeroBase(Target target) {
        return target.has(Feature.FLAT_SCRATCH_MODE) && !target.has(Feature.SCRATCH_OFFSET_ONLY);
    }

    /** What the stack pointer moves by for one byte in each lane. */
    public static int stackScale(Target target) {
        return usesScratchDescriptor(target) ? target.waveSize() : 1;
    }

    /** Whether the stack, and not a value, has this physical unit. */
    public static boolean isReserved(int unit, MachineFunction function) {
        boolean isEntry = isEntry(function.function());
        boolean isChain = function.function().callingConvention().isChain();
        if (isChain && unit >= CHAIN_DESCRIPTOR.unit() && unit < CHAIN_DESCRIPTOR.end()) {
            return usesScratchDescriptor(function.target());
        }
        if (unit < SCRATCH_DESCRIPTOR.end()) {
            return usesScratchDescriptor(function.target())
                    && (!(isEntry || isChain) || function.frame().usesScratch());
        }
        if (unit == STACK_POINTER.unit()) {
            return !isEntry || function.frame().needsStackPointer();
        }
        return unit == FRAME_POINTER.unit()
                && (FRAME_POINTER.equals(frameBase(function)) || (isEntry && needsZeroBase(function.target())));
    }

    /** The SGPRs that come before a shader's scalar arguments. */
    public static int leadingSgprs(Function function) {
        boolean isMesaShader = isEntry(function)
                && !function.isKernel()
                && Platform.of(function.module()).os() == Platform.Os.MESA;
        return isMesaShader ? IMPLICIT_BUFFER_POINTER.dwords() : 0;
    }
}
