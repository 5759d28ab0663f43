; gfx942 adds and moves 64 bits at once, and a kernel that waives the other ids finds its own without a mask.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: element:
; CHECK:      v_lshl_add_u64 v[0:1], v[2:3], 3, v[0:1]
; CHECK-NEXT: s_setpc_b64
define ptr addrspace(1) @element(ptr addrspace(1) %base, i64 %index) {
  %address = getelementptr double, ptr addrspace(1) %base, i64 %index
  ret ptr addrspace(1) %address
}

; CHECK-LABEL: row:
; CHECK-NOT: v_and_b32
; CHECK:     v_mov_b64
; CHECK-NOT: v_and_b32
; CHECK:     s_endpgm
define amdgpu_kernel void @row(ptr addrspace(1) %out, i64 %value) "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %value, ptr addrspace(1) %address
  ret void
}
