; Zeros take no room, and a module with a record that the first version of the layout lacks says so.
; RUN: wavesmith compile %s --target vulkan -S -o - | FileCheck %s
; RUN: sed 's/!{i32 32}/!{i32 24}/' %s | not wavesmith compile - --target vulkan -o %t.spv 2>&1 | FileCheck %s --check-prefix=ODD
; CHECK: RoundingModeRTE 64
; CHECK: "wavesmith reflection 2"
; CHECK: "wavesmith subgroup 32"
; CHECK-NEXT: "wavesmith optional DenormPreserve 64"
; CHECK-NEXT: "wavesmith data 07000000
; CHECK-NEXT: "wavesmith zeros 399995908"
; ODD: error: a kernel for Vulkan cannot require sub-groups of 24 work-items
target triple = "spirv64-unknown-unknown"

@table = addrspace(1) global { i32, [100000000 x i32] } { i32 7, [100000000 x i32] zeroinitializer }

define spir_kernel void @halve(double %x) !intel_reqd_sub_group_size !0 {
  %half = fmul double %x, 0.5
  store double %half, ptr addrspace(1) @table, align 4
  ret void
}

!0 = !{i32 32}
