; Right behaviour: valid SPIR-V with no integer operation on bool; stores 1 when exactly one of the two words is odd, else 0.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --global 1 'i32[]:3,4' | FileCheck %s -DRESULT=1,4
; RUN: wavesmith run %t.spv --global 1 'i32[]:3,5' | FileCheck %s -DRESULT=0,5
; RUN: wavesmith run %t.spv --global 1 'i32[]:2,6' | FileCheck %s -DRESULT=0,6
; CHECK: i32[]:[[RESULT]]
target triple = "spirv64-unknown-unknown"

define spir_kernel void @parity(ptr addrspace(1) %words) {
  %next = getelementptr i32, ptr addrspace(1) %words, i64 1
  %w0 = load i32, ptr addrspace(1) %words
  %w1 = load i32, ptr addrspace(1) %next
  %odd0 = trunc i32 %w0 to i1
  %odd1 = trunc i32 %w1 to i1
  %differ = add i1 %odd0, %odd1
  %r = select i1 %differ, i32 1, i32 0
  store i32 %r, ptr addrspace(1) %words
  ret void
}
