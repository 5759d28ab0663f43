; Right behaviour: valid SPIR-V with every function variable in the first block; stores 9 when n > 0.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --global 1 'i32[1]' i32:1 | FileCheck %s -DRESULT=9
; RUN: wavesmith run %t.spv --global 1 'i32[1]' i32:0 | FileCheck %s -DRESULT=0
; CHECK: i32[]:[[RESULT]]
target triple = "spirv64-unknown-unknown"

define spir_kernel void @late_temp(ptr addrspace(1) %out, i32 %n) {
entry:
  %go = icmp sgt i32 %n, 0
  br i1 %go, label %work, label %done
work:
  %tmp = alloca [2 x i32], align 4
  store volatile i32 9, ptr %tmp
  %v = load volatile i32, ptr %tmp
  store i32 %v, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
