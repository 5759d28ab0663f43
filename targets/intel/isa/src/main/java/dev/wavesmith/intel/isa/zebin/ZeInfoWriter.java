package dev.wavesmith.intel.isa.zebin;

import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo.Need;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Access;
import java.util.List;
import java.util.Locale;

/** Writes the descriptions of a zebin's kernels. */
public final class ZeInfoWriter {
    public static final String VERSION = "1.73";

    private static final int THREADS_PER_UNIT = 8;
    private static final int LEAST_SCRATCH_BYTES = 1024;

    private final StringBuilder out = new StringBuilder();

    private ZeInfoWriter() {}

    public static String write(List<KernelInfo> kernels) {
        ZeInfoWriter writer = new ZeInfoWriter();
        writer.out.append("---\nversion: '" + VERSION + "'\nkernels:\n");
        kernels.forEach(writer::kernel);
        writer.out.append("kernels_misc_info:\n");
        kernels.forEach(writer::parameters);
        return writer.out.append("...\n").toString();
    }

    private void line(String key, Object value) {
        out.append(key).append(": ").append(value).append('\n');
    }

    private void lineIf(boolean applies, String key, Object value) {
        if (applies) {
            line(key, value);
        }
    }

    private void heading(boolean applies, String key) {
        if (applies) {
            out.append("    ").append(key).append(":\n");
        }
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''").replace('\n', ' ') + "'";
    }

    private static String name(String text) {
        boolean isPlain =
                text.chars().allMatch(letter -> (letter < 0x80 && Character.isLetterOrDigit(letter)) || letter == '_');
        return isPlain ? text : quoted(text);
    }

    private void kernel(KernelInfo kernel) {
        line("  - name", name(kernel.name()));
        boolean fixesGroup = !kernel.requiredGroup().isEmpty();
        boolean fixesSubGroup = kernel.needs().contains(Need.SUB_GROUP_SIZE);
        heading(fixesGroup || fixesSubGroup, "user_attributes");
        lineIf(fixesSubGroup, "      intel_reqd_sub_group_size", kernel.channels());
        lineIf(fixesGroup, "      reqd_work_group_size", kernel.requiredGroup());
        environment(kernel);
        heading(!kernel.payload().isEmpty(), "payload_arguments");
        kernel.payload().forEach(this::argument);
        if (kernel.localIds() > 0) {
            out.append("    per_thread_payload_arguments:\n      - arg_type: local_id\n        offset: 0\n");
            line("        size", kernel.localIds() * XeGpu.REGISTER_BYTES);
        }
        if (kernel.scratchBytes() > 0) {
            out.append("    per_thread_memory_buffers:\n      - type: scratch\n        usage: single_space\n");
            // The hardware hands out scratch memory in powers of two.
            line("        size", Math.max(Integer.highestOneBit(2 * kernel.scratchBytes() - 1), LEAST_SCRATCH_BYTES));
        }
        bindings(kernel);
        heading(!kernel.samplers().isEmpty(), "inline_samplers");
        for (KernelInfo.InlineSamplerInfo sampler : kernel.samplers()) {
            line("      - sampler_index", sampler.index());
            line("        addrmode", sampler.addressing());
            line("        filtermode", sampler.isLinear() ? "linear" : "nearest");
            lineIf(sampler.isNormalized(), "        normalized", true);
        }
    }

    private void environment(KernelInfo kernel) {
        heading(true, "execution_env");
        lineIf(kernel.needs().contains(Need.BARRIER), "      barrier_count", 1);
        line("      grf_count", kernel.registers());
        line("      has_4gb_buffers", true);
        lineIf(kernel.needs().contains(Need.GLOBAL_ATOMICS), "      has_global_atomics", true);
        lineIf(kernel.needs().contains(Need.SAMPLER), "      has_sample", true);
        lineIf(kernel.needs().contains(Need.MATRIX_UNIT), "      has_dpas", true);
        lineIf(kernel.needs().contains(Need.PRINTF), "      has_printf_calls", true);
        line("      inline_data_payload_size", kernel.inlineBytes());
        lineIf(kernel.skipOffset() > 0, "      offset_to_skip_per_thread_data_load", kernel.skipOffset());
        lineIf(!kernel.requiredGroup().isEmpty(), "      required_work_group_size", kernel.requiredGroup());
        line("      simd_size", kernel.channels());
        lineIf(kernel.localBytes() > 0, "      slm_size", kernel.localBytes());
        int privateBytes = kernel.scratchBytes() - kernel.spillBytes();
        lineIf(privateBytes > 0, "      private_size", privateBytes);
        lineIf(kernel.spillBytes() > 0, "      spill_size", kernel.spillBytes());
        line("      subgroup_independent_forward_progress", true);
        line("      eu_thread_count", THREADS_PER_UNIT);
        // Work-items go to channels in the order of their linear ids, which sub-groups rest on.
        line("      work_group_walk_order_dimensions", List.of(0, 1, 2));
    }

    private void argument(PayloadArgument argument) {
        line("      - arg_type", argument.kind().name().toLowerCase(Locale.ROOT));
        line("        offset", argument.offset());
        line("        size", argument.size());
        lineIf(argument.index() >= 0, "        arg_index", argument.index());
        switch (argument.detail()) {
            case PayloadArgument.Bytes _, PayloadArgument.Foreign _ -> {}
            case PayloadArgument.GlobalPointer(boolean isConstant) ->
                pointer(
                        "stateless",
                        isConstant ? "constant" : "global",
                        isConstant ? Access.READ_ONLY : Access.READ_WRITE);
            case PayloadArgument.LocalPointer(int alignment) -> {
                pointer("slm", "local", Access.READ_WRITE);
                line("        slm_alignment", alignment);
            }
            case PayloadArgument.ImageHandle image -> {
                pointer("stateful", "image", image.access());
                line("        image_type", image.type());
            }
            case PayloadArgument.SamplerHandle(int number) -> {
                pointer("stateful", "sampler", Access.READ_WRITE);
                line("        sampler_index", number);
                line("        sampler_type", "texture");
            }
        }
    }

    private void pointer(String mode, String space, Access access) {
        line("        addrmode", mode);
        line("        addrspace", space);
        line("        access_type", access.word());
    }

    private void bindings(KernelInfo kernel) {
        heading(
                kernel.payload().stream()
                        .anyMatch(argument -> argument.detail() instanceof PayloadArgument.ImageHandle),
                "binding_table_indices");
        for (PayloadArgument argument : kernel.payload()) {
            if (argument.detail() instanceof PayloadArgument.ImageHandle image) {
                line("      - bti_value", image.binding());
                line("        arg_index", argument.index());
            }
        }
    }

    private void parameters(KernelInfo kernel) {
        line("  - name", name(kernel.name()));
        heading(!kernel.parameters().isEmpty(), "args_info");
        for (int index = 0; index < kernel.parameters().size(); index++) {
            KernelInfo.ParameterInfo parameter = kernel.parameters().get(index);
            line("      - index", index);
            lineIf(!parameter.name().isEmpty(), "        name", name(parameter.name()));
            line("        address_qualifier", parameter.addressQualifier());
            line("        access_qualifier", parameter.accessQualifier());
            line("        type_name", quoted(parameter.type() + ";" + parameter.size()));
            line("        type_qualifiers", "NONE");
        }
    }
}
