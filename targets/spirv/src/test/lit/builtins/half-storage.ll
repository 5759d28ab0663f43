; A device without half arithmetic can still load halves, so that alone must not ask for Float16.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-NOT: OpCapability Float16{{$}}
; CHECK: OpCapability Float16Buffer
; CHECK-NOT: OpCapability Float16{{$}}
; CHECK: vload_half
define float @load(ptr addrspace(1) %halves) {
  %x = call float @_Z10vload_halfmPU3AS1KDh(i64 1, ptr addrspace(1) %halves)
  ret float %x
}

declare float @_Z10vload_halfmPU3AS1KDh(i64, ptr addrspace(1))
