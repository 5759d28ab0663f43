; More local memory than the device has is refused, whether or not its driver would notice.
; REQUIRES: opencl
; RUN: llc -mtriple=spirv64 %s -filetype=obj -o %t.spv
; RUN: not wavesmith-process run %t.spv --global 1 local:1000000000 2>&1 | FileCheck %s

; CHECK: allows {{[0-9]+}} bytes of local memory, not 1000000000
define spir_kernel void @far(ptr addrspace(3) %shared) {
  %place = getelementptr i8, ptr addrspace(3) %shared, i64 900000000
  store volatile i32 7, ptr addrspace(3) %place
  ret void
}
