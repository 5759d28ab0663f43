; One portable kernel, a broadcast in two dimensions, gives the same values on all four devices.
; REQUIRES: opencl, vulkan
; RUN: wavesmith run %s --global 4,4 --local 2,2 'f32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' 'f32[16]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4,4 --local 2,2 'f32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' 'f32[16]' | FileCheck %s
; RUN: wavesmith compile %s --target spirv64 -o %t.opencl.spv
; RUN: wavesmith run %t.opencl.spv --global 4,4 --local 2,2 'f32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' 'f32[16]' | FileCheck %s
; RUN: wavesmith compile %s --target vulkan -o %t.vulkan.spv
; RUN: wavesmith-process run %t.vulkan.spv --global 4,4 --local 2,2 'f32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' 'f32[16]' | FileCheck %s
target triple = "spirv64-unknown-unknown"

; The source is chosen by the group's own position: its x is the group's y, and its y is the group's x.
; CHECK: argument 2 = f32[]:0.0,0.0,6.0,6.0,0.0,0.0,6.0,6.0,9.0,9.0,15.0,15.0,9.0,9.0,15.0,15.0
define spir_kernel void @spread(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = call spir_func i64 @_Z13get_global_idj(i32 0)
  %y = call spir_func i64 @_Z13get_global_idj(i32 1)
  %width = call spir_func i64 @_Z15get_global_sizej(i32 0)
  %row = mul i64 %y, %width
  %index = add i64 %row, %x
  %from = getelementptr float, ptr addrspace(1) %in, i64 %index
  %own = load float, ptr addrspace(1) %from
  %source.x = call spir_func i64 @_Z12get_group_idj(i32 1)
  %source.y = call spir_func i64 @_Z12get_group_idj(i32 0)
  %chosen = call spir_func float @_Z20work_group_broadcastfmm(float %own, i64 %source.x, i64 %source.y)
  %to = getelementptr float, ptr addrspace(1) %out, i64 %index
  store float %chosen, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z15get_global_sizej(i32)
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func float @_Z20work_group_broadcastfmm(float, i64, i64) convergent
