; Starts an entry point of another platform from an AMDHSA kernel, as that platform's driver would. The kernel gets the
; scratch descriptor in s[0:3], its arguments in s[4:5], its group in s6 and the wave's scratch offset in s7.
.text
.globl launch
.p2align 8
.type launch,@function
launch:
  s_load_dwordx2 s[8:9], s[4:5], 36
  s_mov_b64 s[40:41], s[0:1]
  s_getpc_b64 s[10:11]
  s_add_u32 s10, s10, table@rel32@lo+4
  s_addc_u32 s11, s11, table@rel32@hi+12
  v_mov_b32 v4, s0
  v_mov_b32 v5, s1
  v_mov_b32 v6, s2
  v_mov_b32 v7, s3
  v_mov_b32 v1, 0
  global_store_dwordx4 v1, v[4:7], s[10:11] offset:16
  s_waitcnt vmcnt(0) lgkmcnt(0)
  ; PAL: the global table, the shader's arguments, the offset. No OS: the argument segment, the group, the offset.
  PAL s_mov_b32 s0, s10
  PAL s_mov_b32 s1, s8
  PAL s_mov_b32 s2, s9
  BARE s_mov_b64 s[0:1], s[4:5]
  BARE s_mov_b32 s2, s6
  s_mov_b32 s3, s7
  ; llc asks for all three group ids, so its offset comes later.
  BARE s_mov_b32 s5, s7
  s_branch entry
.size launch, .-launch

.data
.p2align 4
table: .zero 32

.rodata
.p2align 6
.amdhsa_kernel launch
  .amdhsa_user_sgpr_private_segment_buffer 1
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_private_segment_wavefront_offset 1
  .amdhsa_private_segment_fixed_size 512
  .amdhsa_next_free_sgpr 48
  .amdhsa_next_free_vgpr 16
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [ 1, 2 ]
amdhsa.kernels:
  - { .name: launch, .symbol: launch.kd, .kernarg_segment_size: 44, .kernarg_segment_align: 8,
      .group_segment_fixed_size: 0, .private_segment_fixed_size: 512, .wavefront_size: 64,
      .sgpr_count: 48, .vgpr_count: 16, .max_flat_workgroup_size: 256,
      .args: [ { .offset: 36, .size: 8, .value_kind: global_buffer, .address_space: global } ] }
.end_amdgpu_metadata
.text
