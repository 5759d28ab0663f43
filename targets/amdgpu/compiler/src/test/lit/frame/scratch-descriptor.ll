; Outside HSA an entry point builds its own scratch descriptor, once its arguments have left those registers.
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,PATCHED
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,TABLE

; TABLE: s_mov_b32 vcc_lo, s0
; CHECK: s_mov_b32 m0, s2
; CHECK: _mov_b32{{(_e32)?}} {{[sv][0-9]+}}, s1
; PATCHED-NEXT: s_mov_b32 s0, SCRATCH_RSRC_DWORD0
; PATCHED-NEXT: s_mov_b32 s1, SCRATCH_RSRC_DWORD1
; PATCHED-NEXT: s_mov_b32 s2, -1
; PATCHED-NEXT: s_mov_b32 s3, 0xe00000
; TABLE-NEXT: s_getpc_b64 s[0:1]
; TABLE-NEXT: s_mov_b32 s0, vcc_lo
; TABLE: s_load_dwordx4 s[0:3], s[0:1], 0x10
; CHECK: s_add_u32 s0, s0, m0
; CHECK: buffer_store_dword
define amdgpu_cs void @keep(i32 inreg %table, i32 inreg %value) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %value, ptr addrspace(5) %slot
  ret void
}
