; Sixteen dwords of arguments do not fit one run of callee-saved SGPRs, but their parts do, so nothing is spilled.
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=v_writelane
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_load_b512
; CHECK: s_swappc_b64
; CHECK-COUNT-4: global_store_b64
define amdgpu_kernel void @across_call(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, i64 %w, i64 %x, i64 %y, i64 %z) {
  call void @elsewhere()
  store i64 %w, ptr addrspace(1) %a
  store i64 %x, ptr addrspace(1) %b
  store i64 %y, ptr addrspace(1) %c
  store i64 %z, ptr addrspace(1) %d
  ret void
}

declare void @elsewhere()
