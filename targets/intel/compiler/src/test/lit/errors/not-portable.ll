; IR for another GPU has that one's intrinsics and address spaces.
; RUN: not wavesmith compile %s --target bmg -o %t.bin 2>&1 | FileCheck %s
; CHECK: error: an Intel GPU needs portable IR

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  ret void
}
