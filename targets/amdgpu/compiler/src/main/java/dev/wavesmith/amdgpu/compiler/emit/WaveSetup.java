package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.abi.KernelArguments;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.KernelInputs;
import dev.wavesmith.amdgpu.isa.Capacities;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;

/**
 * How the hardware has to be set up to run a function and its callees. It is held as a kernel descriptor on every
 * platform; those that have no descriptors take the {@code COMPUTE_PGM_RSRC} words out of it.
 */
final class WaveSetup {
    /** The unit of a descriptor's instruction prefetch size, which is one cache line. */
    static final int PREFETCH_GRANULE = 128;

    private static final int MAX_PREFETCH_GRANULES = 63;
    private static final int SGPR_ENCODING_GRANULE = 8;

    /** LDS is handed out in so many equal parts. */
    private static final int LDS_GRANULES = 128;
    /** A wave's scratch size has 13 bits in units of 1 KiB, or 15 in units of 256 bytes. */
    private static final int MAX_SCRATCH_BYTES_PER_WAVE = 1 << 23;
    /** What LLVM sets aside where the runtime cannot be told that the stack's depth is unknown. */
    private static final int ASSUMED_DYNAMIC_STACK_BYTES = 16384;

    private final FunctionCode code;
    private final Target target;
    private final ResourceUsage usage;
    private final FunctionLimits limits;
    private final int ldsBytes;
    private final KernelDescriptor descriptor = new KernelDescriptor();

    WaveSetup(FunctionCode code, ResourceUsage total, int ldsBytes, Platform platform) {
        boolean guessesStack = code.isEntry() && total.hasDynamicStack() && !platform.hasGridInImplicitArguments();
        this.code = code;
        this.target = code.target();
        this.usage = guessesStack ? total.withStack(total.scratchBytes() + ASSUMED_DYNAMIC_STACK_BYTES, false) : total;
        this.limits = code.limits();
        this.ldsBytes = ldsBytes;
        describeMemory(platform);
        describeRegisters();
        describeInputs(code.inputs());
        describeModes();
    }

    KernelDescriptor descriptor() {
        return descriptor;
    }

    ResourceUsage usage() {
        return usage;
    }

    FunctionLimits limits() {
        return limits;
    }

    int ldsBytes() {
        return ldsBytes;
    }

    /** The VGPRs and AGPRs, as occupancy counts them. */
    int vectorRegisters() {
        return usage.vectorRegisters(target);
    }

    /** The numbered SGPRs and the special ones that follow them. */
    int totalSgprs() {
        if (target.has(Feature.SGPR_INIT_BUG) && code.isEntry()) {
            return Capacities.SGPRS_WITH_INIT_BUG;
        }
        return usage.sgprs() + FunctionLimits.specialSgprs(target, usage.usesVcc(), usage.usesFlatScratch());
    }

    Footprint footprint() {
        return new Footprint(
                vectorRegisters(), totalSgprs(), ldsBytes, usage.scratchBytes(), usage.hasDynamicStack(), code.size());
    }

    int occupancy() {
        return limits.occupancy(vectorRegisters(), totalSgprs(), ldsBytes);
    }

    static int ldsGranule(Target target) {
        return target.capacities().ldsBytes() / LDS_GRANULES;
    }

    /** The scratch memory of one wave, in the hardware's units. */
    long scratchGranules() {
        return Math.ceilDiv(
                usage.scratchBytes() * target.waveSize(), target.capacities().scratchGranuleBytes());
    }

    private void describeMemory(Platform platform) {
        int limit = (MAX_SCRATCH_BYTES_PER_WAVE - target.capacities().scratchGranuleBytes()) / target.waveSize();
        if (code.isEntry() && usage.scratchBytes() > limit) {
            throw code.function()
                    .error("'" + code.function().name() + "' needs " + usage.scratchBytes()
                            + " bytes of stack for each work-item, but " + target.gpu() + " allows " + limit);
        }
        descriptor.set(Field.GROUP_SEGMENT_FIXED_SIZE, ldsBytes);
        descriptor.set(Field.PRIVATE_SEGMENT_FIXED_SIZE, Math.min(usage.scratchBytes(), limit));
        descriptor.set(Field.USES_DYNAMIC_STACK, usage.hasDynamicStack());
        // Without scratch memory, it does not matter that a prologue adds a wave offset which nothing has set.
        descriptor.set(Field.ENABLE_PRIVATE_SEGMENT, usage.scratchBytes() > 0 || usage.hasDynamicStack());
        if (code.function().isKernel()) {
            descriptor.set(
                    Field.KERNARG_SIZE,
                    KernelArguments.of(code.function(), platform).size());
        }
        if (!platform.isHsa()) {
            descriptor.set(Field.GRANULATED_LDS_SIZE, Math.ceilDiv(ldsBytes, ldsGranule(target)));
        } else if (target.has(Feature.INSTRUCTION_PREFETCH_SIZE)) {
            int granules = Math.ceilDiv(code.size(), PREFETCH_GRANULE);
            descriptor.set(Field.INST_PREF_SIZE, Math.min(granules, MAX_PREFETCH_GRANULES));
        }
    }

    private void describeRegisters() {
        descriptor.set(
                Field.GRANULATED_WORKITEM_VGPR_COUNT, granulate(vectorRegisters(), target.vgprEncodingGranule()));
        if (target.has(Feature.UNIFIED_VECTOR_REGISTERS)) {
            descriptor.set(Field.ACCUM_OFFSET, granulate(usage.firstAgpr(), ResourceUsage.AGPR_ALIGNMENT));
        }
        if (!target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            descriptor.set(Field.GRANULATED_WAVEFRONT_SGPR_COUNT, granulate(totalSgprs(), SGPR_ENCODING_GRANULE));
        }
    }

    private static int granulate(int registers, int granule) {
        return Math.ceilDiv(Math.max(registers, 1), granule) - 1;
    }

    private void describeInputs(KernelInputs inputs) {
        descriptor.set(Field.USER_SGPR_COUNT, inputs.userSgprs());
        descriptor.set(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH, inputs.preloadedDwords());
        descriptor.set(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER, inputs.has(Input.SCRATCH_DESCRIPTOR));
        descriptor.set(Field.USER_SGPR_DISPATCH_PTR, inputs.has(Input.DISPATCH_POINTER));
        descriptor.set(Field.USER_SGPR_QUEUE_PTR, inputs.has(Input.QUEUE_POINTER));
        descriptor.set(Field.USER_SGPR_KERNARG_SEGMENT_PTR, inputs.has(Input.KERNARG_POINTER));
        descriptor.set(Field.USER_SGPR_DISPATCH_ID, inputs.has(Input.DISPATCH_ID));
        descriptor.set(Field.USER_SGPR_FLAT_SCRATCH_INIT, inputs.has(Input.FLAT_SCRATCH_INIT));
        descriptor.set(Field.SYSTEM_SGPR_WORKGROUP_ID_X, inputs.has(Input.WORKGROUP_ID_X));
        descriptor.set(Field.SYSTEM_SGPR_WORKGROUP_ID_Y, inputs.has(Input.WORKGROUP_ID_Y));
        descriptor.set(Field.SYSTEM_SGPR_WORKGROUP_ID_Z, inputs.has(Input.WORKGROUP_ID_Z));
        int withoutZ = inputs.has(Input.WORKITEM_ID_Y) ? 1 : 0;
        descriptor.set(Field.SYSTEM_VGPR_WORKITEM_ID, inputs.has(Input.WORKITEM_ID_Z) ? 2 : withoutZ);
    }

    private void describeModes() {
        FloatMode mode = FloatMode.of(code.function());
        descriptor.set(Field.FLOAT_DENORM_MODE_32, mode.singleDenormals().encoding());
        descriptor.set(Field.FLOAT_DENORM_MODE_16_64, mode.otherDenormals().encoding());
        if (!target.has(Feature.FIXED_IEEE_MODE)) {
            descriptor.set(Field.DX10_CLAMP, mode.dx10Clamp());
            descriptor.set(Field.IEEE_MODE, mode.ieee());
        }
        if (target.has(Feature.THREADGROUP_SPLIT_MODE)) {
            descriptor.set(Field.TG_SPLIT, true);
        }
        descriptor.set(Field.WAVEFRONT_SIZE32, target.isWave32());
        if (target.has(Feature.WORKGROUP_PROCESSOR)) {
            descriptor.set(Field.WORKGROUP_PROCESSOR_MODE, !target.cuMode());
            // The waits count on sampled and plain loads returning in the order they were issued.
            descriptor.set(Field.MEMORY_ORDERED, true);
            descriptor.set(Field.FORWARD_PROGRESS, true);
        }
    }
}
