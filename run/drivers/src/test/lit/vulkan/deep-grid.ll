; The work-group that is picked for a grid along z is one that every device allows.
; REQUIRES: vulkan
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: wavesmith-process run %t.spv --global 1,1,256 'i64[1]' | FileCheck %s

; CHECK: i64[]:64{{$}}
target triple = "spirv64"

define spir_kernel void @depth(ptr addrspace(1) %out) {
  %size = call spir_func i64 @_Z14get_local_sizej(i32 2)
  store i64 %size, ptr addrspace(1) %out
  ret void
}

declare spir_func i64 @_Z14get_local_sizej(i32)
