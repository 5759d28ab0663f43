package dev.wavesmith.intel.isa.zebin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo.Need;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the descriptions of a zebin's kernels. */
public final class ZeInfoReader {
    private ZeInfoReader() {}

    public static List<KernelInfo> read(ElfFile file) {
        ElfSection section = file.section(Zebin.INFO);
        if (section == null) {
            throw new MalformedBinaryException("the zebin has no section " + Zebin.INFO);
        }
        YamlNode root = YamlNode.parse(new String(file.contents(section), UTF_8));
        Map<String, List<YamlNode>> parameters = new HashMap<>();
        for (YamlNode kernel : root.items("kernels_misc_info")) {
            parameters.put(kernel.text("name"), kernel.items("args_info"));
        }
        return root.items("kernels").stream()
                .map(kernel -> kernel(kernel, parameters.getOrDefault(kernel.text("name"), List.of())))
                .toList();
    }

    private static KernelInfo kernel(YamlNode kernel, List<YamlNode> parameters) {
        YamlNode environment = kernel.get("execution_env");
        return new KernelInfo(
                kernel.text("name"),
                environment.integer("simd_size"),
                environment.integer("grf_count"),
                environment.integer("inline_data_payload_size"),
                size(kernel, "per_thread_payload_arguments", "arg_type", "local_id") / XeGpu.REGISTER_BYTES,
                environment.integer("offset_to_skip_per_thread_data_load"),
                environment.integer("slm_size"),
                size(kernel, "per_thread_memory_buffers", "type", "scratch"),
                environment.integer("spill_size"),
                size(kernel, "per_thread_memory_buffers", "type", "global"),
                needs(kernel, environment),
                environment.integers("required_work_group_size"),
                kernel.items("payload_arguments").stream()
                        .map(entry -> argument(entry, kernel))
                        .toList(),
                kernel.items("inline_samplers").stream()
                        .map(ZeInfoReader::sampler)
                        .toList(),
                parameters.stream().map(ZeInfoReader::parameter).toList());
    }

    private static int size(YamlNode kernel, String list, String key, String kind) {
        return kernel.items(list).stream()
                .filter(item -> item.text(key).equals(kind))
                .mapToInt(item -> item.integer("size"))
                .findFirst()
                .orElse(0);
    }

    private static Set<Need> needs(YamlNode kernel, YamlNode environment) {
        Set<Need> needs = EnumSet.allOf(Need.class);
        needs.removeIf(need -> !switch (need) {
            case BARRIER -> environment.integer("barrier_count") > 0;
            case GLOBAL_ATOMICS -> environment.isTrue("has_global_atomics");
            case SAMPLER -> environment.isTrue("has_sample");
            case MATRIX_UNIT -> environment.isTrue("has_dpas");
            case PRINTF -> environment.isTrue("has_printf_calls");
            case SUB_GROUP_SIZE -> kernel.get("user_attributes").integer("intel_reqd_sub_group_size") > 0;
        });
        return needs;
    }

    private static PayloadArgument argument(YamlNode entry, YamlNode kernel) {
        PayloadArgument.Kind kind = Arrays.stream(PayloadArgument.Kind.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(entry.text("arg_type")))
                .findAny()
                .orElse(PayloadArgument.Kind.UNKNOWN);
        String indexKey = kind == PayloadArgument.Kind.INLINE_SAMPLER ? "sampler_index" : "arg_index";

        int index = entry.text(indexKey).isEmpty() ? -1 : entry.integer(indexKey);
        PayloadArgument.Detail detail = switch (kind) {
            case ARG_BYPOINTER -> pointer(entry, kernel);
            case UNKNOWN -> new PayloadArgument.Foreign(entry.text("arg_type"));
            default -> new PayloadArgument.Bytes(entry.integer("source_offset"));
        };
        return new PayloadArgument(kind, entry.integer("offset"), entry.integer("size"), index, detail);
    }

    private static PayloadArgument.Detail pointer(YamlNode entry, YamlNode kernel) {
        return switch (entry.text("addrspace")) {
            case "image" ->
                new PayloadArgument.ImageHandle(entry.text("image_type"), access(entry), binding(entry, kernel));
            case "sampler" -> new PayloadArgument.SamplerHandle(entry.integer("sampler_index"));
            case "local" -> new PayloadArgument.LocalPointer(Math.max(1, entry.integer("slm_alignment")));
            default -> new PayloadArgument.GlobalPointer(entry.text("addrspace").equals("constant"));
        };
    }

    private static PayloadArgument.Access access(YamlNode image) {
        return Arrays.stream(PayloadArgument.Access.values())
                .filter(access -> access.word().equals(image.text("access_type")))
                .findAny()
                .orElse(PayloadArgument.Access.READ_WRITE);
    }

    private static int binding(YamlNode image, YamlNode kernel) {
        return kernel.items("binding_table_indices").stream()
                .filter(entry -> entry.integer("arg_index") == image.integer("arg_index"))
                .mapToInt(entry -> entry.integer("bti_value"))
                .findAny()
                .orElse(-1);
    }

    private static KernelInfo.InlineSamplerInfo sampler(YamlNode entry) {
        return new KernelInfo.InlineSamplerInfo(
                entry.integer("sampler_index"),
                entry.text("addrmode"),
                entry.text("filtermode").equals("linear"),
                entry.isTrue("normalized"));
    }

    private static KernelInfo.ParameterInfo parameter(YamlNode entry) {
        String type = entry.text("type_name");
        int end = type.lastIndexOf(';');
        return new KernelInfo.ParameterInfo(
                entry.text("name"),
                type.substring(0, Math.max(end, 0)),
                YamlNode.number(type.substring(end + 1)),
                entry.text("address_qualifier"),
                entry.text("access_qualifier"));
    }
}
