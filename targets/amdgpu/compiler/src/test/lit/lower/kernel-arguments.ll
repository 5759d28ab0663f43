; Used arguments that touch share a load; a gap, or a pointer that would land in an odd register, starts another.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -stop-after=kernel-argument-loads %s -o - | FileCheck %s

; CHECK-LABEL: @merged(
; CHECK: [[SEGMENT:%[0-9]+]] = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; CHECK-NEXT: load <3 x i32>, ptr addrspace(4) [[SEGMENT]], align 16, !invariant.load
; CHECK: [[AT:%[0-9]+]] = getelementptr i8, ptr addrspace(4) [[SEGMENT]], i64 16
; CHECK-NEXT: [[BYTES:%[0-9]+]] = load i32, ptr addrspace(4) [[AT]], align 16
; CHECK: lshr i32 [[BYTES]], 8
define amdgpu_kernel void @merged(ptr addrspace(1) %out, i32 %count, i32 %unused, i8 %first, i8 %second) {
  store volatile i32 %count, ptr addrspace(1) %out
  store volatile i8 %first, ptr addrspace(1) %out
  store volatile i8 %second, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @odd_start(
; CHECK: load i32, ptr addrspace(4) {{.*}}, align 4
; CHECK: load <4 x i32>, ptr addrspace(4) {{.*}}, align 8
; CHECK: %value = load i32, ptr addrspace(1) {{.*}} !invariant.load
define amdgpu_kernel void @odd_start(i32 %unused, i32 %index, ptr addrspace(1) noalias readonly %in, ptr addrspace(1) %out) {
  %address = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %value = load i32, ptr addrspace(1) %address
  store i32 %value, ptr addrspace(1) %out
  ret void
}
