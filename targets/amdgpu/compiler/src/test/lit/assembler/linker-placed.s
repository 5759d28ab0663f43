; What llc prints under Mesa: a header before the kernel, and LDS that a linker places.
; RUN: llvm-mc -triple=amdgcn-mesa-mesa3d -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d -r %t.o | FileCheck %s

; CHECK: v_mov_b32_e32 v0, {{.*}} 000000000100:
; CHECK-NEXT: R_AMDGPU_ABS32_LO tile
  .amdgpu_hsa_kernel k
k:
  .amd_kernel_code_t
    kernel_code_entry_byte_offset = 256
    call_convention = -1
  .end_amd_kernel_code_t
  v_mov_b32 v0, tile@abs32@lo
  s_endpgm
  .amdgpu_lds tile, 64, 16
