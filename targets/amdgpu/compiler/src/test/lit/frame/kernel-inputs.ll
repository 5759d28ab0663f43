; A kernel gets the inputs that no attribute waives, and flat scratch only if it may use it.
; RUN: llc -mcpu=gfx700 %s -o - | FileCheck %s --check-prefixes=CHECK,FLAT
; RUN: llc -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,GLOBAL
; RUN: llc -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefixes=CHECK,PADDED
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: all_inputs:
; FLAT-NEXT: %bb.0
; FLAT-NEXT: s_mov_b32 flat_scratch_lo, s13
; FLAT-NEXT: s_add_i32 s12, s12, s17
; FLAT-NEXT: s_lshr_b32 flat_scratch_hi, s12, 8
; FLAT: v_mov_b32_e32 v2, s15
; GLOBAL-NOT: flat_scratch
; GLOBAL: v_mov_b32_e32 v{{[0-9]}}, s13
; PADDED: mov_b32{{.*}}, s14
define amdgpu_kernel void @all_inputs(ptr addrspace(1) %out) {
  %row = call i32 @llvm.amdgcn.workgroup.id.y()
  store i32 %row, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: few_inputs:
; GLOBAL: s_load_dwordx2 s[0:1], s[4:5], 0x0
; GLOBAL: v_mov_b32_e32 v{{[0-9]}}, s7
; PADDED: s_load_b64 s[0:1], s[0:1]
; PADDED: mov_b32{{.*}}, s15
define amdgpu_kernel void @few_inputs(ptr addrspace(1) %out) #0 {
  %row = call i32 @llvm.amdgcn.workgroup.id.y()
  store i32 %row, ptr addrspace(1) %out
  ret void
}

; The ids move down to the callee's registers as early as those are free.
; CHECK-LABEL: passes_inputs:
; FLAT: s_mov_b32 s13, s15
; FLAT-NEXT: s_mov_b32 s12, s14
; FLAT: s_add_u32 s8, s8, 16
; FLAT: v_or_b32_e32 v31, v0, v2
; FLAT-NEXT: s_mov_b32 s15, 6
; FLAT-NEXT: s_mov_b32 s14, s16
; CHECK: s_swappc_b64 s[30:31]
define amdgpu_kernel void @passes_inputs(i64 %unused, i64 %value) !llvm.amdgcn.lds.kernel.id !0 {
  call void @elsewhere(i64 %value)
  ret void
}

declare void @elsewhere(i64)

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-z" }
!0 = !{i32 6}
