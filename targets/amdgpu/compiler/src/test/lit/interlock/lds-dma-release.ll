; Loads into LDS are not in the order of LDS's own accesses, so releases that otherwise need no wait have one.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o - | FileCheck %s

@tile = addrspace(3) global [64 x i32] poison
@ready = addrspace(3) global i32 poison

; CHECK-LABEL: publishes:
; CHECK:       global_load_lds_dword
; CHECK:       s_waitcnt vmcnt(0)
; CHECK:       ds_write_b32
define amdgpu_kernel void @publishes(ptr addrspace(1) %from) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0), !alias.scope !4, !noalias !3
  store atomic i32 1, ptr addrspace(3) @ready syncscope("workgroup-one-as") release, align 4, !alias.scope !3, !noalias !4
  ret void
}

; CHECK-LABEL: refills:
; CHECK:       ds_read_b32
; CHECK:       s_waitcnt lgkmcnt(0)
; CHECK:       global_load_lds_dword
define i32 @refills(ptr addrspace(1) %from, ptr addrspace(3) %element, ptr addrspace(3) inreg %buffer) {
  %old = load i32, ptr addrspace(3) %element
  fence syncscope("wavefront") release
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %buffer, i32 4, i32 0, i32 0)
  ret i32 %old
}

; CHECK-LABEL: refills_asynchronously:
; CHECK:       ds_read_b32
; CHECK:       s_waitcnt lgkmcnt(0)
; CHECK:       global_load_lds_dword
define i32 @refills_asynchronously(ptr addrspace(1) %from, ptr addrspace(3) %element, ptr addrspace(3) inreg %buffer) {
  %old = load i32, ptr addrspace(3) %element
  fence syncscope("wavefront") release
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) %buffer, i32 4, i32 0, i32 0)
  ret i32 %old
}

; CHECK-LABEL: without_such_loads:
; CHECK:       ds_write_b32
; CHECK-NOT:   s_waitcnt
; CHECK:       ds_read_b32
define i32 @without_such_loads(ptr addrspace(3) %own, ptr addrspace(3) %other) {
  store i32 1, ptr addrspace(3) %own
  fence syncscope("wavefront") release
  %value = load i32, ptr addrspace(3) %other
  ret i32 %value
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
