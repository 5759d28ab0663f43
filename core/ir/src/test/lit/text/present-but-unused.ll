; What only a CPU could use is no error as long as no instruction uses it.
; REQUIRES: llvm-as-22
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: llvm-as-22 -preserve-bc-uselistorder %s -o %t.bc
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %t.bc -o - | FileCheck %s
; CHECK: global_store_b32
@counter = addrspace(1) global i32 0, partition "main", code_model "small"

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_stdcallcc <vscale x 4 x i32> @scalable()
declare i32 @unwinder(...)

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) personality ptr @unwinder {
  %square = mul i32 %x, %x
  store i32 %square, ptr addrspace(1) %out
  ret void
  uselistorder i32 %x, { 1, 0 }
}
