; Right behaviour: split the six-lane vector into legal SPIR-V types; flags[i] = 1 where cells[i] < 0, else 0.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --global 1 'f32[]:-1,2,-0,-4,nan,-6' 'i32[8]:7' | FileCheck %s
; CHECK: i32[]:1,0,0,1,0,1,7,7
target triple = "spirv64-unknown-unknown"

define spir_kernel void @negatives(ptr addrspace(1) %cells, ptr addrspace(1) %flags) {
  %v = load <6 x float>, ptr addrspace(1) %cells, align 4
  %below = fcmp olt <6 x float> %v, zeroinitializer
  %ints = zext <6 x i1> %below to <6 x i32>
  store <6 x i32> %ints, ptr addrspace(1) %flags, align 4
  ret void
}
