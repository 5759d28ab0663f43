; A thread has 16 or 32 channels.
; RUN: not wavesmith compile %s --target bmg -o %t.bin 2>&1 | FileCheck %s
; CHECK: error: a sub-group on Xe2 has 16 or 32 work-items, not 8

target triple = "spirv64-unknown-unknown"

define spir_kernel void @k() !intel_reqd_sub_group_size !{i32 8} {
  ret void
}
