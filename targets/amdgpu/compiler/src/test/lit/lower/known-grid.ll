; A kernel's attributes answer its loads of hidden arguments, and HIP's pointers stay global through their stack slots.
; RUN: opt -S -O2 -mcpu=gfx942 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @fixed(
; CHECK-NEXT: store i16 64, ptr addrspace(1) %out
define amdgpu_kernel void @fixed(ptr addrspace(1) %out) "uniform-work-group-size"="true" !reqd_work_group_size !0 {
  %slot = alloca ptr, addrspace(5)
  store ptr addrspace(1) %out, ptr addrspace(5) %slot
  %flat = load ptr, ptr addrspace(5) %slot
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %rest.at = getelementptr i8, ptr addrspace(4) %hidden, i64 18
  %size = load i16, ptr addrspace(4) %size.at
  %rest = load i16, ptr addrspace(4) %rest.at
  %sum = add i16 %size, %rest
  store i16 %sum, ptr %flat
  ret void
}

; CHECK-LABEL: @free(
; CHECK: load i16
define amdgpu_kernel void @free(ptr addrspace(1) %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %rest.at = getelementptr i8, ptr addrspace(4) %hidden, i64 18
  %rest = load i16, ptr addrspace(4) %rest.at
  store i16 %rest, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
