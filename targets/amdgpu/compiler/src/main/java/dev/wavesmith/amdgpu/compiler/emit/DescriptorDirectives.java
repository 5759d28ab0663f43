package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import java.util.Locale;

/** Writes the {@code .amdhsa_kernel} block, from which the assembler makes a kernel's descriptor. */
final class DescriptorDirectives {
    private final KernelDescriptor descriptor;
    private final AssemblyText out;

    private DescriptorDirectives(KernelDescriptor descriptor, AssemblyText out) {
        this.descriptor = descriptor;
        this.out = out;
    }

    static void write(String kernel, WaveSetup setup, Target target, AssemblyText out) {
        out.line("\t.amdhsa_kernel " + kernel);
        new DescriptorDirectives(setup.descriptor(), out).writeFields(setup.usage(), target);
        out.line("\t.end_amdhsa_kernel");
    }

    /** The assembler rejects a directive for a field that the GPU lacks. */
    private void writeFields(ResourceUsage usage, Target target) {
        boolean setsUpScratch = !target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
        fields(Field.GROUP_SEGMENT_FIXED_SIZE, Field.PRIVATE_SEGMENT_FIXED_SIZE, Field.KERNARG_SIZE);
        fields(Field.USER_SGPR_COUNT);
        fieldsIf(setsUpScratch, Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER);
        fields(Field.USER_SGPR_DISPATCH_PTR, Field.USER_SGPR_QUEUE_PTR);
        fields(Field.USER_SGPR_KERNARG_SEGMENT_PTR, Field.USER_SGPR_DISPATCH_ID);
        fieldsIf(setsUpScratch, Field.USER_SGPR_FLAT_SCRATCH_INIT);
        fieldsIf(target.has(Feature.KERNARG_PRELOAD), Field.USER_SGPR_KERNARG_PRELOAD_LENGTH);
        fields(Field.USER_SGPR_PRIVATE_SEGMENT_SIZE);
        fieldsIf(target.has(Feature.WAVE32), Field.WAVEFRONT_SIZE32);
        fields(Field.USES_DYNAMIC_STACK);
        directive(
                setsUpScratch ? "system_sgpr_private_segment_wavefront_offset" : "enable_private_segment",
                descriptor.get(Field.ENABLE_PRIVATE_SEGMENT));
        fields(Field.SYSTEM_SGPR_WORKGROUP_ID_X, Field.SYSTEM_SGPR_WORKGROUP_ID_Y, Field.SYSTEM_SGPR_WORKGROUP_ID_Z);
        fields(Field.SYSTEM_SGPR_WORKGROUP_INFO, Field.SYSTEM_VGPR_WORKITEM_ID);
        directive("next_free_vgpr", Math.max(usage.vectorRegisters(target), 1));
        directive("next_free_sgpr", usage.sgprs());
        if (target.has(Feature.UNIFIED_VECTOR_REGISTERS)) {
            directive("accum_offset", usage.firstAgpr());
        }
        directive("reserve_vcc", usage.usesVcc() ? 1 : 0);
        if (setsUpScratch && target.has(Feature.FLAT_INSTRUCTIONS)) {
            directive("reserve_flat_scratch", usage.usesFlatScratch() ? 1 : 0);
        }
        fields(Field.FLOAT_ROUND_MODE_32, Field.FLOAT_ROUND_MODE_16_64);
        fields(Field.FLOAT_DENORM_MODE_32, Field.FLOAT_DENORM_MODE_16_64);
        fieldsIf(!target.has(Feature.FIXED_IEEE_MODE), Field.DX10_CLAMP, Field.IEEE_MODE);
        fieldsIf(
                target.has(Feature.WORKGROUP_PROCESSOR),
                Field.WORKGROUP_PROCESSOR_MODE,
                Field.MEMORY_ORDERED,
                Field.FORWARD_PROGRESS);
        fieldsIf(target.has(Feature.THREADGROUP_SPLIT_MODE), Field.TG_SPLIT);
        fieldsIf(target.has(Feature.INSTRUCTION_PREFETCH_SIZE), Field.INST_PREF_SIZE);
    }

    private void fieldsIf(boolean present, Field... fields) {
        if (present) {
            fields(fields);
        }
    }

    private void fields(Field... fields) {
        for (Field field : fields) {
            directive(field.name().toLowerCase(Locale.ROOT), descriptor.get(field));
        }
    }

    private void directive(String name, long value) {
        out.text().append("\t\t.amdhsa_").append(name).append(' ').append(value).append('\n');
    }
}
