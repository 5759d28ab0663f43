; A function that no kernel calls does not make the kernels' variables avoid each other.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s
; CHECK-COUNT-2: .amdhsa_group_segment_fixed_size 4096

@first = internal addrspace(3) global [1024 x i32] poison
@second = internal addrspace(3) global [1024 x i32] poison

define void @uncalled() {
  store volatile i32 1, ptr addrspace(3) @first
  store volatile i32 2, ptr addrspace(3) @second
  ret void
}

define amdgpu_kernel void @one() {
  store volatile i32 1, ptr addrspace(3) @first
  ret void
}

define amdgpu_kernel void @two() {
  store volatile i32 2, ptr addrspace(3) @second
  ret void
}
