; On gfx7 a flat access that reaches LDS is checked against M0, as the LDS instructions are.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9

; GFX9-NOT: m0

; CHECK-LABEL: generic:
; CHECK: s_mov_b32 m0, -1
; CHECK: flat_load_dword
; CHECK: s_swappc_b64
; CHECK: s_mov_b32 m0, -1
; CHECK: flat_atomic_add
define void @generic(ptr %p) {
  %value = load i32, ptr %p
  call void @elsewhere()
  atomicrmw add ptr %p, i32 %value monotonic
  ret void
}

; CHECK-LABEL: global:
; CHECK-NOT: m0
; CHECK: s_setpc_b64
define void @global(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p
  ret void
}

declare void @elsewhere()
