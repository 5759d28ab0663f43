; Selection order, scheduling and first fit together fix every register of a small kernel.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: invert_pixels:
; CHECK: s_load_dwordx4 s[0:3], s[8:9], 0x0
; CHECK: v_ashrrev_i32_e32 v1, 31, v0
; CHECK-NEXT: v_lshlrev_b64 v[4:5], 4, v[0:1]
; CHECK: v_add_co_u32_e32 v0, vcc, s2, v4
; CHECK-NEXT: v_addc_co_u32_e32 v1, vcc, v1, v5, vcc
; CHECK-NEXT: global_load_dwordx4 v[0:3], v[0:1], off
; CHECK-DAG: v_mov_b32_e32 v6, s1
; CHECK-DAG: v_add_co_u32_e32 v4, vcc, s0, v4
; CHECK: v_addc_co_u32_e32 v5, vcc, v6, v5, vcc
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_not_b32_e32 v3, v3
; CHECK-NEXT: v_not_b32_e32 v2, v2
; CHECK-NEXT: v_not_b32_e32 v1, v1
; CHECK-NEXT: v_not_b32_e32 v0, v0
; CHECK-NEXT: global_store_dwordx4 v[4:5], v[0:3], off
define amdgpu_kernel void @invert_pixels(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 192
  %index = add i32 %first, %lane
  %source = getelementptr <8 x i16>, ptr addrspace(1) %from, i32 %index
  %pixels = load <8 x i16>, ptr addrspace(1) %source
  %inverted = xor <8 x i16> %pixels, splat (i16 -1)
  %destination = getelementptr <8 x i16>, ptr addrspace(1) %to, i32 %index
  store <8 x i16> %inverted, ptr addrspace(1) %destination
  ret void
}
