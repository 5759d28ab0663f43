; A module says how to launch it, and keeps vectors whole and local arrays typed.
; RUN: llc -mtriple=spirv-unknown-vulkan1.3-compute %s -o - | FileCheck %s
target triple = "spirv64-unknown-unknown"

@tile = internal addrspace(3) global [64 x <4 x float>] undef, align 16

; CHECK: OpMemoryModel PhysicalStorageBuffer64 Vulkan
; CHECK: OpEntryPoint GLCompute %[[#]] "reverse"
; CHECK: OpString "wavesmith reflection 1"
; CHECK-NEXT: OpString "wavesmith kernel 16 1024 64 1 1 reverse"
; CHECK-NEXT: OpString "wavesmith parameter value 0 1 last"
; CHECK-NEXT: OpString "wavesmith parameter local 7 0 spare"
; CHECK-NEXT: OpString "wavesmith parameter buffer 8 8 points"
; CHECK: %[[#FLOAT:]] = OpTypeFloat 32
; CHECK: %[[#POINT:]] = OpTypeVector %[[#FLOAT]] 4
; CHECK: OpTypeArray %[[#POINT]]
; CHECK: OpLoad %[[#POINT]] %[[#]] Aligned|NonPrivatePointer 16
; CHECK-NOT: OpMemoryBarrier
; CHECK: OpControlBarrier
; CHECK-NOT: OpMemoryBarrier
; CHECK: OpLoad %[[#POINT]] %[[#]] NonPrivatePointer
define spir_kernel void @reverse(i8 %last, ptr addrspace(3) %spare, ptr addrspace(1) %points) !reqd_work_group_size !0 {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %place = getelementptr <4 x float>, ptr addrspace(1) %points, i64 %id
  %own = load <4 x float>, ptr addrspace(1) %place, align 16
  %slot = getelementptr <4 x float>, ptr addrspace(3) @tile, i64 %id
  store <4 x float> %own, ptr addrspace(3) %slot, align 16
  call spir_func void @_Z7barrierj(i32 1)
  %end = zext i8 %last to i64
  %mirror = sub i64 %end, %id
  %from = getelementptr <4 x float>, ptr addrspace(3) @tile, i64 %mirror
  %other = load <4 x float>, ptr addrspace(3) %from, align 16
  store <4 x float> %other, ptr addrspace(1) %place, align 16
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

!0 = !{i32 64, i32 1, i32 1}
