; The RX 580 (gfx803) and the RX 5700 (gfx1010) are targets.
; REQUIRES: llvm-readelf-22
; RUN: llc -mcpu=gfx803 -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx803
; RUN: llc -mcpu=gfx1010 -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx1010
; CHECK: Flags: {{.*}}[[GPU]]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  ret void
}
