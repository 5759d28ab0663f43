; RUN: llc -O0 -mtriple=spirv64-unknown-unknown %s -o - | FileCheck %s
; RUN: wavesmith compile %s --target spirv64 -o %t.spv

; CHECK: OpEntryPoint Kernel %[[#]] "square"
; CHECK: OpFMul
target triple = "spirv64-unknown-unknown"

define spir_kernel void @square(ptr addrspace(1) %values) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %address = getelementptr inbounds float, ptr addrspace(1) %values, i64 %i
  %value = load float, ptr addrspace(1) %address
  %square = fmul float %value, %value
  store float %square, ptr addrspace(1) %address
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
