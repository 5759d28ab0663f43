package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import java.util.Arrays;
import java.util.BitSet;

/** {@code .amd_kernel_code_t}: the header before a kernel's code under Mesa. A field that is not named is zero. */
final class KernelHeaderBlock extends FieldBlock {
    private static final int SIZE = 256;

    /** Each field with its width, from the lowest bit on; reserved bits have no name. */
    private static final String FIELDS = """
            amd_code_version_major:32 amd_code_version_minor:32 amd_machine_kind:16
            amd_machine_version_major:16 amd_machine_version_minor:16 amd_machine_version_stepping:16
            kernel_code_entry_byte_offset:64 kernel_code_prefetch_byte_offset:64 kernel_code_prefetch_byte_size:64 :64
            granulated_workitem_vgpr_count:6 granulated_wavefront_sgpr_count:4 priority:2 float_mode:8 priv:1
            enable_dx10_clamp:1 debug_mode:1 enable_ieee_mode:1 :5 enable_wgp_mode:1 enable_mem_ordered:1
            enable_fwd_progress:1
            enable_sgpr_private_segment_wave_byte_offset:1 user_sgpr_count:5 enable_trap_handler:1
            enable_sgpr_workgroup_id_x:1 enable_sgpr_workgroup_id_y:1 enable_sgpr_workgroup_id_z:1
            enable_sgpr_workgroup_info:1 enable_vgpr_workitem_id:2 enable_exception_msb:2 granulated_lds_size:9
            enable_exception:7 :1
            enable_sgpr_private_segment_buffer:1 enable_sgpr_dispatch_ptr:1 enable_sgpr_queue_ptr:1
            enable_sgpr_kernarg_segment_ptr:1 enable_sgpr_dispatch_id:1 enable_sgpr_flat_scratch_init:1
            enable_sgpr_private_segment_size:1 enable_sgpr_grid_workgroup_count_x:1
            enable_sgpr_grid_workgroup_count_y:1 enable_sgpr_grid_workgroup_count_z:1 enable_wavefront_size32:1 :5
            enable_ordered_append_gds:1 private_element_size:2 is_ptr64:1 is_dynamic_callstack:1 is_debug_enabled:1
            is_xnack_enabled:1 :9
            workitem_private_segment_byte_size:32 workgroup_group_segment_byte_size:32 gds_segment_byte_size:32
            kernarg_segment_byte_size:64 workgroup_fbarrier_count:32 wavefront_sgpr_count:16 workitem_vgpr_count:16
            reserved_vgpr_first:16 reserved_vgpr_count:16 reserved_sgpr_first:16 reserved_sgpr_count:16
            debug_wavefront_private_segment_offset_sgpr:16 debug_private_segment_buffer_sgpr:16
            kernarg_segment_alignment:8 group_segment_alignment:8 private_segment_alignment:8 wavefront_size:8
            call_convention:32 :96 runtime_loader_kernel_symbol:64
            """;

    private final String[] fields = FIELDS.strip().split("\\s+", -1);
    private final BitSet bits = new BitSet();

    KernelHeaderBlock(AssemblyOutput output, AssemblySymbols symbols) {
        super(output, symbols);
    }

    @Override
    public String end() {
        return ".end_amd_kernel_code_t";
    }

    @Override
    String readName(Line line) {
        String name = line.word("a field");
        line.expect("=");
        return name;
    }

    @Override
    void assign(String name, long value, int position) {
        int first = 0;
        for (String field : fields) {
            int width = Integer.parseInt(field.substring(field.indexOf(':') + 1));
            if (field.startsWith(name + ":")) {
                for (int bit = 0; bit < width; bit++) {
                    bits.set(first + bit, (value >>> bit & 1) != 0);
                }
                return;
            }
            first += width;
        }
        throw new SyntaxException(position, "the kernel header has no field '" + name + "'");
    }

    @Override
    public void finish(Line lastLine) {
        output.contents(lastLine).bytes(Arrays.copyOf(bits.toByteArray(), SIZE));
    }
}
