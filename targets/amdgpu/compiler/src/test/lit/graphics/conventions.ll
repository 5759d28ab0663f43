; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; A chain passes SGPRs from s0 and VGPRs from v8, sets EXEC, and never comes back.
; CHECK-LABEL: chain:
; CHECK-DAG:   s_add_i32 s0, s0, 1
; CHECK-DAG:   v_add_nc_u32_e32 v8, 2, v8
; CHECK-DAG:   s_mov_b32 [[LANES:s[0-9]+]], -1
; CHECK:       s_mov_b32 exec_lo, [[LANES]]
; CHECK:       s_setpc_b64
define amdgpu_cs_chain void @chain(i32 inreg %a, ptr inreg %next, i32 %b) {
  %s = add i32 %a, 1
  %v = add i32 %b, 2
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr inreg %next, i32 inreg -1, i32 inreg %s, i32 %v, i32 0)
  unreachable
}

; A whole-wave function runs in all lanes, and keeps what the inactive ones held.
; CHECK-LABEL: whole:
; CHECK:       scratch_store_b32 off, v0
; CHECK:       v_cndmask_b32
; CHECK:       scratch_load_b32 v0
; CHECK:       s_setpc_b64 s[30:31]
define amdgpu_gfx_whole_wave i32 @whole(i1 %active, i32 %x) {
  %y = select i1 %active, i32 %x, i32 5
  ret i32 %y
}
