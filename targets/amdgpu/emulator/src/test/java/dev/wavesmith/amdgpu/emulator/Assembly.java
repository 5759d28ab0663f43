package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a code object from kernel bodies with LLVM's assembler, so that no encoding under test is our own. */
final class Assembly {
    private Assembly() {}

    private static String kernel(String name, String body, String directives) {
        return """
            .text
            .globl %1$s
            .p2align 8
            .type %1$s,@function
            %1$s:
            %2$s
            s_endpgm
            .size %1$s, .-%1$s
            .rodata
            .p2align 6
            .amdhsa_kernel %1$s
            .amdhsa_user_sgpr_kernarg_segment_ptr 1
            .amdhsa_group_segment_fixed_size 64
            .amdhsa_private_segment_fixed_size 16
            .amdhsa_next_free_sgpr 18
            .amdhsa_float_denorm_mode_32 3
            %3$s
            .end_amdhsa_kernel
            """.formatted(name, body, directives);
    }

    private static String metadata(String name) {
        return """
              - { .name: %1$s, .symbol: %1$s.kd, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
                  .group_segment_fixed_size: 64, .private_segment_fixed_size: 16, .wavefront_size: 64,
                  .sgpr_count: 24, .vgpr_count: 16, .max_flat_workgroup_size: 256,
                  .args: [ { .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global } ] }
            """.formatted(name);
    }

    static boolean isAvailable() {
        return Judges.has("llvm-mc-22") && Judges.has("ld.lld-22");
    }

    static String kernelName(int index) {
        return "kernel" + index;
    }

    /** Each kernel takes one buffer, and has 16 VGPRs and AGPRs, 24 SGPRs, 64 bytes of LDS and 16 of scratch. */
    static byte[] link(Target target, List<String> bodies) {
        StringBuilder text = new StringBuilder();
        StringBuilder metadata = new StringBuilder(".amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n");
        String scratch = target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
                ? ".amdhsa_enable_private_segment 1"
                : ".amdhsa_system_sgpr_private_segment_wavefront_offset 1";
        boolean sharesFile = target.has(Feature.ALIGNED_VECTOR_TUPLES);
        String registers =
                sharesFile ? ".amdhsa_next_free_vgpr 32\n.amdhsa_accum_offset 16" : ".amdhsa_next_free_vgpr 16";
        for (int index = 0; index < bodies.size(); index++) {
            text.append(kernel(kernelName(index), bodies.get(index), scratch + "\n" + registers));
            metadata.append(metadata(kernelName(index)));
        }
        text.append(metadata).append("...\n.end_amdgpu_metadata\n");
        try {
            Path object = Files.createTempFile("kernels", ".o");
            Path linked = Files.createTempFile("kernels", ".hsaco");
            try {
                Judges.output(
                        text.toString(),
                        "llvm-mc-22",
                        "-triple=amdgcn-amd-amdhsa",
                        "-mcpu=" + target.gpu(),
                        "-mattr=+wavefrontsize" + target.waveSize()
                                + (target.has(Feature.TRUE16) ? ",+real-true16" : ""),
                        "-filetype=obj",
                        "-o",
                        object);
                Judges.output("", "ld.lld-22", "-shared", object, "-o", linked);
                return Files.readAllBytes(linked);
            } finally {
                Files.deleteIfExists(object);
                Files.deleteIfExists(linked);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
